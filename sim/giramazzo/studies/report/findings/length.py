"""Do games finish, in the time on the box, and in like times for each number of players?"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.settings import Rules
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.paced import at_exact_pace
from giramazzo.studies.common.effects import UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.common.verdicts import is_final
from giramazzo.studies.report.box_time import MOSTLY_INSIDE, rounds_inside, share_of_games
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading, targets_times
from giramazzo.studies.report.findings.finding import (
    GRAVE,
    HEALTHY,
    MINOR,
    SERIOUS,
    Finding,
    Range,
    credible,
    holding,
    judging,
    ranges_across,
)
from giramazzo.studies.report.findings.needs import Need, earns_rewards, has_new_points, meets
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed, player_counts

_MINUTES_THAT_MATTER, _SHARE_THAT_MATTERS = 1, 0.05
# The two sides of the box's time.
SHORT, LONG = -1, 1
# The subject of a range that is the share of the games inside the box's time.
IN_BOX = "in_box"
# Lengths are unlike when the longest is this many times the shortest.
UNLIKE = 4 / 3
MINUTES = ("minutes",)


class Timed(NamedTuple):
    """The evidence on the box's time."""

    box: BoxMinutes
    judges: Sequence[Surveyed]


def minutes_between(matchup: Surveyed, minutes: Estimate | None = None) -> tuple[float, float]:
    """The least and the most that the average length could be."""
    _mean, low, high = minutes or matchup.estimate(*MINUTES)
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


def is_off_on_average(matchup: Surveyed, box: BoxMinutes, side: int) -> bool:
    low, high = minutes_between(matchup)
    if side == LONG:
        return low > box.longest + _MINUTES_THAT_MATTER
    return high < box.shortest - _MINUTES_THAT_MATTER


def _leaning(matchup: Surveyed, box: BoxMinutes) -> int:
    """The side of the average game if that is off the box, or else of most games that are."""
    below, _inside, above = share_of_games(matchup, box)
    by_share = LONG if (above.mean or 0) >= (below.mean or 0) else SHORT
    return -by_share if is_off_on_average(matchup, box, -by_share) else by_share


def is_off(matchup: Surveyed, box: BoxMinutes, side: int) -> bool:
    """On average, or in too many games."""
    most_inside = share_of_games(matchup, box).inside.high or 0
    too_few = most_inside < MOSTLY_INSIDE and _leaning(matchup, box) == side
    return too_few or is_off_on_average(matchup, box, side)


def _aim(judge: Surveyed, box: BoxMinutes) -> Aim:
    """The averages at which games as varied as these would mostly be inside the box's time."""
    minutes = judge.mean(*MINUTES)
    if not (minutes and meets(judge, [Need.ROUNDS])):
        return Aim(judge, MINUTES, *box)
    tail, fitting = (1 - MOSTLY_INSIDE) / 2, rounds_inside(judge.scenario, box)
    low, high = (
        min(max(minutes * end / judge.scorings.rounds.quantile(share), box.shortest), box.longest)
        for end, share in zip(fitting, (tail, 1 - tail), strict=True)
    )
    return Aim(judge, MINUTES, *sorted([low, high]))


def _off_the_box(survey: Survey, side: int) -> Finding | None:
    box, rules = survey.plan.box, survey.plan.rules
    if not (holds := holding(survey, lambda each: is_off(each, box, side))):
        return None
    judges, wanted = judging(survey, holds), sum(box) / 2
    changes = [
        *_last_round_moved(judges, wanted),
        *_retargeted(survey, judges, wanted),
        other_reading(rules, "supply_end"),
        moved(rules, "play.laps", -side),
    ]
    severity = MINOR + 0.5
    if any(is_off_on_average(each, box, side) for each in judges):
        far = any(not box.shortest / 2 < m.mean(*MINUTES) < box.longest * 2 for m in judges)
        severity = GRAVE if far and credible(holds) else SERIOUS
    cure = Cure([_aim(each, box) for each in judges], changes, _MINUTES_THAT_MATTER)
    return Finding(severity, holds, Timed(box, judges), cure)


def too_short(survey: Survey) -> Finding | None:
    return _off_the_box(survey, SHORT)


def too_long(survey: Survey) -> Finding | None:
    return _off_the_box(survey, LONG)


def length_depends(side: int, survey: Survey) -> list[Range]:
    """The average lies across the box's own figure or the minute of grace beyond it, or else the
    share of the games inside lies across its limit."""
    box, found = survey.plan.box, []
    promised = box.longest if side == LONG else box.shortest
    limits = promised, promised + side * _MINUTES_THAT_MATTER
    for each in survey.panels:
        if is_off(each, box, SHORT) or is_off(each, box, LONG):
            continue
        inside, minutes = share_of_games(each, box).inside, each.estimate(*MINUTES)
        if any(hangs_on(minutes, limit, _MINUTES_THAT_MATTER) for limit in limits):
            found.append(Range(each, minutes))
        elif _leaning(each, box) == side and hangs_on(inside, MOSTLY_INSIDE, _SHARE_THAT_MATTERS):
            found.append(Range(each, inside, IN_BOX))
    return found


def fits(matchup: Surveyed, box: BoxMinutes) -> bool:
    low, high = minutes_between(matchup)
    mostly = (share_of_games(matchup, box).inside.low or 0) >= MOSTLY_INSIDE
    return mostly and low >= box.shortest and high <= box.longest


def fits_the_box(survey: Survey) -> Finding | None:
    box = survey.plan.box
    holds = holding(survey, lambda each: fits(each, box), all)
    return Finding(HEALTHY, holds, Timed(box, judging(survey, holds))) if holds else None


def _in_pairs(matchups: Sequence[Surveyed]) -> Iterator[tuple[float, float, float, float]]:
    """The least and the most minutes of one, and then of another. Of a measured pace's error, only
    what the two do not share counts."""
    for pair in itertools.permutations(matchups, 2):
        one, other = (minutes_between(x, at_exact_pace(x.estimate(*MINUTES))) for x in pair)
        turns = (each.scenario.turns_a_round for each in pair)
        by = math.exp(pair[0].scenario.pace.doubt_between(*turns))
        yield one[0] / by, one[1] * by, *other


def are_unlike(matchups: Sequence[Surveyed]) -> bool:
    return any(low > UNLIKE * high for low, _high, _low, high in _in_pairs(matchups))


def unlike_lengths(survey: Survey) -> Finding | None:
    if not are_unlike(witnesses := survey.witnesses):
        return None
    line_ups = [[m for m in survey.matchups if m.name == name] for name in survey.line_ups]
    holds = [each for own in line_ups if are_unlike(own) for each in own]
    ranked = sorted(each.mean(*MINUTES) for each in witnesses)
    shortest, longest = survey.plan.box
    middle = max(min(max(ranked[len(ranked) // 2], shortest + 1), longest - 1), longest / 10)
    aims = [Aim(each, MINUTES, middle / UNLIKE**0.5, middle * UNLIKE**0.5) for each in witnesses]
    changes = [*_last_round_moved(witnesses, middle), *_retargeted(survey, witnesses, middle)]
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER)
    return Finding(MINOR, holds, survey.all_judges, cure)


def likeness_depends(survey: Survey) -> list[Range]:
    found = [Range(each, each.estimate(*MINUTES)) for each in survey.panels]
    if len(found) < 2 or not all(is_final(each.estimate, _MINUTES_THAT_MATTER) for each in found):
        return []
    might = any(high > UNLIKE * low for _low, high, low, _high in _in_pairs(survey.panels))
    return found if might and not are_unlike(survey.panels) else []
