"""Tallies and distributions of a panel whose judges each watched deals of their own."""

from collections.abc import Callable, Sequence

from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import on_separate_deals, pool, pool_figure, prior_of
from giramazzo.stats.tallies import Tally


def _pooled(judges: Sequence[Estimate], is_share: bool) -> Estimate:
    return on_separate_deals(pool_figure(judges, is_share))


class _PooledTally(Tally):
    def __init__(self, judges: Sequence[Tally]) -> None:
        super().__init__()
        self._judges = judges

    def games(self, *figure: str | int) -> int:
        """0 unless every judge's games inform it, since only then is there an estimate."""
        own = [each.games(*figure) for each in self._judges]
        return sum(own) if all(own) else 0

    def share(self, *figure: str | int) -> Estimate:
        return _pooled([each.share(*figure) for each in self._judges], True)

    def amount(self, *figure: str | int) -> Estimate:
        return _pooled([each.amount(*figure) for each in self._judges], False)

    def signed(self, *figure: str | int) -> Estimate:
        own = [each.signed(*figure) for each in self._judges]
        return on_separate_deals(pool(own, prior_of(own, False)))


class _PooledDistribution(Distribution):
    """Its counts and quantiles are those of all the judges' games together."""

    def __init__(self, judges: Sequence[Distribution]) -> None:
        super().__init__()
        self._judges = judges
        for each in judges:
            self.add(each)

    def _by_value(
        self, values: list[int], shares: Callable[[Distribution, list[int]], dict[int, Estimate]]
    ) -> dict[int, Estimate]:
        own = [shares(each, values) for each in self._judges if each.games]
        return {value: _pooled([each[value] for each in own], True) for value in values if own}

    def exactly(self, values: list[int] | None = None) -> dict[int, Estimate]:
        return self._by_value(values or sorted(self.counts), Distribution.exactly)

    def at_least(self, values: list[int]) -> dict[int, Estimate]:
        return self._by_value(values, Distribution.at_least)

    def between(self, low: float, high: float) -> Estimate:
        return _pooled([each.between(low, high) for each in self._judges], True)

    def mean(self) -> Estimate:
        return _pooled([each.mean() for each in self._judges], False)


def pooled_tally(judges: Sequence[Tally]) -> Tally:
    """One judge is no panel, and keeps its own."""
    return _PooledTally(judges) if len(judges) > 1 else judges[0]


def pooled_distribution(judges: Sequence[Distribution]) -> Distribution:
    return _PooledDistribution(judges) if len(judges) > 1 else judges[0]
