"""Does the leader run away?"""

from collections.abc import Sequence

from giramazzo.settings import Rules
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading
from giramazzo.studies.report.findings.finding import (
    MINOR,
    SERIOUS,
    Finding,
    healthy_where,
    holding,
    judging,
)
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed

COMEBACKS = ("comebacks",)
# How far the half-time leader's chance has come, from a fair share (0) to certainty (1).
RUNS_AWAY, _COUNTS_LITTLE = 0.7, 0.1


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
    return Cure(aims, changes, 0.03)


def runaway_leader(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, runs_away)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, COMEBACKS, low=_comebacks(each.players, RUNS_AWAY)) for each in judges]
    return Finding(SERIOUS, holds, judges, _cure(survey.plan.rules, aims, 1))


def lead_counts_little(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, lambda each: _between(each, -1, _COUNTS_LITTLE), all)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, COMEBACKS, high=_comebacks(each.players, _COUNTS_LITTLE)) for each in judges]
    return Finding(MINOR, holds, judges, _cure(survey.plan.rules, aims, -1))


def race_open(survey: Survey) -> Finding | None:
    return healthy_where(survey, lambda each: _between(each, _COUNTS_LITTLE, RUNS_AWAY))
