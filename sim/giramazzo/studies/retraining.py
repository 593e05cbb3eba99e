"""A line-up whose players have learnt the rules that they are to judge."""

from dataclasses import replace

from giramazzo.errors import InputError
from giramazzo.kernel.state import TURN
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import Contestant, LineUp, contestant
from giramazzo.policy.playing_out import uses_playouts
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version
from giramazzo.studies.sparring import Sparring
from giramazzo.studies.training import fit, training_games, usual_games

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


def can_learn(line_up: LineUp) -> bool:
    return any(map(_learner, line_up.contestants))


def check_retrainable(line_up: LineUp) -> None:
    if not can_learn(line_up):
        names = ",".join(each.name for each in line_up.contestants)
        raise InputError(
            f"retrain: {names} has no parameters that training can fit, so it cannot learn new "
            "rules. "
            "Name `trained` first in policies, or leave out retrain."
        )


def retraining_games(version: Version, measured_games: int) -> int:
    """Those that `retrained` really plays, for the progress bar."""
    return sum(
        training_games(learner, version.players, _budget(learner, measured_games))
        for learner in filter(None, map(_learner, version.line_up.contestants))
    )


def retrained(crew: Crew, version: Version, measured_games: int, seed: int) -> Version:
    """The same version, with each player that can learn trained on for its rules.

    Names, seats and modifiers stay, so the result pairs with other versions. The same settings and
    seed give the same players.
    """

    def taught(player: Contestant) -> Contestant:
        if (learner := _learner(player)) is None:
            return player
        sparring = Sparring(version.rules, version.players)
        fitted = fit(crew, learner, sparring, _budget(learner, measured_games), seed)
        learnt = contestant(fitted, version.players).deciders
        pairs = zip(player.deciders, learnt, strict=True)
        return replace(player, deciders=tuple(new if old is learner else old for old, new in pairs))

    line_up = version.line_up
    players = tuple(map(taught, line_up.contestants))
    return replace(version, line_up=replace(line_up, contestants=players))
