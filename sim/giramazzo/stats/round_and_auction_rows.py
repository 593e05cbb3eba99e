"""Games as tidy rows: one for each player at each scoring, and one for each auction.

Watching is several times slower than playing, so it is for samples. Games, rounds, laps, seats and
tiers count from 1, and 0 is none. Every value is a whole number.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule, Table
from giramazzo.kernel.machine.layout import LANES, Memory, columns_of
from giramazzo.kernel.piles import ONE, THREE, TWO
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.kernel.state import GOES_ON, UNFINISHED, UNLIMITED, Batch
from giramazzo.settings.catalogue import Catalogue, Group

Rows = dict[str, NDArray[np.int64]]
Block = NDArray[Any]
_STARTS = columns_of(Batch)
_SEAT_OF_BIT = np.array([bit.bit_length() for bit in range(1 << MOST_PLAYERS)])
_LINE = ("held", "tier", "gold", "points")
_OF_A_NEW_GROUP = ("held", "tier", "gold_change", "points_change")

# Each tax, and what it is paid in.
TAXES = (("gold", "points"), ("points", "gold"), ("deck", "gold"), ("deck", "points"))
PILES = ("ones", "twos", "threes")
AUCTION_COLUMNS = (
    *("game", "round", "lap"),
    *("opener", "opening_bid", "card", "buyer", "price"),  # all 0 if nobody opened
    "raised",  # 1 if anybody outbid the opener
    "buyer_gold",  # before paying
    # How many players had more, and fewer, points than the buyer as the auction opened.
    *("players_ahead", "players_behind"),
    "buyer_won",
)


def round_columns(catalogue: Catalogue) -> tuple[str, ...]:
    old, new = ([x.name for x in catalogue.groups if x.is_new == is_new] for is_new in (0, 1))
    return (
        *("game", "round", "seat"),
        "policy",  # a place in the line-up's contestants, from 0
        "event",  # a place in the catalogue's events, from 0; NO_EVENT in a round without one
        # What each group looked at, after the groups before it were paid, and the tier reached.
        *(f"{group}_{what}" for group in old for what in ("held", "tier")),
        *(f"{group}_tax_{coin}_{what}" for group, coin in TAXES for what in ("due", "paid")),
        *("twos_reward", "threes_reward"),
        "points_in_play",  # since the last scoring: from last cards, auctions, actions and events
        *("gold", "points"),  # what the scoring left
        # The least that the table had at any time in the round. An unlimited bank can go below 0.
        *(f"lowest_{what}" for what in (*PILES, "bank")),
        "won",  # 1 if this player went on to win the game, or to share the win
        # All 0 where a group for the game's end was not scored.
        *(f"{group}_{what}" for group in new for what in _OF_A_NEW_GROUP),
    )


class Log(NamedTuple):
    """One batch's rows, by game and then in the order of play."""

    rounds: Rows
    auctions: Rows


class _LogWatcher:
    """It does little but copy, since it holds up every thread while it runs."""

    def __init__(self, table: Table) -> None:
        seats = range(table.players)
        # Reading columns by name, one at a time, would cost more than playing the round.
        self.columns = sliding_window_view(table.memory, LANES)

        def starts(*names: str) -> Block:
            return np.array([_STARTS[name] for name in names])

        groups = table.catalogue.groups
        lines = [f"{groups.index(each)}.{x}" for each in table.catalogue.scored for x in _LINE]
        sheets = (f"sheets.{seat}.{line}" for line in lines for seat in seats)
        self.scored = starts("slot", "event", "ending", *sheets)
        self.table = starts("supply", "bank", *(f"seats.{seat}.points" for seat in seats))
        self.lot = starts(
            *(f"lot.{what}" for what in ("game", "high_bidder", "bid", "card", "raised")),
            *(f"lot.gold.{seat}" for seat in seats),
        )
        self.seen: list[Block] = []
        self.scorings: list[Block] = []
        self.sales: list[Block] = []
        self.opened = self.columns[self.lot, :0]

    def __call__(self, moment: str, games: Batch) -> None:
        if moment == "opening":
            self.opened = self.columns[self.lot, : games.lots]
        elif moment == "scoring":
            self._scoring(games)
        else:
            if moment == "sale":
                self._sale(games)
            self.seen.append(self.columns[self.table, : games.live])

    def _sale(self, games: Batch) -> None:
        lot = self.columns[self.lot, : games.lots]
        slots, points = self.columns[_STARTS["slot"], lot[0]], self.seen[-1][2:, lot[0]]
        when = [np.full_like(slots, each) for each in (games.round, games.lap)]
        self.sales.append(np.vstack([slots, *when, self.opened[1:3], lot[1:], points]))

    def _scoring(self, games: Batch) -> None:
        seen, scored = np.array(self.seen), self.columns[self.scored, : games.live]
        lowest = [(seen[:, 0] & (card * (TWO - 1))).min(0) // card for card in (ONE, TWO, THREE)]
        rounds = np.full_like(scored[0], games.round)
        bank = np.minimum(seen[:, 1].min(0), self.columns[_STARTS["bank"], : games.live])
        self.scorings.append(np.vstack([rounds, *lowest, bank, scored, seen[-1, 2:]]))
        self.seen = []


def _dues(group: Group, coin: str) -> Block:
    """By tier, from none."""
    amounts = -np.array([0, *getattr(group, coin)])
    return amounts.cumsum() if group.pays == "cumulative" else amounts


def _round_rows(table: Table, blocks: list[Block], won: Block) -> Rows:
    rules, players, copied = table.batch.rules, table.players, np.concatenate(blocks, axis=1)
    copied = copied[:, np.argsort(copied[5].astype(np.int16), kind="stable")]
    rounds, ones, twos, threes, bank, slots, event, ending = copied[:8].astype(np.int64)
    if rules.readings.gold_bank_unlimited:
        bank += rules.tokens.gold - UNLIMITED
    shared = {"game": table.game_number(slots), "round": rounds, "event": event}
    shared |= {"lowest_ones": ones, "lowest_twos": twos, "lowest_threes": threes}
    rows = {name: each.repeat(players) for name, each in (shared | {"lowest_bank": bank}).items()}
    rows["seat"] = np.tile(np.arange(1, players + 1), len(slots))
    rows["policy"] = np.tile(table.seating(), len(slots))
    rows["won"] = won[slots].ravel()

    by_seat = copied[8:].reshape(-1, players, len(slots))
    *lines, unscored = (np.stack(each, 1, dtype=np.int64).ravel() for each in by_seat)
    # The first group counts gold, or else is a reward, which leaves the gold as it was.
    before = {"gold": lines[2 if rules.play.scoring_order_rewards_first else 0], "points": unscored}
    is_last = ((ending != GOES_ON) & (ending != UNFINISHED)).repeat(players)
    for number, entry in enumerate(table.catalogue.scored):
        group, (held, tier, gold, points) = entry.name, lines[number * len(_LINE) :][: len(_LINE)]
        after = {"gold": gold, "points": points}
        if entry.when == "game_end":
            held, tier = held * is_last, tier * is_last
            after = {coin: np.where(is_last, after[coin], before[coin]) for coin in after}
        rows |= {f"{group}_held": held, f"{group}_tier": tier}
        rows |= {f"{group}_{coin}_change": after[coin] - before[coin] for coin in after}
        rows[f"{group}_reward"] = rows[f"{group}_points_change"]
        for coin in (coin for taxed, coin in TAXES if taxed == group):
            rows[f"{group}_tax_{coin}_due"] = _dues(entry, coin)[tier]
            rows[f"{group}_tax_{coin}_paid"] = before[coin] - after[coin]
        before = after
    head_starts = np.array(list(rules.setup.extra_points))[rows["seat"] - 1]
    earlier = np.where(rows["round"] == 1, head_starts, np.roll(before["points"], players))
    rows |= before | {"points_in_play": unscored - earlier}
    return {name: rows[name] for name in round_columns(table.catalogue)}


def _auction_rows(table: Table, blocks: list[Block], won: Block) -> Rows:
    if not blocks:
        return {name: np.zeros(0, np.int64) for name in AUCTION_COLUMNS}
    copied = np.concatenate(blocks, axis=1)
    copied = copied[:, np.argsort(copied[0].astype(np.int16), kind="stable")].astype(np.int64)
    slots, rounds, laps, opener, opening_bid, buyer, price, card, raised = copied[:9]
    gold, points = np.split(copied[9:], 2)
    buyer = _SEAT_OF_BIT[buyer]
    own = buyer - 1, np.arange(len(slots))
    standing = [(points > points[own]).sum(0), (points < points[own]).sum(0)]
    columns = [
        *(table.game_number(slots), rounds, laps),
        *(_SEAT_OF_BIT[opener], opening_bid, card, buyer, price, np.minimum(raised, 1)),
        *(each * (buyer > 0) for each in (gold[own], *standing, won[slots, own[0]])),
    ]
    return dict(zip(AUCTION_COLUMNS, columns, strict=True))


def wins_in(rows: Memory, players: int) -> NDArray[np.int64]:
    """From one batch's finished rows: the twelfths of a win, by slot and seat."""
    first = ROW_COLUMNS["wins.0"]
    return rows[first : first + players].T.astype(np.int64)


def logs(table: Table, seed: int, schedule: Schedule) -> Iterator[Log]:
    """Play the games, and give their rows a batch at a time."""
    watcher, moments = _LogWatcher(table), ["deal", "opening", "sale", "turn", "scoring"]
    table.watch(moments + ["free_card"] * table.batch.rules.readings.free_card_every_lap, watcher)
    for batch in range(len(schedule)):
        played = table.play(seed, schedule[batch : batch + 1])[0]
        won = np.minimum(wins_in(played, table.players), 1)
        scorings, sales = watcher.scorings, watcher.sales
        watcher.scorings, watcher.sales = [], []
        yield Log(_round_rows(table, scorings, won), _auction_rows(table, sales, won))
