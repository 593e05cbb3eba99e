"""How long a series of games must be for the better player to win it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

LONGEST = 200
_COUNTS = np.arange(LONGEST + 1)


def _binomial(chance: float) -> NDArray[np.float64]:
    """By the number of games and of wins."""
    found = np.zeros((LONGEST + 1, LONGEST + 1))
    found[0, 0] = 1
    for games in range(LONGEST):
        found[games + 1] = (1 - chance) * found[games] + chance * np.roll(found[games], 1)
    return found


@cache
def _all_below(players: int) -> NDArray[np.float64]:
    """By games and limit: the chance that equal players who share them all stay below the limit."""
    if players == 1:
        return np.less.outer(_COUNTS, _COUNTS).astype(float)
    own, others = _binomial(1 / players), _all_below(players - 1)
    found = np.zeros_like(own)
    for wins in range(LONGEST):
        found[wins:, wins + 1 :] += own[wins:, wins, None] * others[: len(own) - wins, wins + 1 :]
    return found


def games_to_come_first(share: float, players: int, surely: float) -> int | None:
    """The fewest in which whoever wins `share` of the games has more wins than each of the others,
    who are equals, with the chance `surely`. None if `LONGEST` are not enough."""
    lost = np.subtract.outer(_COUNTS, _COUNTS).clip(0)
    chances = (_binomial(share) * _all_below(players - 1)[lost, _COUNTS]).sum(axis=1)
    return next(map(int, np.flatnonzero(chances >= surely)), None)
