"""Whom each kind of event helps, by experiment: the same games, with one round's card muted.

Up to that card both games are the same, so the same players lead and trail before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from giramazzo.kernel.batch_runner import Muting, Schedule, array
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.result_rows import WHOLE_WIN
from giramazzo.kernel.rulebook import NO_EVENT
from giramazzo.kernel.state import Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import SHARE_PRIOR
from giramazzo.stats.pooled_counts import pooled_tally
from giramazzo.stats.round_and_auction_rows import wins_in
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.limits import effect_verdict
from giramazzo.studies.report.shared_games import knock_out

PLACES = ("leader", "last")
# The least change in a player's chance of winning that a designer would care about.
HELP_THAT_MATTERS = 0.02
# The cards that are put to the test come this far into a game of average length.
_FAR_IN = (0.35, 0.55, 0.75)


@dataclass(frozen=True)
class CatchingUp:
    _tally: Tally = field(default_factory=Tally)

    @classmethod
    def of_panel(cls, judges: Sequence["CatchingUp"]) -> "CatchingUp":
        return cls(pooled_tally([each._tally for each in judges]))

    def gain(self, kind: str, place: str) -> Estimate:
        """What one card of this kind adds to the chance that the player in this place wins."""
        return knock_out(self._tally.signed(kind, place), SHARE_PRIOR)

    def verdict(self, kind: str, place: str, kinds: Sequence[str]) -> Verdict:
        """As one of these `kinds`, which are looked at together."""
        tried = sum(self._tally.games(each, place) > 0 for each in kinds)
        games, comparisons = self._tally.games(kind, place), max(tried, 1) * len(PLACES)
        return effect_verdict(self.gain(kind, place), HELP_THAT_MATTERS, games, comparisons)


def _compare(seed: int, tables: Sequence[SeatedTable], schedule: Schedule) -> Tally:
    (played, muted), tally = tables, Tally()
    players, tested = played.players, muted.batch.muted_round
    kinds, points = np.zeros(LANES, np.int64), np.zeros((LANES, players), np.int64)

    def note(moment: str, games: Batch) -> None:
        # The event may itself move points, so the places are those of the scoring before it.
        if (moment, games.round) == ("scoring", tested - 1):
            for seat in range(players):
                points[array(games.slot), seat] = array(games.seats[seat].points)
        elif (moment, games.round) == ("event", tested):
            kinds[array(games.slot)] = array(games.event)

    played.watch(["scoring", "event"], note)
    for batch in range(len(schedule)):
        kinds[:] = NO_EVENT
        one = schedule[batch : batch + 1]
        with_card, without = (wins_in(table.play(seed, one)[0], players) for table in tables)
        most, fewest = points.max(1, keepdims=True), points.min(1, keepdims=True)
        counts = with_card.any(1) & without.any(1) & (most > fewest).ravel()
        for place, seats in zip(PLACES, (points == most, points == fewest), strict=True):
            gain, wholes = ((with_card - without) * seats).sum(1), WHOLE_WIN * seats.sum(1)
            for number, kind in enumerate(played.catalogue.events):
                turned = counts & (kinds == number)
                tally.count((kind.name, place), gain[turned], wholes[turned])
    return tally


def catching_up(
    executor: Executor, scenario: Scenario, games: int, seed: int, length: float
) -> CatchingUp:
    """`length` is the average game's rounds. It plays twice `games`."""
    rounds, tally = [max(2, round(length * far)) for far in _FAR_IN], Tally()
    for part, tested in enumerate(rounds):
        scenarios = [scenario, replace(scenario, muting=Muting(round=tested))]
        if own := range(games * part // len(rounds), games * (part + 1) // len(rounds)):
            tally.add(executor.total(scenarios, own, partial(_compare, seed)))
    return CatchingUp(tally)
