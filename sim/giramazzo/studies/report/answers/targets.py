"""Does each target suit its number of players? It follows the findings on the length."""

from enum import Enum
from typing import NamedTuple

from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.report.box_time import BoxShares, share_of_games
from giramazzo.studies.report.findings.needs import NEEDS, unmet
from giramazzo.studies.report.findings.registry import depending, find
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.survey import Survey

# A target is out of reach when it ends less than this share of the games.
MOSTLY_REACHED = 0.5


class Fit(Enum):
    SUITS = "suits"
    TOO_HIGH = "too_high"
    TOO_LOW = "too_low"
    # Something else ends most games.
    OUT_OF_REACH = "out_of_reach"
    DEPENDS = "depends"
    TOO_CLOSE = "too_close"
    NOT_JUDGED = "not_judged"


class TargetFit(NamedTuple):
    """With the witness's figures."""

    players: int
    target: int
    fit: Fit
    in_box: BoxShares
    # The share of the games that the target ends.
    reached: Estimate


def _fit(survey: Survey, reached: Estimate) -> Fit:
    """For a survey of one number of players."""
    if unmet(survey, NEEDS["too_long"]):
        return Fit.NOT_JUDGED
    if (reached.high or 0) < MOSTLY_REACHED:
        return Fit.OUT_OF_REACH
    if find("too_long", survey):
        return Fit.TOO_HIGH
    if unmet(survey, NEEDS["fits_the_box"]):
        return Fit.NOT_JUDGED
    if find("too_short", survey):
        return Fit.TOO_LOW
    if find("fits_the_box", survey) and (reached.low or 0) >= MOSTLY_REACHED:
        return Fit.SUITS
    is_open = depending("too_long", survey) or depending("too_short", survey)
    return Fit.DEPENDS if is_open or hangs_on(reached, MOSTLY_REACHED, 0.05) else Fit.TOO_CLOSE


def target_fits(survey: Survey) -> list[TargetFit]:
    found, plan = [], survey.plan
    for each in survey.witnesses:
        alone = survey.without(set(plan.player_counts) - {each.players})
        target = plan.rules[f"target.{PLAYER_TABLES[each.players]}"]
        reached, in_box = each.estimate("endings", "target"), share_of_games(each, plan.box)
        found.append(TargetFit(each.players, target, _fit(alone, reached), in_box, reached))
    return found
