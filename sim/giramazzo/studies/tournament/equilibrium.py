"""A symmetric Nash equilibrium: a mix of policies from which no player gains by switching.

Tables are measured only as they are needed. The mix starts as one policy, and whichever gains most
against it joins those that may be mixed, until none gains (the double oracle method).
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from giramazzo.stats.intervals import Estimate, quantile
from giramazzo.studies.common.payoffs import Wins, over_par

# The wins of one policy at a table with these others, over all seatings.
Payoffs = Callable[[str, Sequence[str]], Wins]
Shares = Mapping[str, float]
Vector = NDArray[np.float64]

_SMALLEST_SHARE, _SOLVED, _STEPS, _STARTS = 0.005, 1e-6, 2000, 20


@dataclass(frozen=True)
class Mix:
    players: int
    # The largest first. They add up to 1.
    shares: Shares
    # Each policy's wins against opponents who draw from the mix, on fresh games.
    against: Mapping[str, Estimate]
    # The most that any policy wins over a fair share. Its interval allows for their number.
    exploitability: Estimate

    @property
    def best_reply(self) -> str:
        return max(self.against, key=lambda name: self.against[name].mean or 0)


def _opponents(shares: Shares, seats: int) -> Iterator[tuple[tuple[str, ...], float]]:
    """Each set of opponents, with the chance of meeting it."""
    for others in itertools.combinations_with_replacement(shares, seats):
        orders = math.factorial(seats) / math.prod(map(math.factorial, Counter(others).values()))
        yield others, orders * math.prod(shares[name] for name in others)


def _against(payoffs: Payoffs, one: str, shares: Shares, players: int) -> Estimate:
    """The errors of different tables add up as independent ones."""
    mean = below = above = 0.0
    for others, chance in _opponents(shares, players - 1):
        share, low, high = payoffs(one, others).share
        if share is None or low is None or high is None:
            share, low, high = 1 / players, 0.0, 1.0
        mean += chance * share
        below += (chance * (share - low)) ** 2
        above += (chance * (high - share)) ** 2
    return Estimate(mean, mean - math.sqrt(below), mean + math.sqrt(above))


def _solve(table: Vector) -> Vector:
    """`table[a, b, ...]` is what a wins among b and the rest."""
    from scipy.optimize import minimize

    count = len(table)

    def wins(shares: Vector) -> Vector:
        left = table
        while left.ndim > 1:
            left = left @ shares
        return left

    def polished(start: Vector) -> Vector:
        # The last unknown is a ceiling on every policy's wins, which is pressed down to par.
        limits = [
            {"type": "eq", "fun": lambda x: x[:-1].sum() - 1},
            {"type": "ineq", "fun": lambda x: x[-1] - wins(x[:-1])},
        ]
        first, bounds = np.append(start, wins(start).max()), [(0, 1)] * (count + 1)
        found = minimize(lambda x: x[-1], first, bounds=bounds, constraints=limits, tol=1e-10).x
        kept: Vector = np.maximum(found[:-1], 1e-12)
        return kept / float(kept.sum())

    # Multiplicative weights cycle round an equilibrium, so their time average is the start.
    shares, path = np.full(count, 1 / count), np.zeros(count)
    for _ in range(_STEPS):
        shares = shares * np.exp(0.2 * wins(shares))
        shares /= shares.sum()
        path += shares / _STEPS
    best = path
    for start in (path, *np.random.default_rng(0).dirichlet(np.ones(count), _STARTS)):
        best = min(polished(start), best, key=lambda each: wins(each).max())
        if wins(best).max() <= 1 / table.ndim + _SOLVED:
            break
    return best


def _among(payoffs: Payoffs, names: Sequence[str], players: int) -> Shares:
    table = np.zeros((len(names),) * players)
    for place in np.ndindex(table.shape):
        one, *others = (names[each] for each in place)
        share = payoffs(one, others).share.mean
        table[place] = 1 / players if share is None else share
    solved = sorted(zip(names, _solve(table).tolist(), strict=True), key=lambda each: -each[1])
    kept = {name: share for name, share in solved if share >= _SMALLEST_SHARE}
    return {name: share / sum(kept.values()) for name, share in kept.items()}


def _largest_gain(against: Mapping[str, Estimate], players: int, games: int) -> Estimate:
    wider = quantile(games, len(against)) / quantile(games)
    gains = [[each or 0.0 for each in over_par(wins, players)] for wins in against.values()]
    bounds = ((m, m - wider * (m - low), m + wider * (high - m)) for m, low, high in gains)
    return Estimate(*(max(0.0, *each) for each in zip(*bounds, strict=True)))


def double_oracle(
    names: Sequence[str], players: int, payoffs: Payoffs, fresh: Payoffs, games: int
) -> Mix:
    """Starts from the first of `names`. `fresh` has other games, to judge the mix that is found."""
    mixed = [names[0]]
    shares: Shares = {names[0]: 1.0}
    while True:
        outside = {n: _against(payoffs, n, shares, players) for n in names if n not in mixed}
        gainers = [name for name, wins in outside.items() if (wins.low or 0) > 1 / players]
        if not gainers:
            break
        mixed.append(max(gainers, key=lambda name: outside[name].mean or 0))
        shares = _among(payoffs, mixed, players)
    against = {name: _against(fresh, name, shares, players) for name in names}
    return Mix(players, shares, against, _largest_gain(against, players, games))
