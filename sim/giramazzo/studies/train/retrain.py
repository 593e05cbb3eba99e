"""`--retrain` for the user's own players. The built-in judges learn in `judges`."""

from dataclasses import replace

from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.kernel.state import TURN
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import Contestant, LineUp, contestant
from giramazzo.policy.lookup import widened
from giramazzo.policy.playing_out import uses_playouts
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.fit import fit, training_games, usual_games
from giramazzo.studies.train.judges import judge_behind
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.translation import _

# A study retrains each of its variants, from a trained policy, for this share of a usual training.
# It is less if it measures fewer games than these, so that a quick look stays quick.
_SHARE, _THOROUGH_STUDY = 0.3, 200_000


def _budget(learner: Policy, measured_games: int) -> int:
    return round(usual_games(learner) * _SHARE * min(measured_games / _THOROUGH_STUDY, 1))


def _learner(player: Contestant) -> Policy | None:
    """The policy that makes its decisions, if that has parameters, and no slow playouts."""
    if uses_playouts(player.deciders[TURN]):
        return None
    return next((policy for policy in player.deciders if policy.parameters), None)


def _own_learner(player: Contestant, players: int) -> Policy | None:
    return None if judge_behind(player, players) else _learner(player)


def can_learn(line_up: LineUp) -> bool:
    return any(map(_learner, line_up.contestants))


def check_retrainable(line_up: LineUp) -> None:
    if not can_learn(line_up):
        names = ",".join(each.name for each in line_up.contestants)
        raise InputError(
            for_caller(
                _(
                    "--retrain: {names} has no parameters that training can fit, so it cannot "
                    "learn new rules. Name `trained` first in --policies, or leave out "
                    "--retrain."
                )
            ).format(names=names)
        )


def retraining_games(scenario: Scenario, measured_games: int) -> int:
    """Those that `retrained` really plays, for the progress bar."""
    learners = (_own_learner(each, scenario.players) for each in scenario.line_up.contestants)
    return sum(
        training_games(learner, scenario.players, _budget(learner, measured_games))
        for learner in filter(None, learners)
    )


def retrained(executor: Executor, scenario: Scenario, measured_games: int, seed: int) -> Scenario:
    """The same scenario, with each player that can learn, but no judge, trained on for its rules.

    Names, seats and modifiers stay, so the result pairs with other scenarios. The same settings and
    seed give the same players.
    """

    def taught(player: Contestant) -> Contestant:
        if (learner := _own_learner(player, scenario.players)) is None:
            return player
        pool = OpponentPool(scenario.rules, scenario.players)
        start = widened(learner) if scenario.catalogue.has_new_rules else learner
        fitted = fit(executor, start, pool, _budget(learner, measured_games), seed)
        learnt = contestant(fitted, scenario.players).deciders
        pairs = zip(player.deciders, learnt, strict=True)
        return replace(player, deciders=tuple(new if old is learner else old for old, new in pairs))

    line_up = scenario.line_up
    players = tuple(map(taught, line_up.contestants))
    return replace(scenario, line_up=replace(line_up, contestants=players))
