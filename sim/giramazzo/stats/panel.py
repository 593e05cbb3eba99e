"""Pooling the estimates of independently trained judges into one.

The result is a 95% prediction interval for the figure of one more such judge:

    mean ± sqrt((t s)² (1 + 1/k) + luck²)

`mean` is that of the k judges, and `luck` is the half-width of one judge's own interval. The judges
meet the same deals, so their luck is not taken to average out. s² is the variance between
trainings. Four judges say little about it, so it is shrunk towards a prior, and t has the degrees
of freedom of both: the moderated t of Smyth (2004).
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, variance

from giramazzo.stats.intervals import Estimate, quantile, z_score

# The prior standard deviation between trainings: of an amount, as a part of its value, and of a
# share near a half. `benchmarks/trust.py` checks the intervals that follow from them.
AMOUNT_PRIOR, SHARE_PRIOR = 0.018, 0.01
# The prior counts as much as this many more judges.
PRIOR_FREEDOM = 4
# With the same players on both sides: this part of the usual prior, and this part of the effect.
_OF_USUAL, _OF_EFFECT = 0.25, 0.1
# Where luck is at most this part of a half-width, endless games would narrow it by under a tenth.
_LITTLE_LUCK = 0.4


class Pooled(Estimate):
    """An estimate that remembers what it was pooled from."""

    judges: Sequence[Estimate] = ()
    prior: float = 0.0
    # The interval if all trainings played alike.
    luck: Estimate = Estimate()

    @property
    def is_narrowest(self) -> bool:
        """Whether more games would leave the interval much as it is."""
        return reach(self.luck) <= _LITTLE_LUCK * reach(self)


def _sides(estimate: Estimate) -> tuple[float, float]:
    mean, low, high = (each or 0.0 for each in estimate)
    return mean - low, high - mean


def reach(estimate: Estimate) -> float:
    """The longer side of its interval."""
    return max(_sides(estimate))


def most_of(estimate: Estimate) -> float:
    """Its mean, or the largest of its judges' means. 0 where no game informs it."""
    own = estimate.judges if isinstance(estimate, Pooled) else ()
    return max(each.mean or 0.0 for each in own or [estimate])


def _remembering(
    whole: Iterable[float], luck: Iterable[float], judges: Sequence[Estimate], prior: float
) -> Pooled:
    found = Pooled(*whole)
    found.judges, found.prior, found.luck = tuple(judges), prior, Estimate(*luck)
    return found


def _mean(estimates: Sequence[Estimate]) -> float:
    return fmean(each.mean or 0.0 for each in estimates)


def prior_of(estimates: Sequence[Estimate], is_share: bool) -> float:
    """How far trainings usually differ in a figure of this kind and size."""
    value = abs(_mean(estimates))
    if is_share:
        return SHARE_PRIOR * math.sqrt(max(4 * value * (1 - value), 0.0))
    return AMOUNT_PRIOR * value


def prior_with_same_players(usual: float, effect: float) -> float:
    """The usual prior of a difference is for two sides that were trained apart. Here a training's
    own habits are on both sides and mostly cancel."""
    return min(usual, math.hypot(_OF_USUAL * usual, _OF_EFFECT * effect))


def _prior_between(sides: Iterable[float], changes: Sequence[Estimate], learnt: bool) -> float:
    usual = math.hypot(*sides)
    return usual if learnt else prior_with_same_players(usual, _mean(changes))


def _between_trainings(means: Sequence[float], luck: float, prior: float) -> float:
    """Their part of the half-width. `luck` is the variance that the sample adds to each mean."""
    freedom = len(means) - 1
    if freedom and len(set(means)) == 1:
        return 0.0  # To the last digit: how people play does not enter into this figure.
    seen = max(variance(means) - luck, 0.0) if freedom else 0.0
    moderated = (PRIOR_FREEDOM * prior**2 + freedom * seen) / (PRIOR_FREEDOM + freedom)
    return quantile(PRIOR_FREEDOM + freedom) * math.sqrt(moderated * (1 + 1 / len(means)))


def pool(
    judges: Sequence[Estimate], prior: float, least: float = -math.inf, most: float = math.inf
) -> Estimate:
    """Empty if any judge's is, since the others are then no fair sample of the trainings."""
    means = [each.mean for each in judges if each.mean is not None]
    if len(means) < len(judges):
        return Estimate()
    mean = means[0] if len(set(means)) == 1 else fmean(means)
    below, above = (
        math.sqrt(fmean(each**2 for each in side))
        for side in zip(*map(_sides, judges), strict=True)
    )
    training = _between_trainings(means, ((below + above) / 2 / z_score()) ** 2, prior)

    def interval(more: float) -> tuple[float, float, float]:
        low, high = mean - math.hypot(below, more), mean + math.hypot(above, more)
        return mean, max(low, least), min(high, most)

    return _remembering(interval(training), interval(0.0), judges, prior)


def pool_figure(judges: Sequence[Estimate], is_share: bool) -> Estimate:
    """A share, or an amount that cannot be negative."""
    return pool(judges, prior_of(judges, is_share), 0.0, 1.0 if is_share else math.inf)


def pool_difference(
    judges: Sequence[Estimate],
    before: Sequence[Estimate],
    after: Sequence[Estimate],
    is_share: bool,
    learnt: bool = True,
) -> Estimate:
    """Each judge's paired difference, with the two figures that it lies between. Unless they
    `learnt`, the same players are on both sides."""
    prior = _prior_between((prior_of(each, is_share) for each in (before, after)), judges, learnt)
    return pool(judges, prior, *((-1.0, 1.0) if is_share else ()))


def derived(function: Callable[..., Estimate], first: Estimate, *others: Estimate) -> Estimate:
    """A function of estimates, in the unit of the first. Pooled ones go judge by judge."""
    every = (first, *others)
    judges = [each.judges for each in every if isinstance(each, Pooled)]
    if not isinstance(first, Pooled) or len(judges) < len(every):
        return function(*every)
    return pool([function(*own) for own in zip(*judges, strict=True)], first.prior)


def linear(
    estimate: Estimate, times: float = 1.0, plus: float = 0.0, least: float = -math.inf
) -> Estimate:
    """In another unit, or from another zero. A pooled one stays so, with the same interval."""

    def moved(own: Estimate) -> Estimate:
        mean, *ends = (max(each * times + plus, least) for each in own if each is not None)
        return Estimate(mean, *sorted(ends))

    if not isinstance(estimate, Pooled):
        return estimate if estimate.mean is None else moved(estimate)
    whole, luck = ([each or 0.0 for each in moved(own)] for own in (estimate, estimate.luck))
    return _remembering(whole, luck, list(map(moved, estimate.judges)), abs(times) * estimate.prior)


def on_separate_deals(estimate: Estimate) -> Estimate:
    """Pooled from k judges who each met other deals, whose luck does average out, by √k."""
    if not isinstance(estimate, Pooled):
        return estimate
    mean, sides, luck = estimate.mean or 0.0, _sides(estimate), _sides(estimate.luck)
    # One side may have been cut at 0 or 1.
    training = math.sqrt(max(0.0, *(a * a - b * b for a, b in zip(sides, luck, strict=True))))
    below, above = (each / math.sqrt(len(estimate.judges)) for each in luck)

    def interval(more: float) -> tuple[float, float, float]:
        down, up = min(math.hypot(below, more), sides[0]), min(math.hypot(above, more), sides[1])
        return mean, mean - down, mean + up

    return _remembering(interval(training), interval(0.0), estimate.judges, estimate.prior)


def _apart(shares: tuple[float, float], errors: tuple[float, float]) -> float:
    """The error of one seat's share less another's. What one wins the other loses (multinomial)."""
    a, b = shares
    opposed = min(math.sqrt(a * b / max((1 - a) * (1 - b), 1e-12)), 1.0)
    return math.sqrt(errors[0] ** 2 + errors[1] ** 2 + 2 * opposed * errors[0] * errors[1])


def _lead(one: Sequence[Estimate], other: Sequence[Estimate], pairs: int) -> Estimate:
    """One seat's over another's. Its luck is one of `pairs` simultaneous intervals."""
    wider, leads = z_score(pairs) / z_score(), []
    for a, b in zip(one, other, strict=True):
        shares = a.mean or 0.0, b.mean or 0.0
        lead, half = shares[0] - shares[1], wider * _apart(shares, (reach(a), reach(b)))
        leads.append(Estimate(lead, lead - half, lead + half))
    priors = prior_of(one, True), prior_of(other, True)
    return pool(leads, _apart((_mean(one), _mean(other)), priors), -1.0, 1.0)


def pool_seat_gap(gaps: Sequence[Estimate], seats: Sequence[Sequence[Estimate]]) -> Estimate:
    """`gaps` has each judge's own, and `seats` has for each seat each judge's win share.

    Every judge has some best seat, even in a fair game, so the mean of their gaps would be above 0.
    The pairs of seats are pooled instead: `low` is above 0 only if the same seat leads throughout.
    """
    if any(each.mean is None for each in gaps):
        return Estimate()
    pairs = math.comb(len(seats), 2)
    every = (_lead(one, other, pairs) for one, other in itertools.permutations(seats, 2))
    leads = [each for each in every if isinstance(each, Pooled)]

    def widest(estimates: Iterable[Estimate]) -> list[float]:
        return [max(0.0, *ends) for ends in zip(*estimates, strict=True)]

    prior = max(leads, key=lambda each: each.mean or 0.0).prior
    return _remembering(widest(leads), widest(each.luck for each in leads), gaps, prior)


def pool_gap_difference(
    judges: Sequence[Estimate], before: Estimate, after: Estimate, learnt: bool = True
) -> Estimate:
    """From each judge's own change of the seat gap, and the two pooled gaps.

    The mean is the difference of those two, which the judges' own changes need not average to. The
    interval is stretched to hold for either centre.
    """
    if not (isinstance(before, Pooled) and isinstance(after, Pooled)):
        return Estimate()
    own = pool(judges, _prior_between((before.prior, after.prior), judges, learnt))
    if not isinstance(own, Pooled):
        return own
    mean = (after.mean or 0.0) - (before.mean or 0.0)
    shift, (below, above), luck = mean - (own.mean or 0.0), _sides(own), _sides(own.luck)
    low, high = mean - below - max(shift, 0.0), mean + above - min(shift, 0.0)
    whole = mean, max(low, -1.0), min(high, 1.0)
    return _remembering(whole, (mean, mean - luck[0], mean + luck[1]), judges, own.prior)
