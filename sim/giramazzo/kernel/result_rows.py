"""A game that is over is copied to a row of results, and one that goes on takes its lane."""

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.ending import winners_of
from giramazzo.kernel.lane_lists import list_lanes
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.machine.cursors import blocks, laid_over, one
from giramazzo.kernel.machine.lanes import least, most, popcount, when, where
from giramazzo.kernel.machine.layout import LANES, Memory, columns_of
from giramazzo.kernel.rulebook import FIRST_NEW_GROUP, MOST_PLAYERS, Rulebook
from giramazzo.kernel.state import BATCH, GOES_ON, ROW, UNFINISHED, Batch, Row
from giramazzo.settings.catalogue import Catalogue

Offsets = NDArray[np.uint32]
History = NDArray[np.int8]
ROW_COLUMNS = {path: offset // LANES for path, offset in columns_of(Row).items()}
_BATCH_COLUMNS = columns_of(Batch)
WHOLE_WIN = 12  # which two, three or four winners can share


def _tallied(catalogue: Catalogue) -> list[str]:
    return [
        *(f"tally.actions.{number}" for number in range(len(catalogue.actions))),
        *(f"tally.events.{number}" for number in range(len(catalogue.events))),
        *(
            f"tally.reached.{number}.{tier}"
            for number, group in enumerate(catalogue.groups)
            for tier in range(len(group.at))
        ),
        "tally.lead_changes",
    ]


def carried_columns(rules: Rulebook, catalogue: Catalogue) -> Offsets:
    """What a game takes along to another lane after a scoring, when only draw piles hold cards."""
    table = ["key.low", "key.high", "slot", "supply", "bank", "leader"]
    table += ["point_bank"] * rules.readings.point_bank_limited
    table += ["passed_left"] * bool(rules.decks_go_left)
    seated = tuple(f"seats.{seat}." for seat in range(rules.players))
    emptied = "hand", "discards", "set_aside"
    seats = [x for x in _BATCH_COLUMNS if x.startswith(seated) and not x.endswith(emptied)]
    paths = table + seats + _tallied(catalogue)
    return np.array([_BATCH_COLUMNS[path] for path in paths], np.uint32)


def recorded_columns(rules: Rulebook, catalogue: Catalogue) -> Offsets:
    """Pairs of a batch's column and the row's column that it is copied to."""
    pairs = [(path, path) for path in ["ending", *_tallied(catalogue)]]
    for seat in range(rules.players):
        for held, kept in (("points", "points"), ("gold", "gold"), ("draw", "deck")):
            pairs.append((f"seats.{seat}.{held}", f"{kept}.{seat}"))
    offsets = [(_BATCH_COLUMNS[held], ROW_COLUMNS[kept] * LANES) for held, kept in pairs]
    return np.array(offsets, np.uint32)


@step
def retire(
    memory: Memory, rows: Memory, carried: Offsets, recorded: Offsets, leaders: History
) -> None:
    """Stream compaction: copy each game that ended to its row, and move the last into the gaps."""
    batch: Batch = laid_over(BATCH, memory)
    for lane in range(batch.live):
        game = one(batch, lane)
        leaders[np.uint32(batch.round), np.uint32(game.slot)] = game.leading
    over = 0
    for games in blocks(batch, batch.live):
        over = list_lanes(games, games.ending != GOES_ON, over)

    live = batch.live - over
    gaps, last = 0, batch.live
    for number in range(over):
        entry = one(batch, number)
        slot = one(batch, entry.listed).slot
        row = one(laid_over(ROW, rows), slot)
        row.rounds, row.half_time_leader = batch.round, leaders[batch.round // 2, slot]
        entry.listed_slot = slot
        if entry.listed < live:
            last -= 1
            while one(batch, last).ending != GOES_ON:
                last -= 1
            entry.replacement = last
            gaps += 1
    for column in range(len(recorded)):
        source, target = recorded[column, 0], recorded[column, 1]
        for number in range(over):
            entry = one(batch, number)
            rows[target + np.uint32(entry.listed_slot)] = memory[source + np.uint32(entry.listed)]
    for column in range(len(carried)):
        start = carried[column]
        for number in range(gaps):
            entry = one(batch, number)
            memory[start + np.uint32(entry.listed)] = memory[start + np.uint32(entry.replacement)]
    for lane in range(live, batch.live):
        one(batch, lane).playing = 0
    batch.live = live


@step
def complete_rows(rows: Row, count: int, rules: Rulebook, seating: Memory) -> None:
    """Work out who won each game, and by how much."""
    players, of = rules.players, rules.scoring
    tiers = of.gold.tiers, of.points.tiers, of.deck.tiers, of.twos.tiers, of.threes.tiers
    for row in blocks(rows, count):
        row.one, row.finished = 1, when(row.ending != UNFINISHED, 1)
        for ending in range(len(row.ended)):
            row.ended[ending] = when(row.ending == ending + 1, 1)
        winners = winners_of(row, players)
        sharing = popcount(winners)
        share = where(sharing == 1, WHOLE_WIN, where(sharing == 2, 6, where(sharing == 3, 4, 3)))
        for policy in range(MOST_PLAYERS):
            row.policy_wins[policy] = 0
        best, second = 0, 0
        for seat in range(players):
            row.wins[seat] = when((winners & (1 << seat)) != 0, share)
            row.policy_wins[seating[seat]] += row.wins[seat]
            second = most(second, least(best, row.points[seat]))
            best = most(best, row.points[seat])
        row.rounds_squared = row.rounds * row.rounds
        for group in range(FIRST_NEW_GROUP + rules.new_group_count):
            new = group - FIRST_NEW_GROUP
            for tier in range(tiers[group] if new < 0 else rules.new_groups[new].tiers):
                row.ever_reached[group][tier] = least(row.tally.reached[group][tier], 1)
        row.tie = when(sharing > 1, 1)
        row.margin = row.finished * (best - second)
        row.led_at_half_time = when(row.half_time_leader != 0, row.finished)
        row.comeback = when((row.half_time_leader & winners) == 0, row.led_at_half_time)
