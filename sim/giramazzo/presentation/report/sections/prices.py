"""Odd prices in words: the step of a ladder, or the two actions, with their numbers."""

from collections.abc import Sequence

from giramazzo.presentation.text.names import listed, players_name, title_of
from giramazzo.presentation.text.ranges import ranged, share
from giramazzo.settings.catalogue import Action, Catalogue
from giramazzo.settings.rule_sentences import tokens_text
from giramazzo.studies.report.findings.prices import OddPrice, found_odd
from giramazzo.studies.report.findings.registry import depending
from giramazzo.studies.report.oddities import Amounts, BeatenAction, OddStep, oddities
from giramazzo.studies.report.survey import Survey, player_counts
from giramazzo.translation import _, number


def _terms(amounts: Amounts | Action) -> str:
    """As in "pays 3 gold"."""
    gold, points = amounts.gold, amounts.points
    said = []
    if max(gold, points) > 0:
        said.append(_("pays {amounts}").format(amounts=tokens_text(gold, points)))
    if min(gold, points) < 0:
        said.append(_("costs {amounts}").format(amounts=tokens_text(-gold, -points)))
    return listed(said) if said else _("pays and costs nothing")


def _step_sentence(step: OddStep, catalogue: Catalogue) -> str:
    return _("“{group}” {own} at {at}, but {below} at {lower}.").format(
        group=title_of(catalogue.groups, step.group.name),
        own=_terms(step.own),
        at=number(step.group.at[step.tier]),
        below=_terms(step.below),
        lower=number(step.group.at[step.tier - 1]),
    )


def _action_sentence(beaten: BeatenAction, catalogue: Catalogue) -> str:
    action, better, is_arguable = beaten
    sentence = _("“{action}” {own}, while “{better}” can move the same cards and {other}.")
    if is_arguable and better.takes > action.takes:
        sentence = _("“{action}” {own}, while “{better}” brings a higher card and {other}.")
    elif is_arguable:
        sentence = _("“{action}” {own}, while “{better}” gives up no more cards and {other}.")
    return sentence.format(
        action=title_of(catalogue.actions, action.name),
        own=_terms(action),
        better=title_of(catalogue.actions, better.name),
        other=_terms(better),
    )


def _sentence(oddity: OddStep | BeatenAction, catalogue: Catalogue) -> str:
    if isinstance(oddity, OddStep):
        return _step_sentence(oddity, catalogue)
    return _action_sentence(oddity, catalogue)


def sentences_of(prices: Sequence[OddPrice], counts: Sequence[int]) -> list[str]:
    """One that holds for only some of these numbers of players says so."""
    found = []
    for oddity, witnesses, chosen in prices:
        said = _sentence(oddity, witnesses[0].catalogue)
        if (own := player_counts(witnesses)) != list(counts):
            said = _("With {players}: {sentence}").format(players=players_name(own), sentence=said)
        if chosen:
            use = _("The first is taken in {share} of the turns that allow it.")
            said += " " + use.format(share=ranged(chosen, share))
        found.append(said)
    return found


def answer(survey: Survey) -> str:
    if prices := found_odd(survey):
        return " ".join([_("Yes."), *sentences_of(prices, survey.plan.player_counts)])
    if depending("odd_prices", survey):
        return ""
    on_paper = (_sentence(x, m.catalogue) for m in survey.witnesses for x in oddities(m.scenario))
    if said := list(dict.fromkeys(on_paper)):
        return " ".join([_("On paper, but these games do not confirm it."), *said])
    return _("No. No tier pays less than the one below, and no action is beaten by another.")
