"""A line-up whose players have learnt the rules that they are to judge."""

from dataclasses import replace

from giramazzo.errors import InputError
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import Contestant, LineUp, contestant
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version
from giramazzo.studies.training import RETRAINING_GAMES, fit, training_games

# Games of training for each game that is then measured, so that a quick look stays quick.
_TRAINING_TO_MEASURING = 30


def retraining_budget(measured_games: int) -> int:
    return min(RETRAINING_GAMES, _TRAINING_TO_MEASURING * measured_games)


def _learner(player: Contestant) -> Policy | None:
    """The policy that makes its decisions, if that has parameters to fit."""
    return next((policy for policy in player.deciders if policy.parameters), None)


def can_learn(line_up: LineUp) -> bool:
    return any(map(_learner, line_up.contestants))


def check_retrainable(line_up: LineUp) -> None:
    if not can_learn(line_up):
        names = ",".join(each.name for each in line_up.contestants)
        raise InputError(
            f"retrain: {names} has no parameters, so it cannot learn new rules. "
            "Name `trained` first in policies, or leave out retrain."
        )


def retraining_games(version: Version, budget: int) -> int:
    """Those that `retrained` really plays, for the progress bar."""
    learners = sum(_learner(each) is not None for each in version.line_up.contestants)
    return learners * training_games(version.players, budget)


def retrained(crew: Crew, version: Version, budget: int, seed: int) -> Version:
    """The same version, with each player that can learn trained on for its rules.

    Names, seats and modifiers stay, so the result pairs with other versions. The same settings and
    seed give the same players.
    """

    def taught(player: Contestant) -> Contestant:
        if (learner := _learner(player)) is None:
            return player
        fitted = fit(crew, version.rules, version.players, learner, budget, seed)
        learnt = contestant(fitted, version.players).deciders
        pairs = zip(player.deciders, learnt, strict=True)
        return replace(player, deciders=tuple(new if old is learner else old for old, new in pairs))

    line_up = version.line_up
    players = tuple(map(taught, line_up.contestants))
    return replace(version, line_up=replace(line_up, contestants=players))
