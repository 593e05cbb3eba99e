"""What each player does and holds, round by round, in a sample of games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule, array
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.new_moves import moves_by_word
from giramazzo.kernel.piles import ONE, THREE, TWO
from giramazzo.kernel.state import Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.settings.catalogue import Catalogue, names_of
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.round_and_auction_rows import PILES, wins_in
from giramazzo.stats.tallies import Tally

Array = NDArray[Any]
VALUES, SIDES = (1, 2, 3), ("right", "left")
HOLDINGS = (*PILES, "gold", "points")


def habits_of(catalogue: Catalogue) -> list[Path]:
    """What a player can do, as it is counted. A high card is a 2 or a 3."""
    return [
        *(("action", name) for name in names_of(catalogue.actions)),
        *((gift, side) for gift in ("gives", "gives_high") for side in SIDES),
        *((what, value) for what in ("buys", "pays") for value in VALUES),
    ]


@dataclass
class CourseLog:
    """The figures of `tally`, where `when` is a round, over the games that played it, or "all":

    ("action", name, when)      a share of the turns
    ("gives", side, when)       cards, for one player in a round
    ("gives_high", side, when)  a share of those cards
    ("buys", value, when)       a share of the cards that are sold at auctions
    ("pays", value, when)       gold, for one such card
    ("holds", holding, round)   for one player, after the scoring
    """

    tally: Tally = field(default_factory=Tally)
    # Over the finished games: their rounds, the one from whose scoring on the winner was alone
    # ahead (the last, if a tie had to be broken), and the rounds that were played after that one.
    rounds: Distribution = field(default_factory=Distribution)
    settled_in: Distribution = field(default_factory=Distribution)
    rounds_left: Distribution = field(default_factory=Distribution)
    # For each batch, by finished game and seat: who won, and each habit's thousandths a round.
    won: list[Array] = field(default_factory=list)
    habits: list[Array] = field(default_factory=list)

    def add(self, other: "CourseLog") -> None:
        self.tally.add(other.tally)
        self.rounds.add(other.rounds)
        self.settled_in.add(other.settled_in)
        self.rounds_left.add(other.rounds_left)
        self.won += other.won
        self.habits += other.habits


class _Logger:
    def __init__(self, table: SeatedTable, log: CourseLog, rounds: int) -> None:
        self.players, self.log, self.shown = table.players, log, rounds
        self.habits = habits_of(table.catalogue)
        moves = sorted(moves_by_word(table.catalogue).items())
        self.words = np.array([word for word, _move in moves])
        self.counts_as = np.zeros((len(moves), len(self.habits)), np.int64)
        for counts, (_word, move) in zip(self.counts_as, moves, strict=True):
            counts[self.habits.index(("action", move.action))] = 1
            for side, card in zip(SIDES, (move.right, move.left), strict=True):
                counts[self.habits.index(("gives", side))] = card > 0
                counts[self.habits.index(("gives_high", side))] = card > 1
        # A game keeps its lane until a scoring, and its slot for good.
        self.by_lane = np.zeros((self.players, LANES, len(self.habits)), np.int64)
        self.by_slot = np.zeros_like(self.by_lane)
        self.rounds, self.leader, self.leads_since = np.zeros((3, LANES), np.int64)

    def __call__(self, moment: str, games: Batch) -> None:
        if moment == "turn":
            moves = np.searchsorted(self.words, array(games.question.answer))
            self.by_lane[games.seat, : games.live] += self.counts_as[moves]
        elif moment == "sale":
            buyer, card, bid = map(array, (games.sale.buyer, games.sale.card, games.sale.bid))
            seats, lanes = np.nonzero(buyer == 1 << np.arange(self.players)[:, None])
            for what, amount in (("buys", 1), ("pays", bid[lanes])):
                self.by_lane[seats, lanes, self.habits.index((what, 1)) + card[lanes] - 1] += amount
        else:
            self._scoring(games)

    def _scoring(self, games: Batch) -> None:
        slots, leading = array(games.slot), array(games.leading)
        done = self.by_lane[:, : games.live]
        self.by_slot[:, slots] += done
        self.leads_since[slots[(leading != self.leader[slots]) | (leading == 0)]] = games.round
        self.rounds[slots], self.leader[slots] = games.round, leading
        if games.round <= self.shown:
            self._count(games.round, done.sum(axis=0), np.ones_like(slots))
            seats = [games.seats[seat] for seat in range(self.players)]
            decks, gold, points = np.array([[x.draw, x.gold, x.points] for x in seats]).sum(axis=0)
            cards = (decks // card % TWO for card in (ONE, TWO, THREE))
            for holding, held in zip(HOLDINGS, (*cards, gold, points), strict=True):
                everybody = np.full_like(held, self.players)
                self.log.tally.count(("holds", holding, games.round), held, everybody)
        done[:] = 0

    def _count(self, when: int | str, done: Array, rounds: Array) -> None:
        times = dict(zip(self.habits, done.T, strict=True))
        wholes = {
            kind: sum(each for habit, each in times.items() if habit[0] == kind)
            for kind in ("action", "buys")
        }
        wholes["gives"] = rounds * self.players
        for (kind, which), own in times.items():
            part_of = {"gives_high": "gives", "pays": "buys"}.get(str(kind))
            whole = times[part_of, which] if part_of else wholes[str(kind)]
            self.log.tally.count((kind, which, when), own, whole)

    def close(self, wins: Array) -> None:
        played = np.flatnonzero(self.rounds)
        self._count("all", self.by_slot[:, played].sum(axis=0), self.rounds[played])
        finished = played[wins[played].any(axis=1)]
        rounds, since = self.rounds[finished], self.leads_since[finished]
        self.log.rounds.add(Distribution.of(rounds))
        self.log.settled_in.add(Distribution.of(since))
        self.log.rounds_left.add(Distribution.of(rounds - since))
        self.log.won.append(wins[finished] > 0)
        self.log.habits.append(
            1000 * self.by_slot[:, finished].swapaxes(0, 1) // rounds[:, None, None]
        )


def log_course(
    seed: int, rounds: int, tables: Sequence[SeatedTable], schedule: Schedule
) -> CourseLog:
    """Only the first `rounds` get figures of their own."""
    log, table = CourseLog(), tables[0]
    for line in schedule:
        logger = _Logger(table, log, rounds)
        table.watch(["turn", "sale", "scoring"], logger)
        logger.close(wins_in(table.play(seed, line[None])[0], table.players))
    return log
