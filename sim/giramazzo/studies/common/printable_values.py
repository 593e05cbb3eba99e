"""The values that a designer would print in place of one: round numbers, and even ladders."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

# From here on, a round number is a multiple of five.
_LARGE = 15
_STEPS = (1, 2, 3, 4, 5, 10, 15, 20, 25, 50)


def is_round(number: int) -> bool:
    return abs(number) <= _LARGE or number % 5 == 0


def has_even_steps(numbers: Sequence[int]) -> bool:
    return len({b - a for a, b in pairwise(numbers)}) < 2


def rounded(number: float) -> int:
    return round(number) if abs(number) <= _LARGE else 5 * round(number / 5)


def numbers_near(now: int, far: bool = False) -> list[int]:
    """A step or two each way, half and twice; with `far`, more in between."""
    step = 1 if abs(now) <= _LARGE else 5 if abs(now) <= 60 else 10 if abs(now) <= 150 else 25
    near = [now + step * by for by in (-1, 1, -2, 2, *(-3, 3) * far)]
    scaled = [now * by for by in (0.5, 2, *(0.25, 0.67, 1.5, 4) * far)]
    return [each for each in dict.fromkeys(map(rounded, [*near, *scaled])) if each != now]


def _even(first: int, step: int, tiers: int) -> tuple[int, ...]:
    return tuple(first + step * tier for tier in range(tiers))


def _ending_near(top: int, tiers: int, first: int, narrowest: int) -> list[tuple[int, ...]]:
    """Even ladders that end at `top` or just under: one of multiples, and one from near `first`."""
    if tiers == 1:
        return [(top if is_round(top) else top // 5 * 5,)]
    wide = [each for each in _STEPS if each >= narrowest]
    steps = [each for each in wide if each * tiers <= top]
    found = [_even(steps[-1], steps[-1], tiers)] if steps else []
    fitting = []
    for step in wide:
        start = top - step * (tiers - 1)
        fitting += [_even(start // 5 * 5 if step % 5 == 0 else start, step, tiers)]
    fitting = [each for each in fitting if each[0] > 0]
    return found + sorted(fitting, key=lambda each: abs(each[0] - first))[:2]


def thresholds_near(now: Sequence[int], reach: Sequence[int]) -> list[tuple[int, ...]]:
    """Lower, higher, and with the top tier where players do come: at each of `reach`."""
    first, tiers = now[0], len(now)
    usual = (now[-1] - first) / max(tiers - 1, 1)
    step = min(_STEPS, key=lambda each: abs(each - usual))
    by = 5 if step % 5 == 0 else 1
    found = [_even(first + by * n, step, tiers) for n in (-1, 1, -2, 2)]
    # Tiers that lie much closer together than his own would hardly be tiers.
    narrowest = min(step, 2 if step < 10 else 3)
    others = sorted((x for x in _STEPS if x >= narrowest), key=lambda x: abs(x - step))[1:3]
    found += [_even(first, each, tiers) for each in others]
    lower = (top for top in reach if top < now[-1])
    found += [each for top in lower for each in _ending_near(top, tiers, first, narrowest)]
    return [each for each in dict.fromkeys(found) if each[0] > 0 and each != tuple(now)]


def _payments(now: Sequence[int]) -> Iterator[tuple[int, ...]]:
    sign, tiers = -1 if sum(now) < 0 else 1, len(now)
    sizes = [abs(each) for each in now]
    least, step = min(sizes), max(round((max(sizes) - min(sizes)) / max(tiers - 1, 1)), 1)
    starts = [least + 1, least - 1, least + 2, least // 2, 2 * least]
    pairs = [(first, step) for first in starts] + [(least, step + 1), (least, step - 1)]
    pairs += [(least, step)] * (not has_even_steps(sizes)) + [(least, step // 2)]
    for first, by in pairs:
        if first > 0 and by > 0:
            yield tuple(sign * each for each in _even(rounded(first), rounded(by), tiers))


def payments_near(now: Sequence[int]) -> list[tuple[int, ...]]:
    """They rise evenly, and a tax stays a tax."""
    return (
        [each for each in dict.fromkeys(_payments(now)) if each != tuple(now)] if any(now) else []
    )
