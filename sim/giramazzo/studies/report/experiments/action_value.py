"""What each action is worth: what one player loses when it alone is denied that action."""

from dataclasses import dataclass
from functools import partial

from giramazzo.runner.execution.executor import Executor
from giramazzo.settings.catalogue import Action
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.catalogues import choices_of
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict
from giramazzo.studies.report.limits import throughout
from giramazzo.studies.report.line_ups import among, first_of, wins_of
from giramazzo.studies.report.shared_games import knock_out
from giramazzo.studies.report.survey import JudgeResult, Played, Survey, played

# It takes about this many games to show that a loss is next to nothing.
_FEWEST = 5000


@dataclass(frozen=True)
class ActionValue(JudgeResult):
    action: str
    games: Played

    @property
    def members(self) -> list["ActionValue"]:
        pairs = zip(self.judge.members, self.games.members, strict=True)
        return [ActionValue(judge, self.action, games) for judge, games in pairs]

    @property
    def change(self) -> Estimate:
        """Of its wins, from a fair share."""
        return knock_out(linear(self.games.estimate(*wins_of(self.games)), plus=-1 / self.players))

    @property
    def wins(self) -> Estimate:
        if not self.games.members:
            return self.games.estimate(*wins_of(self.games))
        return linear(self.change, plus=1 / self.players, least=0.0)

    @property
    def loss(self) -> float:
        return 1 / self.players - (self.wins.mean or 0)

    @property
    def use(self) -> Estimate:
        """The share of all turns that take it, when nobody is denied it."""
        return linear(self.judge.estimate("actions", self.action), 1 / self.judge.mean("turns"))

    @property
    def verdict(self) -> Verdict:
        """A player who does better without the action has no use for it either."""
        change, games = self.change, self.games.finished
        if games >= FEWEST_GAMES and (change.low or 0) > -WINS_THAT_MATTER:
            return Verdict.TOO_SMALL
        verdict = throughout(change, WINS_THAT_MATTER, games, len(choices_of(self.judge.catalogue)))
        return Verdict.TOO_CLOSE if verdict is Verdict.TOO_SMALL else verdict


def _denied(action: Action, judge: Matchup) -> Matchup:
    return among(judge, first_of(judge).without(action), first_of(judge))


def action_values(executor: Executor, survey: Survey) -> list[ActionValue]:
    values, games = [], max(survey.sample(0.1), min(survey.plan.games, _FEWEST))
    for each in survey.all_judges:
        for action in choices_of(each.catalogue):
            seat, seed = partial(_denied, action), survey.plan.seed
            found = played(executor, each, seat, each.doubled(games), seed)
            values.append(ActionValue(each, action.name, found))
    return values
