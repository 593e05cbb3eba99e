"""Where points come from, and how much of each tax is really paid."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots
from giramazzo.presentation.plots.style import FAINT, Look, Plot
from giramazzo.presentation.report.cures import probed_cure, setting
from giramazzo.presentation.report.found import MINOR, Found, holding
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _, ngettext
from giramazzo.presentation.text.names import group_name
from giramazzo.presentation.text.phrases import players_name, share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.round_and_auction_rows import TAXES
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.probes import watched_share
from giramazzo.studies.report.scoring_sample import SOURCES
from giramazzo.studies.report.survey import Survey, Surveyed

Tax = tuple[str, str]
# A tax is mostly unpaid below this share, if a player owes at least so much of it in a game.
MOSTLY, _LEAST_DUE = 0.5, 1


def _tax_name(tax: Tax) -> str:
    if tax[0] != "deck":
        return group_name(tax[0])
    return _("Tax on deck size, in gold") if tax[1] == "gold" else _("Tax on deck size, in points")


def _source_name(source: str) -> str:
    return _("Last cards, fines") if source == "play" else group_name(source)


def _points(matchup: Surveyed, source: str, who: str = "all") -> Estimate:
    return matchup.scorings.tally.signed("points", source, who)


def _sources_sentence(matchups: Sequence[Surveyed]) -> str:
    def total(*sources: str) -> str:
        return span(abs(sum(_points(m, each).mean or 0 for each in sources)) for m in matchups)

    return _(
        "In a game, a player scores {twos} for 2s and {threes} for 3s, and loses {taxes} to taxes."
    ).format(twos=total("twos"), threes=total("threes"), taxes=total("gold", "deck"))


def sources_answer(survey: Survey) -> str:
    return _sources_sentence(survey.all_judges)


def _paid_shares(matchups: Sequence[Surveyed], tax: Tax) -> list[float]:
    tallies = (each.scorings.tally for each in matchups)
    known = (each for each in tallies if each.games("paid_share", *tax) >= FEWEST_GAMES)
    return [each.share("paid_share", *tax).mean or 0 for each in known]


def taxes_answer(survey: Survey) -> str:
    paid = {tax: shares for tax in TAXES if (shares := _paid_shares(survey.all_judges, tax))}
    if not paid:
        return _("A tax was due in too few games to tell.")
    rising = sorted(paid, key=lambda tax: sum(paid[tax]) / len(paid[tax]))
    sentences = {
        rising[-1]: _("“{tax}” bites most surely, with {share} paid."),
        rising[0]: _("“{tax}” is paid least: players can pay {share} of what they owe."),
    }
    return " ".join(
        sentence.format(tax=_tax_name(tax), share=span(paid[tax], share))
        for tax, sentence in reversed(sentences.items())
    )


def sources_panels(survey: Survey, looks: Mapping[str, Look]) -> Panels:
    def mark(matchup: Surveyed, source: str, who: str) -> Mark:
        look = looks[matchup.name]._replace(
            name=_("winners") if who == "winners" else _("everyone")
        )
        if who == "winners":
            look = look._replace(colour=FAINT, marker="*")
        points = _points(matchup, source, who)
        return Mark(look, points, _("not known") if points.mean is None else tenths(points.mean))

    rows = {
        each.players: [
            ChartRow(_source_name(source), [mark(each, source, who) for who in ("all", "winners")])
            for source in SOURCES
        ]
        for each in survey.witnesses
    }
    means = [0, *(m.estimate.mean or 0 for own in rows.values() for row in own for m in row.marks)]
    plots = [
        Plot(
            f"points_from_{each.players}",
            heading(each),
            _sources_sentence([each]),
            dots(rows[each.players], _("A player's points in a game"), (min(means), max(means))),
        )
        for each in survey.witnesses
    ]
    return Panels(plots, _("Where points come from"))


def sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    sources = Sheet(
        "points_from", _("Where points come from"), ("players", "line_up", "from", "of")
    )
    keys = "players", "line_up", "group", "paid_in", "figure"
    taxes = Sheet("taxes", _("Taxes due and paid, for a player in a game"), keys)
    names = {"due": _("due"), "paid": _("paid"), "paid_share": _("share paid")}
    for each in survey.matchups:
        part, column, tally = players_name(each.players), looks[each.name].name, each.scorings.tally
        for source in SOURCES:
            sources.show((part, _source_name(source), column), _points(each, source))
            for who in ("all", "winners", "losers"):
                sources.add((each.players, each.name, source, who), _points(each, source, who))
        for tax in TAXES:
            for figure, name in names.items():
                is_share = figure == "paid_share"
                estimate = (tally.share if is_share else tally.amount)(figure, *tax)
                taxes.add((each.players, each.name, *tax, figure), estimate)
                taxes.show((part, f"{_tax_name(tax)}: {name}", column), estimate, share=is_share)
    return [sources, taxes]


def _is_unpaid(matchup: Surveyed, tax: Tax) -> bool:
    tally = matchup.scorings.tally
    if tally.games("paid_share", *tax) < FEWEST_GAMES:
        return False
    owed = (tally.amount("due", *tax).mean or 0) >= _LEAST_DUE
    return owed and (tally.share("paid_share", *tax).high or 0) < MOSTLY


def _changes(matchups: Sequence[Surveyed], tax: Tax) -> list[tuple[str, dict[str, Any]]]:
    (group, coin), name = tax, group_name(tax[0])
    partly = setting(matchups, "readings.short_payment", lambda _old: "what_you_have")
    later = setting(matchups, f"scoring.{group}.at", lambda old: tuple(at + 5 for at in old))
    halved = setting(
        matchups, f"scoring.{group}.pay_{coin}", lambda old: tuple(-(-due // 2) for due in old)
    )
    means = _("Pay 2 more gold for selling two cards.")
    funds = setting(matchups, "actions.sell_pair_gold", lambda old: old + 2)
    if coin == "points":
        means = _("Start every player with 5 more points.")
        funds = setting(matchups, "setup.extra_points", lambda old: tuple(p + 5 for p in old))
    return [
        (_("Let a player who is short pay what they have."), partly),
        (_("Halve “{tax}”.").format(tax=_tax_name(tax)), halved),
        (_("Start each tier of “{tax}” 5 higher.").format(tax=name), later),
        (means, funds),
    ]


def tax_unpaid(survey: Survey) -> Found | None:
    unpaid = {
        tax: judges
        for tax in TAXES
        if (judges := [each for each in survey.all_judges if _is_unpaid(each, tax)])
    }
    if not unpaid:
        return None
    holds = holding(survey, lambda each: any(_is_unpaid(each, tax) for tax in unpaid))
    sentence = _("With {players}, only {share} of “{tax}” is paid.")
    details = [
        sentence.format(
            players=players_name(sorted({each.players for each in judges})),
            share=span(_paid_shares(judges, tax), share),
            tax=_tax_name(tax),
        )
        for tax, judges in unpaid.items()
    ]
    worst = min(unpaid, key=lambda tax: min(_paid_shares(unpaid[tax], tax)))
    ailing, probe = unpaid[worst], watched_share("paid_share", *worst)
    label = _("Share of “{tax}” that is paid").format(tax=_tax_name(worst))
    cure = probed_cure(ailing, probe, (MOSTLY, math.inf), _changes(ailing, worst), label)
    headline = ngettext(
        "A tax goes mostly unpaid, since players do not have what they owe.",
        "Some taxes go mostly unpaid, since players do not have what they owe.",
        len(unpaid),
    )
    return Found("tax_unpaid", MINOR, holds, headline, details, "tiers", cure=cure)
