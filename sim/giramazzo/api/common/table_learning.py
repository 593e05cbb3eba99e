"""One table from its options, and `retrain` for it, as `run`, `replay` and `play` take it."""

from typing import Any

from giramazzo.api.common.option_checks import players_from, retrain_from
from giramazzo.api.common.option_declarations import MatchupOptions, ReplayOptions
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario, new_actions_in
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import listed, warn
from giramazzo.settings.rules import warn_of_idle_changes
from giramazzo.studies.train import judges
from giramazzo.studies.train.judges import teacher_of
from giramazzo.translation import _


def scenario_from(rules: Rules, options: MatchupOptions | ReplayOptions) -> Scenario:
    players = players_from(options["players"])
    new_actions = new_actions_in(rules, [players])
    scenario = Scenario(
        rules, line_up(options["policies"], players, options["seating"], new_actions)
    )
    warn_of_idle_changes(rules, [players])
    return scenario


def seats_a_learner(scenario: Scenario) -> bool:
    return any(teacher_of(each, scenario) for each in scenario.line_up.contestants)


def will_learn(retrain: bool | None, scenario: Scenario) -> bool:
    """Unless told, only under new rules. Warns if it was asked of a table at which nobody can."""
    if retrain_from(retrain) is None:
        return scenario.catalogue.has_new_rules and seats_a_learner(scenario)
    if retrain and not seats_a_learner(scenario):
        message = _("--retrain changes nothing here: it teaches only {judges}, and none plays.")
        warn(message.format(judges=listed(judges.JUDGES, "and")))
        return False
    return bool(retrain)


def needs_learning(scenario: Scenario) -> bool:
    return seats_a_learner(scenario) and not judges.knows(scenario)


def after_learning(executor: Executor, scenario: Scenario) -> tuple[Scenario, dict[str, Any]]:
    """With what a result's summary says of it."""
    (found,) = judges.learnt(executor, [scenario])
    return found.scenario, {"learning": {"games": found.games, "settled": found.settled}}
