"""What each action is worth: what one player loses when it alone is denied that action."""

from dataclasses import dataclass

from giramazzo.kernel.move_masks import ACTIONS
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.payoffs import over_par
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict, judge
from giramazzo.studies.report.line_ups import among, first_of, wins_of
from giramazzo.studies.report.survey import JudgeResult, Played, Survey, played

CHOSEN = tuple(action for action in ACTIONS if action != "pass")
# It takes about this many games to show that a loss is next to nothing.
_FEWEST = 5000


@dataclass(frozen=True)
class ActionValue(JudgeResult):
    action: str
    games: Played

    @property
    def wins(self) -> Estimate:
        return self.games.estimate(*wins_of(self.games))

    @property
    def loss(self) -> float:
        return 1 / self.players - (self.wins.mean or 0)

    @property
    def use(self) -> float:
        """The share of all turns that take it, when nobody is denied it."""
        return self.judge.mean("actions", self.action) / self.judge.mean("turns")

    @property
    def verdict(self) -> Verdict:
        """A player who does better without the action has no use for it either."""
        change, games = over_par(self.wins, self.players), self.games.finished
        if games >= FEWEST_GAMES and (change.low or 0) > -WINS_THAT_MATTER:
            return Verdict.TOO_SMALL
        matters = judge(change, WINS_THAT_MATTER, games, len(CHOSEN)) is Verdict.MATTERS
        return Verdict.MATTERS if matters else Verdict.TOO_CLOSE


def action_values(executor: Executor, survey: Survey) -> list[ActionValue]:
    values, games = [], max(survey.sample(0.1), min(survey.plan.games, _FEWEST))
    for each in survey.all_judges:
        for action in CHOSEN:
            matchup = among(each, first_of(each).without(action), first_of(each))
            values.append(
                ActionValue(each, action, played(executor, matchup, games, survey.plan.seed))
            )
    return values
