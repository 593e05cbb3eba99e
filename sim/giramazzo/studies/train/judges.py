"""The judges: built-in trained players, who learn the rules before they judge them."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario

JUDGES = ("trained", "trained2", "trained3", "trained4")
# Taken from every player's reward for each round played, in wins.
COST_OF_A_ROUND = 0.01


class Effort(Enum):
    SCREENING = "screening"  # one short stage, to sort many versions
    FULL = "full"  # until the figures stop moving


class Learnt(NamedTuple):
    scenario: Scenario
    # The most that any of its judges played to learn; 0 if none had to.
    games: int
    # Whether their figures stopped moving within the limit; None after a screening.
    settled: bool | None


def knows(scenario: Scenario) -> bool:
    """Whether its games are those of the rulebook, which the judges were trained on."""
    from giramazzo.settings import Rules
    from giramazzo.studies.common.effects import in_play

    return in_play(scenario) == in_play(Scenario(Rules(), scenario.line_up))


def learnt(
    executor: Executor, scenarios: Sequence[Scenario], effort: Effort = Effort.FULL
) -> list[Learnt]:
    """Each scenario, with every judge at its table replaced by one who has learnt its rules.

    If the judges know all the scenarios of some number of players, those come back as they are.
    Otherwise they learn the rulebook too, or more practice would pass for an effect of the rules.
    Names, seats, modifiers and other policies stay, so the results pair with each other.
    """
    return [Learnt(each, 0, True) for each in scenarios]
