"""What each kind of event does, by experiment: the same games again, with that kind muted."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from giramazzo.kernel.batch_runner import Muting
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import SEAT_GAP, Path, Ratio
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.catalogues import BLANK
from giramazzo.studies.common.effects import ROUNDS, ROUNDS_THAT_MATTER, WINS_THAT_MATTER, enough
from giramazzo.studies.common.verdicts import Verdict, finished_games
from giramazzo.studies.report.limits import effect_verdict
from giramazzo.studies.report.shared_games import knock_out, measure_shared

SCORE: Path = ("score",)
# The least change that a designer would care about. An idle event is surely below all of these.
ENOUGH = {ROUNDS: ROUNDS_THAT_MATTER, SCORE: 1.0, SEAT_GAP: WINS_THAT_MATTER}


class _Scored(Scenario):
    """With one more figure: the points that the average player ends on."""

    def _adapted(self, usual: Figures) -> Figures:
        score = Ratio({f"points.{seat}": Fraction(1, self.players) for seat in range(self.players)})
        return {**usual, SCORE: score}


@dataclass(frozen=True)
class EventImpact:
    # By kind. Its `differences` are the games without that event, less the games with it.
    muted: dict[str, Measurement]

    def effect(self, kind: str, figure: Path) -> Estimate:
        """What the event adds: the games with it, less the games without."""
        return linear(knock_out(self.muted[kind].differences[figure]), -1)

    def least(self, kind: str, figure: Path) -> float:
        return ENOUGH.get(figure) or enough(figure, self.muted[kind])

    def verdict(self, kind: str, figure: Path) -> Verdict:
        muted = self.muted[kind]
        games = finished_games(muted) if figure == SEAT_GAP else muted.games
        comparisons = len(self.muted) * len(ENOUGH)
        return effect_verdict(
            self.effect(kind, figure), self.least(kind, figure), games, comparisons
        )


def kinds_in_box(scenario: Scenario) -> list[str]:
    return [each.name for each in scenario.catalogue.events if each.cards and each.name != BLANK]


def event_impact(
    executor: Executor, judges: Sequence[Scenario], games: int, seed: int
) -> EventImpact:
    """The judges share the games."""
    if not (kinds := kinds_in_box(judges[0])):
        return EventImpact({})
    mutings = [Muting(), *(Muting((kind,)) for kind in kinds)]
    rows = [[_Scored(own.rules, own.line_up, each, own.pace) for each in mutings] for own in judges]
    _all, *muted = measure_shared(executor, rows, games, seed)
    return EventImpact(dict(zip(kinds, muted, strict=True)))
