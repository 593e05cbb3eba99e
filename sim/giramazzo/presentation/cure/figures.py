"""The figures that were aimed at, before and after: as a table, and as plots."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.cure.gauge_words import (
    by_figure,
    gauge_name,
    panel_range,
    value_text,
    values_text,
)
from giramazzo.presentation.cure.sentences import cure_name
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.charts import ChartRow, Mark
from giramazzo.presentation.plots.goal_chart import goal_chart
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.text.blocks import TextTable
from giramazzo.presentation.text.names import listed, players_name, upper_first
from giramazzo.presentation.text.panel import line_up_looks
from giramazzo.studies.cure.cures import Cure, CureResults
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.translation import _


def _versions(found: CureResults) -> list[Cure]:
    return [found.base, *(each for each in found.cures if each.own.version)]


def _figures(found: CureResults) -> list[list[Gauge]]:
    """The base's gauges of each figure that is off in some version, or is a goal."""
    off = {gauge.key[:2] for each in _versions(found) for gauge in each.off}
    every = found.base.own.gauges.values()
    return by_figure(each for each in every if each.key[:2] in off or each.key[0] == "goal")


def _heading(found: CureResults, gauge: Gauge) -> str:
    return upper_first(gauge_name(found, gauge))


def _column(gauge: Gauge) -> str:
    return players_name(gauge.players) if gauge.players else _("All")


def figures_table(found: CureResults) -> TextTable:
    versions, rows = _versions(found), list[Sequence[str]]()
    for own in _figures(found):
        rows.append([_heading(found, own[0])])
        for gauge in own:
            every = (each.own.gauges.get(gauge.key) for each in versions)
            rows.append([_column(gauge), *(values_text([x]) if x else "–" for x in every)])
    columns = ["", *map(cure_name, range(len(versions)))]
    return TextTable(_("Before and after"), _("Averages. The page has the ranges."), columns, rows)


def figures_sheet(found: CureResults) -> Sheet:
    sheet = Sheet("figures", _("Before and after"), ["suggestion", "figure", "of", "players"])
    for key in (gauge.key for own in _figures(found) for gauge in own):
        for place, each in enumerate(_versions(found)):
            if gauge := each.own.gauges.get(key):
                sheet.add([place, *key], gauge.estimate)
                cell = _heading(found, gauge), cure_name(place), _column(gauge)
                sheet.show_text(cell, values_text([gauge]), panel_range(gauge))
    return sheet


def _plots(found: CureResults, own: Sequence[Gauge], number: int) -> Iterator[Plot]:
    versions, witness = _versions(found), found.plan.matchups[0].name
    look = line_up_looks(found.plan, [witness])[witness]
    # As in the report, a tier counts whoever reaches it, and games have to end whoever plays.
    if own[0].key[0] in ("tier", "stalling") and len(found.plan.line_ups) > 1:
        look = look._replace(name=_("the line-up with the most"))
    every = [x for each in versions for base in own if (x := each.own.gauges.get(base.key))]
    reach = [end for each in every for end in (each.low, each.high, each.estimate.high)]
    for base in own:
        rows, within = [], []
        for place, gauge in enumerate(each.own.gauges.get(base.key) for each in versions):
            if gauge:
                mark = Mark(look, gauge.estimate, value_text(gauge, gauge.estimate.mean))
                rows.append(ChartRow(cure_name(place), [mark]))
                within += [cure_name(place).lower()] * (not gauge.is_off)
        said = _("Within the limit on average: {versions}.").format(versions=listed(within or [""]))
        chart = goal_chart(rows, "", (base.low, base.high), reach, is_share=base.is_share)
        finding = said if within else _("No version is within the limit.")
        yield Plot(f"goal_{number}_{base.players}", _column(base), finding, chart)


def figure_panels(found: CureResults) -> list[Panels]:
    numbered = enumerate(_figures(found), start=1)
    return [Panels([*_plots(found, own, n)], _heading(found, own[0])) for n, own in numbered]
