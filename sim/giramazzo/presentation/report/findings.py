"""The report's tests. Each looks at the games, and gives a finding or nothing."""

from collections.abc import Callable, Sequence

from giramazzo.presentation.language import _, number
from giramazzo.presentation.page import Finding
from giramazzo.presentation.phrases import by_players, players_name, share
from giramazzo.presentation.report.length import (
    LONGEST_MINUTES,
    SHORTEST_MINUTES,
    length_sentence,
    stalls,
)
from giramazzo.presentation.report.seats import dissent, seat_sentence
from giramazzo.presentation.report.tiers import RARE, rare_tiers, tiers_named, unreached_tiers
from giramazzo.studies.survey import Survey, Surveyed
from giramazzo.studies.verdicts import FEWEST_GAMES, Verdict

# Is given the matchups of one number of players, the witness first. Says what it found.
Test = Callable[[Sequence[Surveyed]], str | None]
_MINUTES_THAT_MATTER = 1


def _unfinished_games(matchups: Sequence[Surveyed]) -> str | None:
    worst = max(matchups, key=lambda each: each.mean("endings", "unfinished"))
    if not stalls(worst):
        return None
    return _("After round {rounds}, {share} of the games of {name} were still going.").format(
        rounds=number(worst.version.settings.play.max_rounds),
        share=share(worst.mean("endings", "unfinished")),
        name=worst.name,
    )


def _seat_favoured(matchups: Sequence[Surveyed]) -> str | None:
    return seat_sentence(matchups[0]) if matchups[0].seat_verdict is Verdict.MATTERS else None


def _minutes(witness: Surveyed) -> tuple[float, float]:
    """The least and the most that the average length could be."""
    _mean, low, high = witness.estimate("minutes")
    if witness.measured.games < FEWEST_GAMES or low is None or high is None:
        return 0, float("inf")
    return low, float("inf") if stalls(witness) else high


def _too_short(matchups: Sequence[Surveyed]) -> str | None:
    short = _minutes(matchups[0])[1] < SHORTEST_MINUTES - _MINUTES_THAT_MATTER
    return length_sentence(matchups[0]) if short else None


def _too_long(matchups: Sequence[Surveyed]) -> str | None:
    long = _minutes(matchups[0])[0] > LONGEST_MINUTES + _MINUTES_THAT_MATTER
    return length_sentence(matchups[0]) if long else None


def _tier_never_reached(matchups: Sequence[Surveyed]) -> str | None:
    never = unreached_tiers(matchups)
    return tiers_named(matchups[0], never) if never else None


def _tier_rarely_reached(matchups: Sequence[Surveyed]) -> str | None:
    rare = [tier for tier in rare_tiers(matchups) if tier not in unreached_tiers(matchups)]
    return tiers_named(matchups[0], rare) if rare else None


def _tests() -> list[tuple[str, Test, str, str]]:
    """Worst first: an id, its test, the section that shows it, and its headline."""
    short = _("At the assumed pace, {witness} takes less than the box's {shortest} minutes.")
    long = _("At the assumed pace, {witness} takes more than the box's {longest} minutes.")
    rare = _("These players reach some tiers in under {rare} of the games.")
    return [
        ("unfinished_games", _unfinished_games, "length", _("Some games do not finish.")),
        ("seat_favoured", _seat_favoured, "seats", _("A seat is favoured when {witness} plays.")),
        ("too_short", _too_short, "length", short),
        ("too_long", _too_long, "length", long),
        (
            "tier_never_reached",
            _tier_never_reached,
            "tiers",
            _("These players never reach some tiers."),
        ),
        ("tier_rarely_reached", _tier_rarely_reached, "tiers", rare),
    ]


def findings_of(survey: Survey) -> list[Finding]:
    fields = {
        "witness": survey.plan.line_ups[0],
        "shortest": SHORTEST_MINUTES,
        "longest": LONGEST_MINUTES,
        "rare": share(RARE),
    }
    findings = []
    for name, test, section, headline in _tests():
        found = {n: said for n, each in survey.by_players().items() if (said := test(each))}
        if found:
            details = by_players(found) + (dissent(survey) if test is _seat_favoured else [])
            findings.append(Finding(name, list(found), headline.format(**fields), details, section))
    return findings


def _all_finish(matchups: Sequence[Surveyed]) -> bool:
    return all((each.estimate("endings", "unfinished").high or 0) < RARE for each in matchups)


def _seats_even(matchups: Sequence[Surveyed]) -> bool:
    return all(each.seat_verdict is Verdict.TOO_SMALL for each in matchups)


def _fits_the_box(matchups: Sequence[Surveyed]) -> bool:
    low, high = _minutes(matchups[0])
    return low >= SHORTEST_MINUTES and high <= LONGEST_MINUTES


def healthy_of(survey: Survey) -> list[str]:
    tests = {
        _all_finish: _("With {players}, all or nearly all games finish."),
        _seats_even: _("With {players}, the seats are close to even for every line-up."),
        _fits_the_box: _("With {players}, an average game of {witness} fits the time on the box."),
    }
    return [
        sentence.format(players=players_name(counts), witness=survey.plan.line_ups[0])
        for test, sentence in tests.items()
        if (counts := [players for players, each in survey.by_players().items() if test(each)])
    ]
