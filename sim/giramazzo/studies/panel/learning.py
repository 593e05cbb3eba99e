"""Getting a study's players ready: all that are to learn the rules do so, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.panel.line_ups import has_panel, played_by
from giramazzo.studies.train import judges
from giramazzo.studies.train.judges import JUDGES, Effort, Learnt
from giramazzo.studies.train.retrain import retrained, retraining_games


class Row(NamedTuple):
    """One line-up under several rules, the base first."""

    scenarios: Sequence[Scenario]
    # A witness is heard as a panel if it is `trained`, and is otherwise trained by `--retrain`.
    is_witness: bool = True


@dataclass(frozen=True)
class Ready:
    """A row whose players have learnt whatever they were to."""

    # For each judge of a panel, or for the one line-up, each of the row's scenarios.
    by_judge: Sequence[Sequence[Scenario]]
    # Whether anyone played games to learn.
    learnt: bool = False
    # The places in the row of the scenarios whose figures still moved when learning had to stop.
    unsettled: Sequence[int] = ()

    def under(self, every: Sequence[Rules]) -> "Ready":
        """The base's players, as they are, at other rules."""
        rows = [[replace(row[0], rules=rules) for rules in every] for row in self.by_judge]
        return Ready(rows, self.learnt)

    def only(self, place: int) -> "Ready":
        rows = [[row[place]] for row in self.by_judge]
        return Ready(rows, self.learnt, [0] * (place in self.unsettled))


def trains_own_witness(plan: Plan) -> bool:
    return bool(plan.retrain and retraining_games(plan.matchups[0].scenario, plan.games))


def learns(plan: Plan, matchup: Matchup) -> bool:
    """Given rules that it does not know."""
    if plan.is_witness(matchup) and trains_own_witness(plan):
        return True
    return plan.retrain is not False and any(
        judges.teacher_of(each, matchup.scenario) for each in matchup.scenario.line_up.contestants
    )


def _own_retrained(executor: Executor, plan: Plan, row: Sequence[Scenario]) -> list[Scenario]:
    """The base too, or more practice would pass for an effect of the rules."""
    distinct = {in_play(each): each for each in row}
    executor.progress.expect(sum(retraining_games(each, plan.games) for each in distinct.values()))
    taught = {key: retrained(executor, at, plan.games, plan.seed) for key, at in distinct.items()}
    return [replace(each, line_up=taught[in_play(each)].line_up) for each in row]


def made_ready(
    executor: Executor,
    plan: Plan,
    rows: Sequence[Row],
    effort: Effort = Effort.FULL,
    after: Sequence[Ready] = (),
) -> list[Ready]:
    """Follows `plan.retrain`. Give all the rows whose figures are to be read together. The judges
    go on from `after`, which are the same rows under other rules."""
    seated, own = [], []
    for scenarios, is_witness in rows:
        # The user's own policy has no short way to learn, so it sits a screening out.
        asked = plan.retrain and is_witness and effort is not Effort.SCREENING
        own.append(bool(asked and retraining_games(scenarios[0], plan.games)))
        row = _own_retrained(executor, plan, scenarios) if own[-1] else scenarios
        others = JUDGES[1:] if is_witness and has_panel(row[0]) else ()
        seated.append([row, *([played_by(judge, each) for each in row] for judge in others)])
    every = [each for by_judge in seated for row in by_judge for each in row]
    if plan.retrain is False:
        results = (Learnt(each, 0, True) for each in every)
    else:
        starts = [each for ready in after for row in ready.by_judge for each in row]
        results = (each for each in judges.learnt(executor, every, effort, starts))
    found = []
    for by_judge, is_own in zip(seated, own, strict=True):
        taught = [[next(results) for _each in row] for row in by_judge]
        moving = {at for row in taught for at, each in enumerate(row) if each.settled is False}
        found.append(
            Ready(
                [[each.scenario for each in row] for row in taught],
                is_own or any(each.games for row in taught for each in row),
                sorted(moving),
            )
        )
    return found


def ready_for_base(executor: Executor, plan: Plan) -> list[Ready]:
    """For each of the plan's matchups. With `Ready.under`, they screen more rules than they could
    learn."""
    rows = [Row([each.scenario], plan.is_witness(each)) for each in plan.matchups]
    return made_ready(executor, plan, rows)
