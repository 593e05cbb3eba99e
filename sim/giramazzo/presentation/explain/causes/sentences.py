"""What an inquiry found: how each cause works, and what happens without it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from giramazzo.presentation.explain.causes.seats import edge_sentences
from giramazzo.presentation.explain.causes.suspect_words import (
    entry_of,
    suspect_label,
    suspect_name,
    without_sentence,
)
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.text.names import listed, tax_name, title_of
from giramazzo.presentation.text.ranges import share, tenths
from giramazzo.runner.measure import Measurement
from giramazzo.settings.catalogue import Action
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.explain.causes import Causes
from giramazzo.studies.explain.causes.inquiry import LEAST_PART, Inquiry, Trial
from giramazzo.studies.explain.causes.practice import PRACTICE_FROM, can_learn
from giramazzo.studies.explain.causes.suspects import Kind
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, ngettext, number, percent

# A figure that shows how a cause works is quoted if the cause moves it by this factor.
_TELLING = 1.1
_OF_LENGTH = ("too_long", "too_short", "unlike_lengths")


class Figure(NamedTuple):
    name: str
    text: Callable[[float], str]
    is_share: bool


def figure_of(inquiry: Inquiry) -> Figure:
    """The one by which the fault is measured."""
    if inquiry.fault.id == "seat_favoured":
        seat = number(inquiry.shown_by.seats_by_wins[0] + 1)
        return Figure(_("Wins of seat {seat}").format(seat=seat), share, True)
    if inquiry.fault.id == "few_choices":
        return Figure(_("Turns with a real choice"), share, True)
    if inquiry.fault.id == "neighbour_matters":
        return Figure(_("Gap between the best and the worst neighbour"), percent, True)
    wording = wording_of(inquiry.fault)
    if (path := inquiry.trials[0].aim.figure)[0] == "reached_in_game":
        group = title_of(inquiry.shown_by.catalogue.groups, str(path[1]))
        return Figure(
            _("Games that reach the top tier of “{group}”").format(group=group), share, True
        )
    text = share if wording.is_share else number if wording.is_count else tenths
    return Figure(wording.figure, text, wording.is_share)


def _outcome(inquiry: Inquiry, trial: Trial) -> str:
    """The words go by the fault, or else by its figure."""
    (name, text, _is_share), fault, table = figure_of(inquiry), inquiry.fault, inquiry.shown_by
    figure, *about = path = trial.aim.figure
    known = {
        "seat_favoured": _("seat {seat} wins {after} of the games instead of {before}"),
        "tax_unpaid": _("players pay {after} of “{tax}” instead of {before}"),
        "few_choices": _("{after} of the turns offer a real choice instead of {before}"),
        "minutes": _("a game takes {after} minutes instead of {before}"),
        "unfinished_games": _("{after} of the games do not finish instead of {before}"),
        "comebacks": _("the half-time leader loses {after} of the games instead of {before}"),
        "reached_in_game": _(
            "{after} of the games reach the top tier of “{group}” instead of {before}"
        ),
    }
    otherwise = _("“{figure}” comes to {after} instead of {before}")
    before, after = (text(each.estimates[path].mean or 0) for each in trial.sides)
    return known.get(fault.id, known.get(str(figure), otherwise)).format(
        figure=name,
        seat=number(table.seats_by_wins[0] + 1),
        tax=tax_name(fault.evidence[1]) if fault.id == "tax_unpaid" else "",
        group=title_of(table.catalogue.groups, str(about[0]))
        if figure == "reached_in_game"
        else "",
        before=before,
        after=after,
    )


def effect(inquiry: Inquiry, trial: Trial) -> str:
    cause = suspect_name(trial.suspect, inquiry.shown_by.catalogue)
    return _("Without {cause}, {outcome}.").format(cause=cause, outcome=_outcome(inquiry, trial))


def _part(trial: Trial) -> str:
    low, high = (min(max(each or 0, 0), 1) for each in trial.gone[1:])
    if trial.fault == "seat_favoured" and (trial.gone.low or 0) > 1 + LEAST_PART:
        return _("The advantage even turns into a handicap.")
    if low == 1:
        return _("All of the fault goes.")
    if high == 1:
        return _("At least {share} of the fault goes, and perhaps all.").format(share=percent(low))
    words = _("Between {low} and {high} of the fault goes.")
    return words.format(low=percent(low), high=percent(high))


def _points_a_round(games: Measurement) -> float:
    seats = range(games.scenario.players)
    points = sum(games.estimates["points_by_seat", seat].mean or 0 for seat in seats)
    return points / len(seats) / (games.estimates[ROUNDS].mean or 1)


def _for_a_seat(inquiry: Inquiry, trial: Trial) -> str:
    kind, seats = trial.suspect.kind, inquiry.shown_by.seats_by_wins
    if kind is Kind.ORDER:
        return _("The same seat has the better place in every round.")
    if kind in (Kind.GIFTS, Kind.LAST_GIFTS) and seats[0] > seats[-1]:
        return _(
            "Whoever plays later has the last word: a card given at the end of a round reaches a "
            "neighbour who has no turn left to answer it before the scoring."
        )
    close, wide = (each.estimates["margin",].mean or 0 for each in trial.sides)
    if kind is Kind.PASSING and wide > _TELLING**2 * close:
        return _(
            "Passing the decks keeps the scores close, so a small edge counts for more: games "
            "are won by {close} points, and by {wide} if the decks stay."
        ).format(close=tenths(close), wide=tenths(wide))
    return ""


def _for_a_length(trial: Trial) -> str:
    """Only races to the same target show a pace, since points come faster as a game goes on."""
    own, without = map(_points_a_round, trial.sides)
    is_a_race = all((x.estimates["endings", "target"].mean or 0) > 0.5 for x in trial.sides)
    is_same = len({in_play(each.scenario)[1] for each in trial.sides}) == 1
    if not (is_a_race and is_same and max(own, without) > _TELLING * min(own, without)):
        return ""
    words = _("With it, a player scores {own} points a round. Without it, {without}.")
    return words.format(own=tenths(own), without=tenths(without))


def mechanism(inquiry: Inquiry, trial: Trial) -> str:
    """How the cause works, where the rules or the games show it. Otherwise empty."""
    fault, entry = inquiry.fault, entry_of(trial.suspect, inquiry.shown_by.catalogue)
    said = [rule_sentence(entry)] if entry and entry.is_new else []
    if fault.id == "seat_favoured":
        said.append(_for_a_seat(inquiry, trial))
    elif fault.id in _OF_LENGTH:
        said.append(_for_a_length(trial))
    elif fault.id == "tax_unpaid":
        _group, coin = fault.evidence[1]
        if coin == "gold" and isinstance(entry, Action) and entry.gold < 0:
            said.append(_("Players spend their gold on it, and have little left for the tax."))
        if coin == "points" and trial.suspect.kind is Kind.NO_POINTS:
            said.append(_("The tax falls due early, before players have points to pay it with."))
    return " ".join(filter(None, said))


def _cause_text(survey: Survey, inquiry: Inquiry, trial: Trial) -> str:
    outcome, catalogue = _outcome(inquiry, trial), inquiry.shown_by.catalogue
    without = without_sentence(trial.suspect, catalogue, survey.plan, outcome)
    return f"{mechanism(inquiry, trial)} {without} {_part(trial)}".strip()


def _named(trials: Sequence[Trial], table: Matchup) -> str:
    return listed([suspect_name(each.suspect, table.catalogue) for each in trials])


def verdict(inquiry: Inquiry) -> str:
    """One sentence."""
    table = inquiry.shown_by
    if causes := inquiry.causes:
        words = ngettext("The cause is {causes}.", "The causes are {causes}.", len(causes))
        return words.format(causes=_named(causes, table))
    if doubtful := inquiry.doubtful:
        words = _("No cause is certain. Still under suspicion: {causes}.")
        return words.format(causes=_named(doubtful, table))
    if inquiry.fault.needs_no_games:
        return _("It follows from the numbers in the rules, whoever plays.")
    if not inquiry.sifted:
        return _("No experiment could measure this fault, so no cause is named.")
    return _("No single rule accounts for it.")


def _leftovers(inquiry: Inquiry) -> list[str]:
    """What was seen, and is not named as a cause."""
    table, said = inquiry.shown_by, []
    if inquiry.causes and inquiry.doubtful:
        words = _("Also under suspicion, but not proved: {causes}.")
        said.append(words.format(causes=_named(inquiry.doubtful, table)))
    if drastic := [each for each in inquiry.sifted if each.helps and each.is_another_game]:
        words = _(
            "Without any one of these the fault is smaller, but it is quite another game: {causes}."
        )
        said.append(words.format(causes=_named(drastic, table)))
    if is_weak(table):
        said.append(_("These are not good players, so the rules may work otherwise for people."))
    if inquiry.trials and not inquiry.learnt:
        said.append(_("The players had not learnt the games without these rules."))
    return said


def inquiry_items(survey: Survey, causes: Causes, inquiry: Inquiry) -> list[tuple[str, str]]:
    """Each with the name of the cause that it is about, if any."""
    first, catalogue = [verdict(inquiry)], inquiry.shown_by.catalogue
    if inquiry.fault.id == "seat_favoured":
        first = [*edge_sentences(causes.edges[inquiry.players]), *first]
    own = [
        (suspect_label(each.suspect, catalogue), _cause_text(survey, inquiry, each))
        for each in inquiry.causes
    ]
    return [("", " ".join(first)), *own, *(("", each) for each in _leftovers(inquiry))]


def inquiry_text(survey: Survey, causes: Causes, inquiry: Inquiry) -> str:
    items = inquiry_items(survey, causes, inquiry)
    return " ".join(f"{name} – {text}" if name else text for name, text in items)


def practice_note(plan: Plan, table: Surveyed, games: int) -> str:
    """What the players of an experiment had learnt, or why nothing."""
    if games:
        return _(
            "Each computer player first practised each version for up to {games} games, and the "
            "unchanged game as long. Longer practice might find more."
        ).format(games=number(games))
    if not can_learn(table.cast):
        return _("These players do not learn, so they play every version in their usual way.")
    if plan.retrain is False:
        return _("With --no-retrain, nobody learnt these versions. People would adapt to them.")
    return _(
        "With fewer than {games} games, nobody learns these versions. People would adapt to them."
    ).format(games=number(PRACTICE_FROM))
