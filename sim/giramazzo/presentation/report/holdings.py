"""What players hold when they score, beside the tiers that they are scored on."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.charts import curves
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import held_name
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import heading_for, players_name, span
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.sheets import Sheet
from giramazzo.studies.survey import Survey, Surveyed

_REWARDS_FIRST = ("twos", "threes", "gold", "points", "deck")


def _held_sentence(witness: Surveyed, group: str, right: int) -> str:
    held = witness.scorings.held(group)
    sentence = _("Half of the time {middle} or less, and seldom more than {high}.").format(
        middle=number(held.quantile(0.5)), high=number(held.quantile(0.95))
    )
    if beyond := [at for at in witness.tiers(group) if at > right]:
        sentence += " " + _("Tiers from {at} up are off the chart.").format(at=number(beyond[0]))
    return sentence


def _panels(survey: Survey, looks: Mapping[str, Look], group: str) -> Panels:
    highest = max(each.scorings.held(group).quantile(0.995) for each in survey.matchups)
    # A tier that is far out of reach would squeeze the distribution into a sliver.
    near = [at for each in survey.matchups for at in each.tiers(group) if at <= 3 * highest + 15]
    right, plots = max([highest, *near]) + 2, []
    for players, matchups in survey.by_players().items():
        held = {looks[each.name]: each.scorings.held(group) for each in matchups}
        labels = held_name(group), _("Share of the scorings")
        chart = curves(held, labels, (0, right), matchups[0].tiers(group))
        finding = _held_sentence(matchups[0], group, right)
        plots.append(Plot(f"held_{group}_{players}", heading_for(matchups[0]), finding, chart))
    return Panels(plots, held_name(group))


def _sheet(survey: Survey, group: str) -> Sheet:
    sheet = Sheet(f"held_{group}", held_name(group), ("players", "line_up", "share", "held"))
    for players, matchups in survey.by_players().items():
        held = {each.name: each.scorings.held(group) for each in matchups}
        sheet.show_tails(players_name(players), held)
        for name, each in held.items():
            shares = {"exactly": each.exactly(), "at_least": each.at_least(sorted(each.counts))}
            for kind, estimates in shares.items():
                for value, estimate in estimates.items():
                    sheet.add((players, name, kind, value), estimate)
    return sheet


def _answer(witnesses: Sequence[Surveyed]) -> str:
    typical = {
        group: span(each.scorings.held(group).quantile(0.5) for each in witnesses)
        for group in _REWARDS_FIRST
    }
    return _(
        "When {name} plays, a typical player has {gold} gold and a deck of {deck} cards, of which "
        "{twos} are 2s and {threes} are 3s."
    ).format(name=witnesses[0].name, **typical)


def holdings_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    note = _(
        "All that lies to the right of a dotted line reaches that tier, so a line with nothing to "
        "its right does nothing for these players. “Seldom” is one scoring in twenty at most. The "
        "tables say how often a tier at another number would be reached, if play did not change."
    )
    return Section(
        "holdings",
        _("What do players hold when they score?"),
        _answer(survey.witnesses),
        [note],
        [_panels(survey, looks, group) for group in _REWARDS_FIRST],
        [_sheet(survey, group) for group in _REWARDS_FIRST],
    )
