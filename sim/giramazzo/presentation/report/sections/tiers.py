"""Which tiers are reached, when, and by whom."""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.plots.tile_chart import TierMark, ladders
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks, heading
from giramazzo.presentation.report.sections import holdings, taxes
from giramazzo.presentation.report.sections.common import MatchupSheet, new_rules, plot_of
from giramazzo.presentation.text.names import (
    figure_name,
    listed,
    players_name,
    seat_name,
    tier_name,
    title_of,
)
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.catalogues import groups_as_shown
from giramazzo.studies.report.findings import tiers as tests
from giramazzo.studies.report.findings.finding import credible
from giramazzo.studies.report.findings.needs import NEEDS
from giramazzo.studies.report.findings.registry import depending
from giramazzo.studies.report.scoring_sample import usual_round
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, ngettext, number

_SCORED = NEEDS["tiers_in_use"]


def _titles(matchup: Surveyed) -> dict[str, str]:
    """By group, in the order of the page."""
    groups = groups_as_shown(matchup.catalogue)
    return {each.name: title_of(groups, each.name) for each in groups}


def tiers_named(matchup: Surveyed, tiers: Sequence[tests.Tier]) -> str:
    """A list that stands after a colon, as in: “Tax on gold” at 20 and 30; “Reward for 2s” at 15"""
    return "; ".join(
        _("“{group}” at {counts}").format(group=title, counts=listed(counts))
        for group, title in _titles(matchup).items()
        if (counts := [number(matchup.tiers(group)[tier]) for of, tier in tiers if of == group])
    )


def _first_round(matchup: Surveyed, tier: tests.Tier) -> Estimate:
    return usual_round(matchup.scorings.first_round(*tier))


def _label(matchup: Surveyed, tier: tests.Tier) -> str:
    return tier_name(matchup.catalogue.group(tier[0]), tier[1])


def _use_sentence(survey: Survey, matchups: Sequence[Surveyed]) -> str:
    fields = {
        "all": span(len(tests.tiers_of(each)) for each in matchups),
        "limit": share(tests.RARE),
    }
    if not tests.can_tell_rare(survey):
        return _("There are too few games to say which tiers are rare.")
    rare = [len(tests.rare_tiers([each])) for each in matchups]
    if not any(rare) and depending("tier_rarely_reached", survey):
        return _("No tier is surely rare.")
    if not any(rare):
        return _("No tier is so rare as to come up in under {limit} of the games.").format(**fields)
    if not min(rare):
        return ngettext(
            "Of the {all} tiers, at most {rare} comes up in under {limit} of the games.",
            "Of the {all} tiers, at most {rare} come up in under {limit} of the games.",
            max(rare),
        ).format(rare=number(max(rare)), **fields)
    return ngettext(
        "Of the {all} tiers, {rare} comes up in under {limit} of the games.",
        "Of the {all} tiers, {rare} come up in under {limit} of the games.",
        max(rare),
    ).format(rare=span(rare), **fields)


def _never(survey: Survey) -> str:
    if not tests.can_tell_rare(survey):
        return _("It takes more games to tell.")
    never = {n: tests.unreached_tiers(each) for n, each in survey.by_players().items()}
    lists = [
        _("With {players}, nobody reached these: {tiers}.").format(
            players=players_name(each.players), tiers=tiers_named(each, never[each.players])
        )
        for each in survey.witnesses
        if never[each.players]
    ]
    if not lists:
        return _("Every tier was reached at least once, by one kind of player or another.")
    doubt = _("Only weak players played, and better ones may get there.")
    return " ".join(lists if credible(survey.matchups) else [*lists, doubt])


def _reached(matchup: Surveyed, tier: tests.Tier, who: tests.Who) -> Estimate:
    return matchup.scorings.tally.share("reached", *tier, who)


def _gap_fields(
    matchup: Surveyed, tier: tests.Tier, more: tests.Who, less: tests.Who
) -> dict[str, str]:
    return {
        "players": players_name(matchup.players),
        "tier": tiers_named(matchup, [tier]),
        "more": ranged([_reached(matchup, tier, more)], share),
        "less": ranged([_reached(matchup, tier, less)], share),
    }


def _for_whom(survey: Survey) -> str:
    witnesses = survey.witnesses
    winners = _("The tax on points aside, winners reach no tier clearly more often than losers.")
    if gap := tests.widest_gap([(each, "winners", "losers") for each in witnesses]):
        winners = _(
            "The tax on points aside, winners stand out most on {tier}, with {players}: they "
            "reach it in {more} of their scorings, and losers in {less}."
        ).format(**_gap_fields(*gap))
    seats = _("No seat clearly reaches a tier more often than another.")
    pairs = [(m, a, b) for m in witnesses for a in range(m.players) for b in range(m.players)]
    if gap := tests.widest_gap(pairs):
        seats = _(
            "Seats differ most on {tier}, with {players}: {more} for seat {first}, {less} for "
            "seat {second}."
        ).format(first=int(gap[2]) + 1, second=int(gap[3]) + 1, **_gap_fields(*gap))
    return f"{winners} {seats}"


def _plot(survey: Survey, witness: Surveyed, look: Look) -> Plot:
    rare = tests.rare_tiers([witness])

    def rung(tier: tests.Tier) -> TierMark:
        reached, first = witness.estimate("reached", *tier), _first_round(witness, tier).mean
        unseen = _("never") if tier in rare else _("not seen")
        when = _("round {round}").format(round=number(first)) if first else ""
        if first and witness.catalogue.group(tier[0]).when == "game_end":
            when = _("at the end")
        text = share(reached.mean) if reached.mean else unseen
        return TierMark(_label(witness, tier), reached, text, when, tier not in rare)

    rows = [
        (title, [rung(tier) for tier in tests.tiers_of(witness) if tier[0] == group])
        for group, title in _titles(witness).items()
        if witness.tiers(group)
    ]
    finding = _use_sentence(survey, [witness])
    return plot_of("tiers", witness, finding, ladders(rows, look.colour))


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    keys = "group", "tier", "at"
    figures = "reached", "reached_in_game", "thresholds"
    plain = [MatchupSheet(name, figure_name(name), looks, *keys) for name in figures]
    first = MatchupSheet("first_reached", _("The round in which it is first reached"), looks, *keys)
    by_whom = Sheet("reached_by", _("Who reaches each tier"), ("players", "line_up", *keys, "by"))
    names: dict[tests.Who, str] = {"winners": _("Winners"), "losers": _("Losers")}
    for each in survey.tabled(survey.matchups):
        titles = _titles(each)
        for tier in tests.tiers_of(each):
            group, rung = tier
            row = group, rung + 1, each.tiers(group)[rung]
            label = f"{titles[group]}, {_label(each, tier)}"
            for sheet in plain:
                is_share = sheet.name.startswith("reached")
                sheet.put(each, row, label, each.estimate(sheet.name, *tier), is_share)
            first.put(each, row, label, _first_round(each, tier))
            for who, name in (names | {s: seat_name(s) for s in range(each.players)}).items():
                estimate = _reached(each, tier, who)
                by = who if isinstance(who, str) else f"seat{who + 1}"
                by_whom.add((each.players, each.name, *row, by), estimate)
                if each.name == survey.witnesses[0].name:
                    by_whom.show((heading(each), label, name), estimate, share=True)
    return [*plain, first, by_whom]


def tiers_section(survey: Survey, looks: Looks) -> Section:
    scored = [each for each in survey.witnesses if tests.tiers_of(each)]
    plots = [_plot(survey, each, looks[each.name]) for each in scored]
    note = _(
        "A box is a tier. It gives the share of a player's scorings at that tier or higher, and "
        "the round in which somebody first gets there, on average. A dashed box comes up in under "
        "{limit} of the games, and “never” is not once in {games}."
    ).format(limit=share(tests.RARE), games=number(min(m.measured.games for m in survey.witnesses)))
    if any(group.pays == "each" for each in scored for group in each.catalogue.groups):
        note += " " + _(
            "A box marked “every” pays again for each multiple, and gives the share of the "
            "scorings in which it applies at least once."
        )
    sources = grounded(survey, _SCORED, lambda own: taxes.sources_sentence(own.all_judges))
    also = [
        (_("Which never come up?"), grounded(survey, _SCORED, _never)),
        (_("Who reaches them?"), grounded(survey, _SCORED, _for_whom)),
        (_("Where do points come from?"), sources),
        (_("Do the taxes bite?"), grounded(survey, "taxes", taxes.taxes_answer)),
    ]
    return Section(
        "tiers",
        _("Which tiers are reached, and when?"),
        grounded(survey, "tiers", lambda own: _use_sentence(own, own.all_judges)),
        [note] if scored else [],
        [Panels(plots), taxes.sources_panels(survey, looks), *holdings.panels(survey, looks)],
        [*_sheets(survey, looks), *taxes.sheets(survey, looks), *holdings.sheets(survey, looks)],
        new_rules(survey, _("The new scoring groups"), "new_scoring"),
        also=also,
    )
