"""Where points come from, and how much of each tax is really paid."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots
from giramazzo.presentation.plots.style import FAINT
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import MatchupSheet, plot_of
from giramazzo.presentation.text.names import players_name, tax_name, title_of
from giramazzo.presentation.text.ranges import ends, ranged, share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.round_and_auction_rows import TAXES
from giramazzo.studies.common.catalogues import points_in_play
from giramazzo.studies.report.findings.tiers import paid_shares
from giramazzo.studies.report.scoring_sample import sources_of
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, number


def source_names(matchup: Surveyed) -> dict[str, str]:
    play = _("Last cards, fines")
    if any(points_in_play(matchup.catalogue)):
        play = _("Actions, events, last cards")
    return {
        source: title_of(matchup.catalogue.groups, each.group) if each.group else play
        for source, each in sources_of(matchup.catalogue).items()
    }


def _points(matchup: Surveyed, source: str, who: str = "all") -> Estimate:
    return matchup.scorings.tally.signed("points", source, who)


def sources_sentence(matchups: Sequence[Surveyed]) -> str:
    def total(*sources: str) -> str:
        # The sum of two ranges' ends is never too narrow.
        parts = (
            zip(*(ends([_points(m, each)]) for each in sources), strict=True) for m in matchups
        )
        sign = sources_of(matchups[0].catalogue)[sources[0]].sign
        return span((max(sign * sum(end), 0) for own in parts for end in own), tenths)

    usual = _(
        "In a game, a player scores {twos} for 2s and {threes} for 3s, and loses {taxes} to taxes."
    ).format(twos=total("twos"), threes=total("threes"), taxes=total("gold", "deck"))
    new = defaultdict(list)
    for matchup in matchups:
        for source, name in source_names(matchup).items():
            if source.startswith("new_"):
                new[name].append(_points(matchup, source))
    sentence = _("“{source}” comes to {points}.")
    others = [
        sentence.format(source=name, points=ranged(own, _signed)) for name, own in new.items()
    ]
    if in_play := [_points(m, "play") for m in matchups if any(points_in_play(m.catalogue))]:
        sentence = _("Points from actions, events and the supply's last cards come to {points}.")
        others.append(sentence.format(points=ranged(in_play, _signed)))
    return " ".join([usual, *others])


def _signed(points: float) -> str:
    return number(points, 1, signed=True)


def taxes_answer(survey: Survey) -> str:
    paid = {tax: shares for tax in TAXES if (shares := paid_shares(survey.all_judges, tax))}
    if not paid:
        return _("A tax was due in too few games to tell.")
    rising = sorted(paid, key=lambda tax: fmean(each.mean or 0 for each in paid[tax]))
    sentences = {
        rising[-1]: _("“{tax}” bites most surely, with {share} paid."),
        rising[0]: _("“{tax}” is paid least: players can pay {share} of what they owe."),
    }
    return " ".join(
        sentence.format(tax=tax_name(tax), share=ranged(paid[tax], share))
        for tax, sentence in reversed(sentences.items())
    )


def sources_panels(survey: Survey, looks: Looks) -> Panels:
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
            ChartRow(name, [mark(each, source, who) for who in ("all", "winners")])
            for source, name in source_names(each).items()
        ]
        for each in survey.witnesses
    }
    means = [0, *(m.estimate.mean or 0 for own in rows.values() for row in own for m in row.marks)]
    plots = []
    for each in survey.witnesses:
        chart = dots(rows[each.players], _("A player's points in a game"), (min(means), max(means)))
        plots.append(plot_of("points_from", each, sources_sentence([each]), chart))
    return Panels(plots, _("Where points come from"))


def sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    sources = Sheet(
        "points_from", _("Where points come from"), ("players", "line_up", "from", "of")
    )
    title = _("Taxes due and paid, for a player in a game")
    taxes = MatchupSheet("taxes", title, looks, "group", "paid_in", "figure")
    names = {"due": _("due"), "paid": _("paid"), "paid_share": _("share paid")}
    for each in survey.tabled(survey.matchups):
        part, tally = players_name(each.players), each.scorings.tally
        for source, name in source_names(each).items():
            if look := looks.get(each.name):
                sources.show((part, name, look.name), _points(each, source))
            for who in ("all", "winners", "losers"):
                sources.add((each.players, each.name, source, who), _points(each, source, who))
        for tax in TAXES:
            for figure, name in names.items():
                is_share = figure == "paid_share"
                estimate = (tally.share if is_share else tally.amount)(figure, *tax)
                taxes.put(each, (*tax, figure), f"{tax_name(tax)}: {name}", estimate, is_share)
    return [sources, taxes]
