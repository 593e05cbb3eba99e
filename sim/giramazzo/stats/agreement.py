"""Whether a few real games could have come from the simulation, and from which of its players.

A game is a row of `FIGURES`, with NaN for what was not written down.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.stats.intervals import ERROR_RATE, z_score

# The points are the winner's, and the winner is a seat.
FIGURES = ("rounds", "points", "margin", "winner")
# People are not judges: they may differ from every line-up by this many standard deviations.
LEEWAY = 0.2
# A level is ruled out when another makes the games this many times more likely.
ODDS = 20
# "Would show" and "would settle" mean so often.
POWER = 0.8
Z_OF_POWER = NormalDist().inv_cdf(POWER)
# Heavy tails, so that one odd game does not choose the level.
_FREEDOM = 8
Games = NDArray[np.float64]


def _evened(games: Games) -> Games:
    """The figures that tell levels apart, on scales where they are about normal."""
    return np.column_stack([np.log(games[:, 0]), np.log1p(games[:, 1]), np.sqrt(games[:, 2])])


class Simulated:
    """One line-up's finished games. A shared win has no winner."""

    def __init__(self, games: Games) -> None:
        self.games = games

    def values(self, figure: int) -> Games:
        column = self.games[:, figure]
        return column[~np.isnan(column)]

    @cached_property
    def _scales(self) -> list[tuple[Games, Games]]:
        """For each figure, the values seen, and a score for each of them and each gap between."""
        found = []
        for figure in range(len(FIGURES)):
            seen, counts = np.unique(self.values(figure), return_counts=True)
            below = np.concatenate([[0], np.cumsum(counts)])
            ranks = np.interp(np.arange(2 * len(seen) + 1) / 2, np.arange(len(below)), below)
            scores = np.array([NormalDist().inv_cdf(x) for x in (ranks + 1) / (below[-1] + 2)])
            if len(seen):
                scores -= np.average(scores[1::2], weights=counts)
                scores /= max(math.sqrt(np.average(scores[1::2] ** 2, weights=counts)), 0.5)
            found.append((seen, scores))
        return found

    def score(self, figure: int, value: float) -> float:
        """Its rank among the simulated games, as a normal score with mean 0 and variance 1."""
        seen, scores = self._scales[figure]
        return float(scores[seen.searchsorted(value) + seen.searchsorted(value, "right")])

    @cached_property
    def _shape(self) -> tuple[Games, Games]:
        evened = _evened(self.games)
        # Half a unit of each is added, since a figure may never vary.
        half = np.diff(_evened(self.games.mean(axis=0) + np.array([[0.0], [0.5]])), axis=0)[0]
        return evened.mean(axis=0), np.cov(evened.T) + np.diag(half**2)

    def log_likelihood(self, games: Games) -> Games:
        """Of each of some games that lack the same figures, by a multivariate Student's t."""
        evened, (mean, covariance) = _evened(games), self._shape
        known = ~np.isnan(evened[0])
        off, covariance = (evened - mean)[:, known], covariance[np.ix_(known, known)]
        distances = (off @ np.linalg.inv(covariance) * off).sum(axis=1)
        tails = (_FREEDOM + known.sum()) * np.log1p(distances / _FREEDOM)
        found: Games = -(np.linalg.slogdet(covariance)[1] + tails) / 2
        return found


class Departure(NamedTuple):
    """How far one figure of the real games lies beyond all the line-ups, on the same side."""

    figure: str
    games: int
    # In standard errors, after the leeway. 0 if it lies among them.
    beyond: float
    limit: float

    @property
    def is_clear(self) -> bool:
        return abs(self.beyond) > self.limit


def departures(
    real: Games, line_ups: Sequence[Sequence[Simulated]], among: int = 1
) -> list[Departure]:
    """Each line-up has its games for each real game's version and players.

    A test of the sum of the normal scores (Stouffer), with Bonferroni's correction for the figures,
    and for being one `among` so many such tests.
    """
    rows = {at: np.flatnonzero(~np.isnan(real[:, at])).tolist() for at in range(len(FIGURES))}
    rows = {at: known for at, known in rows.items() if len(known)}
    found = []
    for at, known in rows.items():
        means = [np.mean([own[n].score(at, real[n, at]) for n in known]) for own in line_ups]
        beyond = max(min(means) - LEEWAY, 0) + min(max(means) + LEEWAY, 0)
        limit = z_score(among * len(rows))
        found.append(Departure(FIGURES[at], len(known), beyond * math.sqrt(len(known)), limit))
    return found


def least_shown(departure: Departure) -> float:
    """In standard deviations of one game, the least difference that the test would show."""
    return LEEWAY + (departure.limit + Z_OF_POWER) / math.sqrt(departure.games)


def games_to_show(deviations: float, limit: float) -> int | None:
    """The inverse of `least_shown`. None for a difference within the leeway."""
    if deviations <= LEEWAY:
        return None
    return math.ceil(((limit + Z_OF_POWER) / (deviations - LEEWAY)) ** 2)


def games_to_show_edge(players: int, edge: float) -> int:
    """For one seat that wins by `edge` more often than its share, by the binomial test."""
    par, z = 1 / players, NormalDist().inv_cdf(1 - ERROR_RATE / 2)
    fair, favoured = (math.sqrt(each * (1 - each)) for each in (par, par + edge))
    return math.ceil(((z * fair + Z_OF_POWER * favoured) / edge) ** 2)


def log_likelihood(real: Games, level: Sequence[Simulated]) -> float:
    return sum(float(own.log_likelihood(real[n : n + 1])[0]) for n, own in enumerate(level))


def games_to_tell(real: Games, one: Sequence[Simulated], other: Sequence[Simulated]) -> int | None:
    """How many games like these would rule out the `other` level, if people play like the `one`.

    None if the two are too alike for any log.
    """
    gains = []
    for n, (own, rival) in enumerate(zip(one, other, strict=True)):
        games = np.where(np.isnan(real[n]), np.nan, own.games[:: 1 + len(own.games) // 1000])
        gains.append(own.log_likelihood(games) - rival.log_likelihood(games))
    gain = float(np.mean([each.mean() for each in gains]))
    slack = Z_OF_POWER * math.sqrt(np.mean([each.var() for each in gains]))
    if gain < 0.005:
        return None
    # The root of n gain - √n slack = log(ODDS).
    return math.ceil(((slack + math.sqrt(slack**2 + 4 * gain * math.log(ODDS))) / (2 * gain)) ** 2)
