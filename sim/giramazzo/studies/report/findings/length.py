"""Do games finish, in the time on the box, and in like times for each number of players?"""

import itertools
import math
from collections.abc import Callable, Sequence

from giramazzo.settings import Rules
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.studies.common.effects import UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.verdicts import is_final
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading, targets_times
from giramazzo.studies.report.findings.finding import (
    GRAVE,
    HEALTHY,
    MINOR,
    SERIOUS,
    Finding,
    Range,
    credible,
    healthy_where,
    holding,
    judging,
    ranges_across,
)
from giramazzo.studies.report.findings.needs import Need, earns_rewards, has_new_points, meets
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed, player_counts

# What the game's box promises.
SHORTEST_MINUTES, LONGEST_MINUTES = 15, 30
_MINUTES_THAT_MATTER = 1
# Lengths are unlike when the longest is this many times the shortest.
_UNLIKE = 4 / 3
MINUTES = ("minutes",)


def minutes_between(matchup: Surveyed) -> tuple[float, float]:
    """The least and the most that the average length could be."""
    _mean, low, high = matchup.estimate(*MINUTES)
    if low is None or high is None:
        return 0, math.inf
    return low, math.inf if matchup.stalls else high


def race_for_points(matchups: Sequence[Surveyed]) -> bool:
    """Without rewards, a target low enough to end the game would only hide that nobody scores."""
    return any(earns_rewards(each) or has_new_points(each) for each in matchups)


def _always_stalls(matchup: Surveyed) -> bool:
    return all(each.stalls for each in matchup.heard)


def unfinished_games(survey: Survey) -> Finding | None:
    """Any line-up counts: a game has to end for beginners too. Of a panel, every judge must."""
    if not (holds := list(filter(_always_stalls, survey.matchups))):
        return None
    rules, counts = survey.plan.rules, player_counts(holds)
    changes = [other_reading(rules, "supply_end")]
    if race_for_points(holds):
        changes += [targets_times(rules, dict.fromkeys(counts, by)) for by in (0.75, 0.5, 0.25)]
    aims = [Aim(each, UNFINISHED, high=UNFINISHED_THAT_MATTERS) for each in holds]
    cure = Cure(aims, changes, UNFINISHED_THAT_MATTERS)
    return Finding(GRAVE if credible(holds) else SERIOUS, holds, holds, cure)


def stalling_depends(survey: Survey) -> list[Range]:
    limit = UNFINISHED_THAT_MATTERS
    found = ranges_across(survey, lambda each: each.estimate(*UNFINISHED), limit, limit)
    stalling = [each.players for each in survey.panels if _always_stalls(each)]
    return [each for each in found if each.matchup.players not in stalling]


def games_finish(survey: Survey) -> Finding | None:
    every = survey.matchups
    finish = all((each.estimate(*UNFINISHED).high or 0) < UNFINISHED_THAT_MATTERS for each in every)
    return Finding(HEALTHY, every, every) if finish else None


def _retargeted(survey: Survey, judges: Sequence[Surveyed], minutes: float) -> list[Change]:
    """Points come faster as a game goes on, so the target may have to move more than the time."""
    if not race_for_points(judges):
        return []
    if not all(meets(each, [Need.ROUNDS]) for each in judges):
        # Such games end at the first reward, so their length tells nothing of the pace of points.
        counts = player_counts(judges)
        return [targets_times(Rules(), dict.fromkeys(counts, by)) for by in (0.25, 0.5, 0.75)]
    ratios = {each.players: minutes / max(each.mean(*MINUTES), 0.1) for each in reversed(judges)}
    return [
        targets_times(survey.plan.rules, {n: ratios[n] ** power for n in sorted(ratios)})
        for power in (0.5, 1, 1.5, 2)
    ]


def last_round_share(matchup: Surveyed) -> float:
    return matchup.mean("endings", "last_round") if matchup.scenario.settings.play.last_round else 0


def _last_round_moved(judges: Sequence[Surveyed], minutes: float) -> list[Change]:
    """Where it ends games, to the round in which they would have taken so long."""
    if not (ended := [each for each in judges if last_round_share(each)]):
        return []
    rounds = {
        each.players: max(round(minutes * each.mean("rounds") / max(each.mean(*MINUTES), 0.1)), 1)
        for each in reversed(ended)
    }
    settings = {f"{PLAYER_TABLES[n]}.play.last_round": each for n, each in sorted(rounds.items())}
    return [Change("last_rounds", settings, {"rounds": dict(sorted(rounds.items()))})]


def _off_the_box(survey: Survey, test: Callable[[Surveyed], bool], wanted: float) -> Finding | None:
    if not (holds := holding(survey, test)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    changes = [
        *_last_round_moved(judges, wanted),
        *_retargeted(survey, judges, wanted),
        other_reading(rules, "supply_end"),
        moved(rules, "play.laps", 1 if wanted > judges[0].mean(*MINUTES) else -1),
    ]
    aims = [Aim(each, MINUTES, SHORTEST_MINUTES, LONGEST_MINUTES) for each in judges]
    far = any(not SHORTEST_MINUTES / 2 < m.mean(*MINUTES) < LONGEST_MINUTES * 2 for m in judges)
    severity = GRAVE if far and credible(holds) else SERIOUS
    return Finding(severity, holds, judges, Cure(aims, changes, _MINUTES_THAT_MATTER))


def too_short(survey: Survey) -> Finding | None:
    limit = SHORTEST_MINUTES - _MINUTES_THAT_MATTER
    return _off_the_box(survey, lambda each: minutes_between(each)[1] < limit, SHORTEST_MINUTES + 2)


def too_long(survey: Survey) -> Finding | None:
    limit = LONGEST_MINUTES + _MINUTES_THAT_MATTER
    return _off_the_box(survey, lambda each: minutes_between(each)[0] > limit, LONGEST_MINUTES - 3)


def length_depends(promised: int, survey: Survey) -> list[Range]:
    """Across the box's own figure, or across the minute of grace beyond it."""
    grace = _MINUTES_THAT_MATTER if promised == LONGEST_MINUTES else -_MINUTES_THAT_MATTER
    return [
        Range(each, found)
        for each in survey.panels
        for found in [each.estimate(*MINUTES)]
        if any(hangs_on(found, promised + by, _MINUTES_THAT_MATTER) for by in (0, grace))
    ]


def fits_the_box(survey: Survey) -> Finding | None:
    def fits(matchup: Surveyed) -> bool:
        low, high = minutes_between(matchup)
        return low >= SHORTEST_MINUTES and high <= LONGEST_MINUTES

    return healthy_where(survey, fits)


def are_unlike(matchups: Sequence[Surveyed]) -> bool:
    lows, highs = zip(*map(minutes_between, matchups), strict=True)
    return bool(max(lows) > _UNLIKE * min(highs))


def unlike_lengths(survey: Survey) -> Finding | None:
    if not are_unlike(witnesses := survey.witnesses):
        return None
    line_ups = [[m for m in survey.matchups if m.name == name] for name in survey.line_ups]
    holds = [each for own in line_ups if are_unlike(own) for each in own]
    ranked = sorted(each.mean(*MINUTES) for each in witnesses)
    middle = min(max(ranked[len(ranked) // 2], SHORTEST_MINUTES + 1), LONGEST_MINUTES - 1)
    aims = [Aim(each, MINUTES, middle / _UNLIKE**0.5, middle * _UNLIKE**0.5) for each in witnesses]
    changes = [*_last_round_moved(witnesses, middle), *_retargeted(survey, witnesses, middle)]
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER)
    return Finding(MINOR, holds, survey.all_judges, cure)


def likeness_depends(survey: Survey) -> list[Range]:
    found = [Range(each, each.estimate(*MINUTES)) for each in survey.panels]
    if len(found) < 2 or not all(is_final(each.estimate, _MINUTES_THAT_MATTER) for each in found):
        return []
    pairs = itertools.permutations(map(minutes_between, survey.panels), 2)
    might = any(high > _UNLIKE * low for (_low, high), (low, _high) in pairs)
    return found if might and not are_unlike(survey.panels) else []
