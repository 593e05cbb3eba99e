"""What curing found, in sentences."""

from collections.abc import Iterable, Iterator

from giramazzo.presentation.cure.gauge_words import (
    by_figure,
    goal_title,
    named_with_players,
    standing_text,
    values_text,
)
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.names import listed, lower_first, players_name, quoted
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.panel import panel_cautions
from giramazzo.presentation.text.phrases import left_out_caution
from giramazzo.presentation.tune.sentences import score_text
from giramazzo.settings.fields import OFF
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.goals import GoalStatus
from giramazzo.studies.cure.cures import Cure, CureResults
from giramazzo.studies.cure.reasons import Obstacle, Purpose
from giramazzo.studies.report.findings.finding import credible
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.translation import _, ngettext, number

_MOST_HARMS = 2


def cure_name(place: int) -> str:
    return _("Cure {place}").format(place=number(place)) if place else _("Your rules")


def _changes(cure: Cure) -> str:
    count = len(cure.purposes) or len(cure.own.version)
    return ngettext("{count} change", "{count} changes", count).format(count=number(count))


def headline(found: CureResults) -> str:
    best = found.cures[0]
    if not best.own.version:
        if not best.meets_goals:
            return _("No change that was tried does better than your rules.")
        if best.base.aims.are_typed:
            return _("The rules already meet the goals. No change is needed.")
        return _("The report finds no fault in these rules, so there is nothing to cure.")
    if not best.meets_goals:
        words = _("No cure that was found meets every goal. The best has {changes}.")
    elif best.base.aims.are_typed:
        words = _("Cure 1 meets the goals, with {changes}.")
    else:
        words = _("Cure 1 removes every fault that the report found, with {changes}.")
    return words.format(changes=_changes(best))


def _goals(found: CureResults, goals: Iterable[str]) -> str:
    titles = {goal_title(found, each): "=" in each for each in goals}
    return "; ".join(quoted([x]) if typed else lower_first(x) for x, typed in titles.items())


def goals_sentence(found: CureResults) -> str:
    base, aims = found.base, found.base.base.aims
    if not (goals := _goals(found, [*base.goals, *map(str, aims.figures)])):
        return ""
    if aims.are_typed:
        return _("The goals: {goals}.").format(goals=goals)
    return _("The goals, from the report: {goals}; and bring in no new fault.").format(goals=goals)


def title(place: int, cure: Cure) -> str:
    words = _("{cure}: {changes}") if place > 1 else _("{cure}, recommended: {changes}")
    return words.format(cure=cure_name(place), changes=_changes(cure))


def purpose_text(found: CureResults, purpose: Purpose) -> str:
    gone = [key.rpartition(".")[2] for key, value in purpose.changes if value == OFF]
    # Players who have learnt to do without an action cannot show what was wrong with it.
    if about := [each for each in found.base.own.faults if {*key_of(each)[1]} & {*gone}]:
        words = _("No smaller change that was tried met this goal: {goals}.")
        return words.format(goals=_goals(found, about))
    if purpose.harms is None:
        return _("The other changes cannot be played without it.")
    kept = {each.kept.key: each.kept for each in purpose.harms}
    seen = (x.left_out for x in purpose.harms if values_text([x.kept]) != values_text([x.left_out]))
    figures = by_figure(seen)[:_MOST_HARMS]
    if not figures:
        return _("Leaving it out did no clear harm, so try the cure without it too.")
    harms = [
        _("{figure} would be {without}, not {kept}").format(
            figure=named_with_players(found, own),
            without=values_text(own),
            kept=values_text([kept[each.key] for each in own]),
        )
        for own in figures
    ]
    return _("Its aim: {goals}. Without it, {harms}.").format(
        goals=_goals(found, (own[0].findings[0] for own in figures)),
        harms="; ".join(harms),
    )


def cured_sentence(found: CureResults, cure: Cure) -> str:
    if not cure.cures:
        return _("It removes none of the report's faults.") if cure.base.faults else ""
    return _("Done: {goals}.").format(goals=_goals(found, cure.cures))


def remaining(found: CureResults, cure: Cure) -> Iterator[str]:
    """In the words of the report on it."""
    for finding in (each for each in cure.own.findings if each.is_fault):
        said = " ".join([wording_of(finding).headline, *wording_of(finding).details])
        yield _("New: {fault}").format(fault=said) if finding.id in cure.new else said
    for name in (each for each in cure.remains if each not in cure.own.faults):
        words = _("“{goal}” can no longer be judged, which is no cure.")
        yield words.format(goal=goal_title(found, name))
    for score in cure.unmet_figures:
        yield _("“{goal}” is not clearly met with {players}: {value}.").format(
            goal=goal_title(found, str(score.goal)),
            players=players_name(score.players),
            value=score_text(score),
        )


def left_open(found: CureResults, cure: Cure) -> Iterator[str]:
    """What depends on how people play, and what other players make of it."""
    if sunk := [x for x in cure.off if not {*x.findings} & {*cure.unmet, *cure.own.faults}]:
        words = _("The report is not sure of a fault, but on average it leaves {figures}.")
        yield words.format(figures=standing_text(found, by_figure(sunk)))
    yield from (each.text for each in what_depends(cure.own.survey))
    for score in cure.own.scores(are_deciding=False):
        if score.outcome is GoalStatus.MISSED:
            goal = f"“{goal_title(found, str(score.goal))}” ({players_name(score.players)})"
            words = _("Careful: with {name} playing, it misses {goals}.")
            yield words.format(name=score.line_up, goals=goal)
    for each in cure.searched:
        yield _(
            "With {players}, in {games} games of the search player, the gap between the seats is "
            "{gap}, and a game takes {minutes} minutes."
        ).format(
            players=players_name(each.scenario.players),
            games=number(each.games),
            gap=estimate_text(each.estimates[SEAT_GAP], share=True, most_decimals=0),
            minutes=estimate_text(each.estimates["minutes",], most_decimals=1),
        )


def _what_it_takes(found: CureResults, obstacle: Obstacle) -> str:
    said = [changes_text(found.plan, obstacle.changes)] if obstacle.changes else []
    if obstacle.dropped:
        words = _("Do without this change of the cure: {changes}")
        said.append(words.format(changes=changes_text(found.plan, obstacle.dropped)))
    return " ".join(said)


def obstacle_text(found: CureResults, obstacle: Obstacle) -> str:
    words = {
        "conflict": _("“{goal}” conflicts with {other}. This would meet it: {changes}"),
        "kept": _("“{goal}” needs something that --keep protects. This would meet it: {changes}"),
        "lead": _("“{goal}” may be met by this, which has not been checked in full: {changes}"),
        "not_judged": _("“{goal}” cannot be judged in these games. The report says why."),
        "out_of_reach": _("“{goal}”: no change that was tried brings it within its limit."),
    }[obstacle.kind]
    against, off = (by_figure(each)[:_MOST_HARMS] for each in (obstacle.against, obstacle.off))
    others = dict.fromkeys(goal_title(found, x[0].findings[0]) for x in against)
    said = [
        words.format(
            goal=goal_title(found, obstacle.goal),
            other=quoted(others) if others else "",
            changes=_what_it_takes(found, obstacle),
        )
    ]
    if against:
        said.append(
            _("But that would put {figures}.").format(figures=standing_text(found, against))
        )
    if off:
        said.append(
            _("The best that was found leaves {figures}.").format(figures=standing_text(found, off))
        )
    return " ".join(said)


def advice(found: CureResults, has_ranges: bool) -> list[str]:
    if has_ranges and found.obstacles:
        return [_("Give wider ranges, or leave out --vary so that any setting may change.")]
    return []


def summary(found: CureResults) -> str:
    return _(
        "Versions tried: {tried}. Those shown here then went through all the report's tests, with "
        "{players}, on games that the search never saw."
    ).format(tried=number(found.candidates), players=players_name(found.plan.player_counts))


def cautions(found: CureResults) -> Iterator[str]:
    plan, every = found.plan, [found.base, *found.cures]
    ready = [{m.players: m.cast.ready for m in each.own.survey.witnesses} for each in every]
    unsettled = [
        f"{cure_name(place).lower()} ({players_name(counts)})"
        for place, own in enumerate(ready)
        if (counts := [players for players, each in own.items() if each.unsettled])
    ]
    learnt = any(each.learnt for own in ready for each in own.values())
    how = _("The judges learnt each cure before they judged it.")
    if went_on := [cure_name(n).lower() for n, each in enumerate(every) if each.own.went_on]:
        how += " " + _(
            "For {cures} they went on from what they had learnt of another cure. For a report they "
            "learn anew, so its figures will differ a little."
        ).format(cures=listed(went_on))
    if not credible(found.base.own.survey.witnesses):
        yield _("Good players may find a very different game.")
    yield from panel_cautions(plan, learnt, unsettled, how * learnt)
    if found.cures[0].own.version:
        yield _(
            "What a change is there for was measured by leaving it out, with one player who had "
            "not learnt to do without it. Not every version was tried, so a smaller cure may "
            "exist. Try a cure at a table before you print it."
        )
    yield pace_sentence(plan.pace)
    yield from left_out_caution(plan)
