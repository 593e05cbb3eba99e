"""The tests of a game's length: against the box, across the targets, and for stalls."""

import math
from collections.abc import Callable, Sequence

from giramazzo.presentation.report.changes import (
    for_each_count,
    moved,
    other_reading,
    targets_times,
)
from giramazzo.presentation.report.found import (
    GRAVE,
    HEALTHY,
    MINOR,
    SERIOUS,
    Found,
    holding,
    judging,
)
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.phrases import by_players, share, span, tenths
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed, by_count

# What the game's box promises.
SHORTEST_MINUTES, LONGEST_MINUTES = 15, 30
BOX = {"low": SHORTEST_MINUTES, "high": LONGEST_MINUTES}
_MINUTES_THAT_MATTER = 1
UNFINISHED_THAT_MATTERS = 0.01
# Lengths are unlike when the longest is this many times the shortest.
_UNLIKE = 4 / 3
MINUTES, _UNFINISHED = ("minutes",), ("endings", "unfinished")


def stalls(matchup: Surveyed) -> bool:
    return matchup.mean(*_UNFINISHED) >= UNFINISHED_THAT_MATTERS


def minutes_between(matchup: Surveyed) -> tuple[float, float]:
    """The least and the most that the average length could be."""
    _mean, low, high = matchup.estimate(*MINUTES)
    if matchup.measured.games < FEWEST_GAMES or low is None or high is None:
        return 0, math.inf
    return low, math.inf if stalls(matchup) else high


def average_sentence(judges: Sequence[Surveyed]) -> str:
    sentence = _("An average game lasts {rounds} rounds, about {minutes} minutes.")
    if any(map(stalls, judges)):
        sentence = _("The true length is not known, since games were cut short at the round limit.")
    return sentence.format(
        rounds=span((each.mean("rounds") for each in judges), tenths),
        minutes=span(each.mean(*MINUTES) for each in judges),
    )


def _stalled(matchups: Sequence[Surveyed]) -> str:
    return _("After round {rounds}, {share} of the games were still going.").format(
        rounds=span(each.scenario.settings.play.max_rounds for each in matchups),
        share=span((each.mean(*_UNFINISHED) for each in matchups), share),
    )


def unfinished_games(survey: Survey) -> Found | None:
    """Whoever plays: a game has to end for beginners too."""
    if not (holds := [each for each in survey.matchups if stalls(each)]):
        return None
    rules, counts = survey.plan.rules, sorted({each.players for each in holds})
    changes = [
        other_reading(rules, "supply_end"),
        *(targets_times(rules, dict.fromkeys(counts, factor)) for factor in (0.75, 0.5, 0.25)),
    ]
    aims = [Aim(each, _UNFINISHED, high=UNFINISHED_THAT_MATTERS) for each in holds]
    cure = Cure(aims, changes, UNFINISHED_THAT_MATTERS, _("Unfinished games"))
    severity = SERIOUS if all(map(is_weak, holds)) else GRAVE
    headline, details = _("Some games do not finish."), [_stalled(holds)]
    return Found("unfinished_games", severity, holds, headline, details, "length", "endings", cure)


def _retargeted(survey: Survey, judges: Sequence[Surveyed], minutes: float) -> list[Change]:
    """Points come faster as a game goes on, so the target may have to move more than the time."""
    ratios = {each.players: minutes / max(each.mean(*MINUTES), 0.1) for each in reversed(judges)}
    return [
        targets_times(survey.plan.rules, {n: ratios[n] ** power for n in sorted(ratios)})
        for power in (0.5, 1, 1.5, 2)
    ]


def _off_the_box(
    survey: Survey, name: str, headline: str, test: Callable[[Surveyed], bool], minutes: float
) -> Found | None:
    if not (holds := holding(survey, test)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    step = 1 if minutes > judges[0].mean(*MINUTES) else -1
    changes = [
        *_retargeted(survey, judges, minutes),
        other_reading(rules, "supply_end"),
        moved(rules, "play.laps", step, _("Set the turns for each player in a round to {value}.")),
    ]
    aims = [Aim(each, MINUTES, SHORTEST_MINUTES, LONGEST_MINUTES) for each in judges]
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER, _("Minutes of an average game"), False)
    details = [average_sentence(judges), _("The minutes rest on an assumed pace.")]
    far = any(not SHORTEST_MINUTES / 2 < m.mean(*MINUTES) < LONGEST_MINUTES * 2 for m in judges)
    severity = GRAVE if far and not all(map(is_weak, holds)) else SERIOUS
    return Found(name, severity, holds, headline.format(**BOX), details, "length", "length", cure)


def too_short(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        return minutes_between(matchup)[1] < SHORTEST_MINUTES - _MINUTES_THAT_MATTER

    headline = _("Games are shorter than the {low} minutes on the box.")
    return _off_the_box(survey, "too_short", headline, test, SHORTEST_MINUTES + 2)


def too_long(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        return minutes_between(matchup)[0] > LONGEST_MINUTES + _MINUTES_THAT_MATTER

    headline = _("Games are longer than the {high} minutes on the box.")
    return _off_the_box(survey, "too_long", headline, test, LONGEST_MINUTES - 3)


def fits_the_box(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        low, high = minutes_between(matchup)
        return low >= SHORTEST_MINUTES and high <= LONGEST_MINUTES

    if not (holds := holding(survey, test, all)):
        return None
    headline = _("Games fit the {low} to {high} minutes on the box.").format(**BOX)
    details = [average_sentence(judging(survey, holds))]
    return Found("fits_the_box", HEALTHY, holds, headline, details, "length", "length")


def games_finish(survey: Survey) -> Found | None:
    highs = (each.estimate(*_UNFINISHED).high or 0 for each in survey.matchups)
    if max(highs) >= UNFINISHED_THAT_MATTERS:
        return None
    headline, details = _("Games do not stall."), [stall_answer(survey)]
    return Found("games_finish", HEALTHY, survey.matchups, headline, details, "length", "endings")


def are_unlike(table: Sequence[Surveyed]) -> bool:
    lows, highs = zip(*map(minutes_between, table), strict=True)
    return bool(max(lows) > _UNLIKE * min(highs))


def lengths_sentence(survey: Survey) -> str:
    minutes = {
        players: span(each.mean(*MINUTES) for each in survey.judges(players))
        for players in survey.plan.player_counts
    }
    return _("The average minutes are {minutes}.").format(minutes=for_each_count(minutes))


def unlike_lengths(survey: Survey) -> Found | None:
    tables = [[m for m in survey.matchups if m.name == name] for name in survey.plan.line_ups]
    holds, judges = (
        [each for table in tables if are_unlike(table) for each in table],
        survey.witnesses,
    )
    if not are_unlike(judges):
        return None
    ranked = sorted(each.mean(*MINUTES) for each in judges)
    middle = min(max(ranked[len(ranked) // 2], SHORTEST_MINUTES + 1), LONGEST_MINUTES - 1)
    aims = [Aim(each, MINUTES, middle / _UNLIKE**0.5, middle * _UNLIKE**0.5) for each in judges]
    changes = _retargeted(survey, judges, middle)
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER, _("Minutes of an average game"), False)
    headline, details = _("The targets give games of unlike length."), [lengths_sentence(survey)]
    return Found("unlike_lengths", MINOR, holds, headline, details, "length", "length", cure)


def stall_answer(survey: Survey) -> str:
    if stalled := [each for each in survey.matchups if stalls(each)]:
        counts = by_count(stalled, lambda each: each)
        return " ".join(by_players({n: _stalled(each) for n, each in counts.items()}))
    cut = sum(each.measured.games - each.finished for each in survey.matchups)
    sentence = _("Of {games} games, the round limit stopped {cut}.")
    if not cut:
        sentence = _("Of {games} games, not one reached the round limit.")
    return sentence.format(games=number(survey.plan.games * len(survey.matchups)), cut=number(cut))
