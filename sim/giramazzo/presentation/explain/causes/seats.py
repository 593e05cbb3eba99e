"""How a favoured seat comes by its wins, in sentences and pictures."""

from collections.abc import Mapping

import numpy as np

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots, highest, share_mark
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.report.sections.taxes import source_names
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.ranges import share, tenths
from giramazzo.studies.explain.causes.seat_edge import HEAD_START, SeatEdge
from giramazzo.studies.report.scoring_sample import sources_of
from giramazzo.translation import _, number


def _seats(edge: SeatEdge) -> dict[str, str]:
    return {"best": number(edge.best + 1), "worst": number(edge.worst + 1)}


def _stretch_names() -> dict[str, str]:
    return {
        "never": _("Never moved"),
        "first_round": _("Moved in round 1 only"),
        "first_half": _("Moved in the first half"),
        "second_half": _("Moved in the second half"),
        "always": _("Moved in every round"),
    }


def _source_names(edge: SeatEdge) -> dict[str, str]:
    names = {HEAD_START: _("Head start")} | source_names(edge.table)
    return {source: names[source] for source in edge.sources}


def place_verdict(edge: SeatEdge) -> str:
    """Empty if the order of play was not tried, or told nothing clear."""
    return {
        "": "",
        "seat": _("The advantage stays with seat {best} wherever it plays in the round."),
        "start": _("The advantage comes from seat {best}'s place in the very first round."),
        "rounds": _("The advantage comes from playing last in each round, and not from the start.")
        if edge.best == edge.table.players - 1
        else _(
            "The advantage comes from seat {best}'s place in each round, and not from the start."
        ),
    }[edge.goes_with].format(**_seats(edge))


def _place_sentence(edge: SeatEdge) -> str:
    wins = {stretch: share(each.mean or 0) for stretch, each in edge.wins.items()}
    words = _(
        "Seat {best} wins {never} of the games. If it plays in seat {worst}'s place in round 1 "
        "only, it wins {first_round}; if it does so in every round, {always}."
    )
    return f"{place_verdict(edge)} {words.format(**_seats(edge), **wins)}".strip() if wins else ""


def _lead_sentence(edge: SeatEdge) -> str:
    half = len(edge.leads) // 2
    return _(
        "On average, the lead of seat {best} over seat {worst} is {early} points after round "
        "{round}, and {late} at the end."
    ).format(
        **_seats(edge),
        early=tenths(edge.leads[half].mean or 0),
        round=number(half),
        late=tenths(sum(each.mean or 0 for each in edge.sources.values())),
    )


def source_sentence(edge: SeatEdge) -> str:
    source = max(edge.sources, key=lambda each: edge.sources[each].mean or 0)
    if (edge.sources[source].low or 0) <= 0:
        return _("No one source of points clearly puts it ahead.")
    words = _("Seat {best} gains most on seat {worst} through “{source}”: {points} points a game.")
    if source != HEAD_START and sources_of(edge.table.catalogue)[source].sign < 0:
        words = _("Seat {best} pays {points} points a game less than seat {worst} in “{source}”.")
    return words.format(
        **_seats(edge),
        source=_source_names(edge)[source],
        points=tenths(edge.sources[source].mean or 0),
    )


def edge_sentences(edge: SeatEdge) -> list[str]:
    return list(filter(None, [_place_sentence(edge), _lead_sentence(edge), source_sentence(edge)]))


def edge_panels(edges: Mapping[int, SeatEdge], look: Look) -> list[Panels]:
    places, leads, sources = [], [], []
    for players, edge in edges.items():
        if edge.wins:
            names = _stretch_names()
            rows = [ChartRow(names[k], [share_mark(look, x)]) for k, x in edge.wins.items()]
            axis = _("Wins of seat {seat}").format(seat=number(edge.best + 1))
            most, fair = highest(edge.wins.values(), 1 / players), fair_share(players)
            chart = bars(rows, axis, most, fair, keyed=False)
            places.append(common.plot_of("cause_place", edge.table, _place_sentence(edge), chart))
        lead = _("Lead of seat {best} over seat {worst}").format(**_seats(edge))
        values, own = np.array(edge.leads, float), look._replace(name=lead)
        low, high = min(values.min(), 0), max(values.max(), 0.1)
        limits = low - (high - low) / 20, high + (high - low) / 20
        chart = lines(range(len(values)), {own: values}, _("Round"), limits, share=False)
        leads.append(common.plot_of("cause_lead", edge.table, _lead_sentence(edge), chart))
        rows = [
            ChartRow(name, [Mark(own, edge.sources[key], tenths(edge.sources[key].mean or 0))])
            for key, name in _source_names(edge).items()
        ]
        ends = [0, *(end or 0 for each in edge.sources.values() for end in each)]
        chart = dots(rows, _("Points in a game"), (min(ends), max(ends)))
        sources.append(common.plot_of("cause_points", edge.table, source_sentence(edge), chart))
    return [
        Panels(places, _("Is it the seat, or its place in the round?")),
        Panels(leads, _("When does the favoured seat gain its lead?")),
        Panels(sources, _("Where do its extra points come from?")),
    ]


def edge_sheets(edges: Mapping[int, SeatEdge]) -> list[Sheet]:
    keys = "players", "seat", "other_seat"
    places = Sheet("cause_place", _("Wins in the other seat's place"), (*keys, "rounds"))
    leads = Sheet("cause_lead", _("The favoured seat's lead"), (*keys, "round"))
    sources = Sheet("cause_points", _("Where its lead comes from"), (*keys, "source"))
    for players, edge in edges.items():
        own, column = (players, edge.best + 1, edge.worst + 1), players_name(players)
        for key, wins in edge.wins.items():
            places.add((*own, key), wins)
            places.show((_("Rounds"), _stretch_names()[key], column), wins, share=True)
        for played, lead in enumerate(edge.leads):
            leads.add((*own, played), lead)
            leads.show((_("Round"), number(played), column), lead)
        for key, name in _source_names(edge).items():
            sources.add((*own, key), edge.sources[key])
            sources.show((_("Points in a game"), name, column), edge.sources[key])
    return [places, leads, sources]
