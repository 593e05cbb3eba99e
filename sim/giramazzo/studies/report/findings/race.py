"""Does the leader run away?"""

from collections.abc import Sequence

from giramazzo.settings import Rules
from giramazzo.stats.panel import linear
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading
from giramazzo.studies.report.findings.finding import (
    MINOR,
    SERIOUS,
    Finding,
    Range,
    healthy_where,
    holding,
    judging,
)
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed

COMEBACKS = ("comebacks",)
# How far the half-time leader's chance has come, from a fair share (0) to certainty (1).
RUNS_AWAY, COUNTS_LITTLE = 0.7, 0.1
_ENOUGH = 0.03


def _comebacks(players: int, decided: float) -> float:
    """The share of comebacks in a game that is this much decided at half time."""
    return (1 - decided) * (1 - 1 / players)


def _between(matchup: Surveyed, least: float, most: float) -> bool:
    """Whether the game is surely between this much and that much decided at half time."""
    _mean, low, high = matchup.estimate(*COMEBACKS)
    if low is None or high is None or matchup.finished < FEWEST_GAMES:
        return False
    return _comebacks(matchup.players, most) <= low and high <= _comebacks(matchup.players, least)


def runs_away(matchup: Surveyed) -> bool:
    return _between(matchup, RUNS_AWAY, 1)


def can_be_caught(matchup: Surveyed) -> bool:
    return _between(matchup, -1, RUNS_AWAY)


def _cure(rules: Rules, aims: Sequence[Aim], way: int) -> Cure:
    """`way` is 1 to hold the leader back, and -1 to help it."""
    changes = [
        moved(rules, "scoring.points.pay_gold", way),
        moved(rules, "scoring.points.at", -5 * way),
        other_reading(rules, "penalty_tiers"),
        other_reading(rules, "reward_tiers"),
        moved(rules, "play.pass_every", 1),
        Change("pass_after_every_round", {"play.pass_every": 1}),
    ]
    return Cure(aims, changes, _ENOUGH)


def runaway_leader(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, runs_away)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, COMEBACKS, low=_comebacks(each.players, RUNS_AWAY)) for each in judges]
    return Finding(SERIOUS, holds, judges, _cure(survey.plan.rules, aims, 1))


def lead_counts_little(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, lambda each: _between(each, -1, COUNTS_LITTLE), all)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, COMEBACKS, high=_comebacks(each.players, COUNTS_LITTLE)) for each in judges]
    return Finding(MINOR, holds, judges, _cure(survey.plan.rules, aims, -1))


def race_open(survey: Survey) -> Finding | None:
    return healthy_where(survey, lambda each: _between(each, COUNTS_LITTLE, RUNS_AWAY))


def lead_depends(decided: float, survey: Survey) -> list[Range]:
    """The figure is the half-time leader's wins."""
    return [
        Range(each, linear(found, -1, 1))
        for each in survey.panels
        if hangs_on(found := each.estimate(*COMEBACKS), _comebacks(each.players, decided), _ENOUGH)
    ]
