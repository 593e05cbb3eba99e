"""What players hold when they score, beside the tiers that they are scored on."""

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.histogram import curves
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import plot_of
from giramazzo.presentation.text.names import measure_name, players_name, title_of
from giramazzo.studies.common.catalogues import groups_as_shown
from giramazzo.studies.report.experiments.event_experiments import subjects
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, number


def _held_sentence(witness: Surveyed, group: str, right: int) -> str:
    held = witness.scorings.held(group)
    middle, high = held.quantile(0.5), held.quantile(0.95)
    sentence = _("Half of the time {middle} or less, and seldom more than {high}.")
    if not high:
        sentence = _("Nearly always 0.")
    elif not middle:
        sentence = _("Mostly 0, and seldom more than {high}.")
    sentence = sentence.format(middle=number(middle), high=number(high))
    if beyond := [at for at in witness.tiers(group) if at > right]:
        sentence += " " + _("Tiers from {at} up are off the chart.").format(at=number(beyond[0]))
    return sentence


def _by_group(survey: Survey) -> dict[str, Survey]:
    """Each group, with only the numbers of players at which every line-up was scored on it."""
    found = {}
    for group in groups_as_shown(survey.plan.catalogue):
        lacking = [
            each.players
            for each in survey.matchups
            if not all(own.scorings.held(group.name).counts for own in each.heard)
        ]
        found[group.name] = survey.without(lacking)
    return {group: own for group, own in found.items() if own.matchups}


def _counted(matchup: Surveyed, group: str) -> str:
    return measure_name(matchup.catalogue.group(group).counts)


def _name(survey: Survey, group: str) -> str:
    """Several groups may count the same thing."""
    catalogue = survey.plan.catalogue
    if catalogue.group(group).is_new:
        counted = dict.fromkeys(_counted(each, group) for each in survey.witnesses)
        return f"{' / '.join(counted)} (“{title_of(catalogue.groups, group)}”)"
    return _counted(survey.matchups[0], group)


def _panels(survey: Survey, looks: Looks, group: str) -> Panels:
    highest = max(each.scorings.held(group).quantile(0.995) for each in survey.matchups)
    # A tier that is far out of reach would squeeze the distribution into a sliver.
    near = [at for each in survey.matchups for at in each.tiers(group) if at <= 3 * highest + 15]
    right, plots = max([highest, *near]) + 2, []
    for players, matchups in survey.by_players().items():
        held = {looks[each.name]: each.scorings.held(group) for each in subjects(survey, players)}
        labels = _counted(matchups[0], group), _("Share of the scorings")
        chart = curves(held, labels, (0, right), matchups[0].tiers(group))
        finding = _held_sentence(matchups[0], group, right)
        plots.append(plot_of(f"held_{group}", matchups[0], finding, chart))
    title = _("At a scoring: {held}").format(held=_name(survey, group))
    return Panels(plots, title)


def _sheet(survey: Survey, looks: Looks, group: str) -> Sheet:
    sheet = Sheet(f"held_{group}", _name(survey, group), ("players", "line_up", "share", "held"))
    for players, matchups in survey.by_players().items():
        shown = {looks[each.name].name: each.scorings.held(group) for each in matchups}
        sheet.show_tails(players_name(players), shown)
    for each in survey.tabled(survey.matchups):
        held = each.scorings.held(group)
        shares = {"exactly": held.exactly(), "at_least": held.at_least(sorted(held.counts))}
        for kind, estimates in shares.items():
            for value, estimate in estimates.items():
                sheet.add((each.players, each.name, kind, value), estimate)
    return sheet


def panels(survey: Survey, looks: Looks) -> list[Panels]:
    return [_panels(own, looks, group) for group, own in _by_group(survey).items()]


def sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    return [_sheet(own, looks, group) for group, own in _by_group(survey).items()]
