"""The pace of real games.

A game's seconds a round are `turns × turn + scoring`, give or take a share of themselves: a gamma
regression with the identity link, fitted by reweighted least squares. A few games say little about
that share, so it is moderated as in `panel.py`, and the intervals are Student's.

Only rounds with different numbers of turns tell a turn from a scoring. Where they do not, the
assumed scoring enters as one more observation, whose error is part of both intervals.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.stats.intervals import quantile, z_score
from giramazzo.stats.table_pace import MeasuredPace, Pace

# How much games are expected to differ in pace, which counts as much as so many more games.
USUAL_SCATTER, _PRIOR_FREEDOM = 0.2, 2
# The standard deviation of a scoring that is held, as a part of the whole round.
_HELD_WITHIN = 0.25
# The log tells the two apart when it knows this many times more of a scoring than that.
_TELLS_APART = 3
# A game is far from the rest by at least this factor, and this many standard deviations.
FAR_FACTOR, _FAR_DEVIATIONS = 1.5, 2.8
_LEAST_TURN, _STEPS = 0.1, 12
_Numbers = NDArray[np.float64]


class TimedGame(NamedTuple):
    minutes: float
    rounds: float
    # In one round.
    turns: int
    # Where the rounds are the simulated average: their variance, over its square.
    rounds_variance: float = 0.0


class PaceFit(NamedTuple):
    pace: MeasuredPace
    # The standard deviation of one game's pace, as a part of it.
    scatter: float
    # By their places, the games that were left out, with their minutes over the expected ones.
    far: dict[int, float]


class _Line(NamedTuple):
    """Seconds for a turn and for a scoring, with their covariance from each of its two sources."""

    seconds: _Numbers
    from_games: _Numbers
    from_holding: _Numbers
    variance: float
    freedom: int


def _line(design: _Numbers, seen: _Numbers, extra: _Numbers, hold: bool) -> _Line:
    a_round, variance = float(np.median(seen)), USUAL_SCATTER**2
    holding = np.diag([0, hold / (_HELD_WITHIN * a_round) ** 2])
    # At a very quick table, the assumed scoring would leave no time for the turns.
    held_at = np.array([0, min(Pace.scoring, a_round / 2)])
    expected = np.full(len(seen), a_round)
    for _step in range(_STEPS):
        weighted = design.T / (expected**2 * (variance + extra))
        known = weighted @ design
        inverse = np.linalg.inv(known + holding)
        seconds = inverse @ (weighted @ seen + holding @ held_at)
        expected = np.maximum(design @ seconds, seen.min() / 2)
        freedom = len(seen) - float(np.trace(inverse @ known)) + _PRIOR_FREEDOM
        squares = ((seen / expected - 1) ** 2 * variance / (variance + extra)).sum()
        variance = (_PRIOR_FREEDOM * USUAL_SCATTER**2 + float(squares)) / freedom
    parts = (inverse @ each @ inverse for each in (known, holding))
    return _Line(seconds, next(parts), next(parts), variance, round(freedom))


def _fitted(design: _Numbers, seen: _Numbers, extra: _Numbers) -> _Line:
    if len(set(design[:, 0])) > 1:
        free = _line(design, seen, extra, hold=False)
        if _TELLS_APART * free.from_games[1, 1] <= (_HELD_WITHIN * np.median(seen)) ** 2:
            return free
    return _line(design, seen, extra, hold=True)


def _possible(line: _Line) -> _Numbers:
    """The nearest pace with no negative time in it, which keeps a round's length."""
    seconds, covariance = line.seconds, line.from_games + line.from_holding
    for at, least in enumerate((_LEAST_TURN, 0.0)):
        if seconds[at] < least:
            seconds = seconds + covariance[at] / covariance[at, at] * (least - seconds[at])
    return np.maximum(seconds, (_LEAST_TURN, 0.0))


def _without_the_far(
    design: _Numbers, seen: _Numbers, extra: _Numbers
) -> tuple[_Line, NDArray[np.bool_]]:
    """All suspects are set aside at once, so that two cannot hide each other. Each comes back if
    the rest could have foretold it. More than half of the games are always kept."""
    rough = np.log(seen / (design @ (Pace.turn, Pace.scoring)))
    off = np.abs(rough - np.median(rough))
    kept = off <= max(math.log(FAR_FACTOR), np.sort(off)[len(off) // 2])
    # In a long log, luck alone puts some game far out.
    deviations = max(_FAR_DEVIATIONS, z_score(2 * len(seen)))
    while True:
        line = _fitted(design[kept], seen[kept], extra[kept])
        expected, covariance = design @ _possible(line), line.from_games + line.from_holding
        of_line = ((design @ covariance) * design).sum(axis=1) / expected**2
        limit = deviations * np.sqrt(line.variance + extra + of_line)
        near = np.abs(np.log(seen / expected)) <= np.maximum(limit, math.log(FAR_FACTOR))
        if not (near & ~kept).any():
            return line, kept
        kept |= near


def fit_pace(games: Sequence[TimedGame]) -> PaceFit:
    """Of one game or more."""
    minutes, rounds, turns, extra = np.array(games, float).T
    design, seen = np.column_stack([turns, np.ones(len(games))]), 60 * minutes / rounds
    line, kept = _without_the_far(design, seen, extra)
    errors = quantile(line.freedom) ** 2 * line.from_games + z_score() ** 2 * line.from_holding
    # Rounded, so that every computer stores the same run.
    turn, scoring = (round(float(each), 2) for each in _possible(line))
    a, both, b = (float(f"{errors[at]:.7g}") for at in ((0, 0), (0, 1), (1, 1)))
    is_held = bool(line.from_holding.any())
    pace = MeasuredPace(turn, scoring, int(kept.sum()), errors=(a, both, b), is_held=is_held)
    far = {int(at): float(seen[at] / pace.seconds(turns[at])) for at in np.flatnonzero(~kept)}
    return PaceFit(pace, math.sqrt(line.variance), far)
