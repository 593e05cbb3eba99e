"""The hyperparameters of a training, and how they change from its first step to its last."""

from typing import NamedTuple

GAMES_A_STEP = 256
# Among ways to play that win as often, the sooner win is preferred: this much of a win is taken
# from every player for each round. Without it a table may stall or build with the same chances.
COST_OF_A_ROUND = 0.01
# A lead of the whole target counts as this many wins, so that a lost game still teaches.
LEAD_WEIGHT = 0.25
# A trained network's scores are this many times those that it practised with, so it explores less.
SHARPER = 4


class Span(NamedTuple):
    first: float
    last: float

    def linear(self, done: float) -> float:
        return self.first + (self.last - self.first) * done

    def geometric(self, done: float) -> float:
        return float(self.first * (self.last / self.first) ** done)


class Course(NamedTuple):
    steps: int
    learning_rate: Span
    critic_learning_rate: Span
    # The bonus that keeps a network exploring, in wins for a bit of entropy.
    entropy: Span
    # 1 / (1 − λ): the looks that a choice answers for. A short horizon has little noise, but takes
    # over the critic's errors, which undervalue slow gains.
    horizon: Span
    # The steps in which the critic learns alone.
    warm_up: int
    # The result is the mean of the weights over this last share of the steps.
    averaged: float
    cost: float = COST_OF_A_ROUND


def from_nothing(steps: int) -> Course:
    """A longer training can afford smaller steps."""
    rate = min(0.02, 0.8 / steps**0.5)
    return Course(
        steps,
        learning_rate=Span(rate, rate / 8),
        critic_learning_rate=Span(0.008, 0.001),
        entropy=Span(0.008, 0.001),
        horizon=Span(6, 40),
        warm_up=min(20, steps // 5),
        averaged=0.15,
    )


def going_on(steps: int, has_critic: bool) -> Course:
    """A good player who trusted a new critic would get worse."""
    return Course(
        steps,
        learning_rate=Span(0.003, 0.001),
        critic_learning_rate=Span(0.003 if has_critic else 0.015, 0.001),
        entropy=Span(0.001, 0.001),
        horizon=Span(40, 40),
        warm_up=0 if has_critic else min(200, steps // 3),
        averaged=0.7,
    )
