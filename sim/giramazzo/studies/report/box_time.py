"""How many games last as long as the box promises."""

import math
from fractions import Fraction
from typing import NamedTuple

from giramazzo.runner.scenario import Scenario
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.paced import stretched
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.report.survey import Surveyed

# The box keeps its promise when this share of the games lies inside its time.
MOSTLY_INSIDE = 0.8
# A measured pace is tried at this many points on each side, out to the end of its interval.
_PACES = 20


class BoxShares(NamedTuple):
    """Shares of the games. One that takes just the box's own figure is inside."""

    below: Estimate
    inside: Estimate
    above: Estimate


def rounds_inside(scenario: Scenario, box: BoxMinutes) -> tuple[float, float]:
    """The fewest and the most rounds that fit. The first is the greater if no number does."""
    a_round = Fraction(scenario.figures["minutes",].above["rounds"])
    if not a_round:
        return math.inf if box.shortest else 0, math.inf
    # Rounded, since 30 minutes of 0.1 seconds a turn are not quite that in binary.
    fewest, most = (round(Fraction(end) / a_round, 9) for end in box)
    return math.ceil(fewest), math.floor(most)


def _shares(rounds: Distribution, fewest: float, most: float) -> BoxShares:
    ranges = (0, fewest - 1), (fewest, most), (most + 1, math.inf)
    return BoxShares(*(rounds.between(*each) for each in ranges))


def shares_in_box(rounds: Distribution, scenario: Scenario, box: BoxMinutes) -> BoxShares:
    """From the lengths of that scenario's games. Each interval holds for any pace in the pace's."""
    exact = _shares(rounds, *rounds_inside(scenario, box))
    if not (doubt := scenario.pace.doubt(scenario.turns_a_round)) or exact.inside.mean is None:
        return exact
    # A slower pace is a shorter box.
    factors = (math.exp(doubt * step / _PACES) for step in range(-_PACES, _PACES + 1))
    fitting = {rounds_inside(scenario, BoxMinutes(*(end * by for end in box))) for by in factors}
    others = zip(*(_shares(rounds, *each) for each in fitting), strict=True)
    return BoxShares(
        *(
            stretched(own, min(x.low or 0.0 for x in every), max(x.high or 0.0 for x in every))
            for own, every in zip(exact, others, strict=True)
        )
    )


def share_of_games(matchup: Surveyed, box: BoxMinutes) -> BoxShares:
    return shares_in_box(matchup.scorings.rounds, matchup.scenario, box)
