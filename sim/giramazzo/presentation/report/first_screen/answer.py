"""Is the game balanced? In one sentence."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.text.names import listed, lower_first, players_name
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.report.findings.finding import SERIOUS, Finding, credible
from giramazzo.studies.report.findings.needs import Need
from giramazzo.studies.report.scorecard import Cell, Standing
from giramazzo.studies.report.survey import Survey
from giramazzo.studies.train.judges import knows
from giramazzo.translation import _, ngettext, number, pgettext

# The rules do without the thing, so nothing is left to know about it.
_ABSENT = (Need.TIERS, Need.EVENT_CARDS)
_MOST_NAMED = 3


class Answer(NamedTuple):
    answer: Literal["yes", "mostly", "no", "unknown"]
    text: str


def rows_named(cells: Iterable[Cell]) -> str:
    """For the middle of a sentence."""
    names = {
        "seats": pgettext("a row", "the seats"),
        "length": pgettext("a row", "the length"),
        "skill": pgettext("a row", "skill"),
        "comebacks": pgettext("a row", "the comebacks"),
        "actions": pgettext("a row", "the actions"),
        "cards": pgettext("a row", "the cards"),
        "events": pgettext("a row", "the events"),
        "thresholds": pgettext("a row", "the thresholds"),
        "box": pgettext("a row", "the box"),
    }
    named = list(dict.fromkeys(names[each.row] for each in cells))
    if len(named) > _MOST_NAMED + 1:
        named[_MOST_NAMED:] = [_("more")]
    return listed(named)


def doubt_on_the_players(survey: Survey) -> list[str]:
    if any(
        level_of(each) in (Level.GOOD, Level.CARELESS, Level.UNTAUGHT)
        and not (each.cast.ready.learnt or knows(each.scenario))
        for each in survey.witnesses
    ):
        return [_("the players had not learnt these rules")]
    return [] if credible(survey.witnesses) else [_("no good player judged it")]


def _with_faults(survey: Survey, faults: Sequence[Finding]) -> Answer:
    headline = wording_of(faults[0]).headline.removesuffix(".")
    worst = lower_first(headline)
    if faults[0].players != survey.plan.player_counts:
        words = _("with {players}, {fault}")
        worst = words.format(players=players_name(faults[0].players), fault=worst)
    if more := len(faults) - 1:
        worst = ngettext(
            "{fault}, and there is {count} more fault",
            "{fault}, and there are {count} more faults",
            more,
        ).format(fault=worst, count=number(more))
    if faults[0].severity >= SERIOUS:
        return Answer("no", _("No: {fault}").format(fault=worst))
    return Answer("mostly", _("Mostly, but {fault}").format(fault=worst))


def _without_faults(survey: Survey, asked: Sequence[Cell]) -> Answer:
    open_ = [each for each in asked if each.standing is not Standing.FINE]
    if 2 * len(open_) > len(asked) or not credible(survey.witnesses):
        return Answer("unknown", _("It cannot be told: no fault was found, but too much is open"))
    if doubtful := [each for each in open_ if each.standing is not Standing.NOT_JUDGED]:
        words = _("Yes: no fault was found, though some doubt remains about {topics}")
        return Answer("yes", words.format(topics=rows_named(doubtful)))
    return Answer("yes", _("Yes: no fault was found"))


def answer_of(survey: Survey, findings: Sequence[Finding], cells: Sequence[Cell]) -> Answer:
    """No for a fault that a player would notice, and mostly for lesser ones."""
    asked = [each for each in cells if each.lacks not in _ABSENT]
    faults = [each for each in findings if each.is_fault]
    answer, text = _with_faults(survey, faults) if faults else _without_faults(survey, asked)
    limits = doubt_on_the_players(survey)
    if unjudged := [each for each in asked if each.standing is Standing.NOT_JUDGED and each.lacks]:
        words = _("not judged: {topics}").format(topics=rows_named(unjudged))
        limits.append(
            _("most things cannot be judged") if 2 * len(unjudged) > len(asked) else words
        )
    return Answer(answer, f"{text} ({'; '.join(limits)})." if limits else f"{text}.")
