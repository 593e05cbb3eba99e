"""Does it matter whom I sit next to? One strong player among careless copies of itself."""

from dataclasses import dataclass

from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import on_separate_deals, pool_seat_gap
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.limits import throughout
from giramazzo.studies.report.line_ups import first_of, in_a_ring, wins_of
from giramazzo.studies.report.survey import JudgeResult, Played, Survey, played

# Between two equal players, in games won.
GAP_THAT_MATTERS = 0.03


@dataclass(frozen=True)
class Ring(JudgeResult):
    games: Played

    @property
    def places(self) -> dict[str, Path]:
        """The wins of each careless player, by where it sits as the strong one sees it."""
        sides = ["left", *["opposite"] * (self.players == 4), "right"]
        if self.judge.scenario.settings.readings.turn_direction == "right":
            sides.reverse()
        return {side: wins_of(self.games, place) for place, side in enumerate(sides, start=1)}

    def wins(self, place: str) -> Estimate:
        return self.games.estimate(*self.places[place])

    @property
    def members(self) -> list["Ring"]:
        return list(map(Ring, self.judge.members, self.games.members))

    @property
    def gap(self) -> Estimate:
        """Between the best place and the worst."""
        if members := self.members:
            places = [[each.wins(place) for each in members] for place in self.places]
            return on_separate_deals(pool_seat_gap([each.gap for each in members], places))
        best, *_between, worst = sorted(map(self.wins, self.places), key=lambda w: -(w.mean or 0))
        if best.mean is None or worst.mean is None:
            return Estimate()
        # From the far ends of both intervals, which is never too narrow.
        low, high = (best.low or 0) - (worst.high or 0), (best.high or 0) - (worst.low or 0)
        return Estimate(best.mean - worst.mean, low, high)

    @property
    def verdict(self) -> Verdict:
        return throughout(self.gap, GAP_THAT_MATTERS, self.games.finished)


def _ring(judge: Matchup) -> Matchup:
    strong = first_of(judge)
    return in_a_ring(judge, [strong, *[strong.careless(judge.players)] * (judge.players - 1)])


def neighbours(executor: Executor, survey: Survey) -> list[Ring]:
    """With two players, both neighbours are the opponent."""
    games, seed = survey.sample(0.12), survey.plan.seed
    return [
        Ring(each, played(executor, each, _ring, each.doubled(games), seed))
        for each in survey.all_judges
        if each.players > 2
    ]
