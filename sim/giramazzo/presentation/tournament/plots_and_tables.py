"""A tournament's plots and tables."""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, highest
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.style import Plot, looks_for
from giramazzo.presentation.text.blocks import TextTable
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.ranges import share
from giramazzo.presentation.tournament.sentences import mix_sentence, outcome_sentence
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.payoffs import PayoffMatrix
from giramazzo.studies.tournament.equilibrium import Mix
from giramazzo.translation import _, number, percent


def _cell(order: PayoffMatrix, one: str, field: str) -> Cell:
    if one == field:
        return Cell()
    wins = order.wins[one, field].share.mean
    text = "?" if wins is None else share(wins).removesuffix("%")
    return Cell(wins, text, bold=order.beats(one, field))


def matrix_plot(order: PayoffMatrix) -> Plot:
    names, par = order.names, 1 / order.players
    chart = heat_map(
        names,
        names,
        [[_cell(order, one, field) for field in names] for one in names],
        (_("In every other seat"), _("In one seat")),
        _("Its wins (fair: {share})").format(share=percent(par)),
        centre=par,
        share=True,
    )
    heading = players_name(order.players)
    return Plot(f"matrix_{order.players}", heading, outcome_sentence(order), chart)


def mix_plot(mix: Mix) -> Plot:
    kinds = {True: _("in the mix"), False: _("not in the mix")}
    looks, par = looks_for(kinds.values()), 1 / mix.players
    rows = [
        ChartRow(name, [Mark(looks[kinds[name in mix.shares]], wins, share(wins.mean or 0))])
        for name, wins in sorted(mix.against.items(), key=lambda each: -(each[1].mean or 0))
    ]
    most = highest(mix.against.values(), par * 1.1)
    chart = bars(rows, _("Wins against the mix"), most, fair_share(mix.players))
    return Plot(f"mix_{mix.players}", players_name(mix.players), mix_sentence(mix), chart)


def matrix_table(order: PayoffMatrix) -> TextTable:
    """Numbers head the columns, so that any names fit a terminal."""
    names, rows = order.names, []
    for place, one in enumerate(names, start=1):
        cells = (_cell(order, one, field) for field in names)
        texts = [(cell.text or "-") + ("*" if cell.bold else " ") for cell in cells]
        rows.append([f"{number(place)} {one}", *texts])
    shares = (wins.share for wins in order.wins.values())
    error = max(max((s.high or 0) - (s.mean or 0), (s.mean or 0) - (s.low or 0)) for s in shares)
    note = _(
        "Wins in 100 for the row's policy, alone among copies of the column's, within ±{error}. "
        "A fair share is {par}. A * marks where the row beats the column."
    ).format(error=number(max(100 * error, 0.1), 1), par=number(100 / order.players))
    columns = [_("Policy"), *(number(place + 1).rjust(2) for place in range(len(names)))]
    return TextTable(players_name(order.players), note, columns, rows)


def matrix_sheet(orders: Sequence[PayoffMatrix]) -> Sheet:
    title = _("wins of the row's policy, alone among copies of the column's")
    sheet = Sheet("matrix", title, ["players", "policy", "field"])
    for order in orders:
        part = players_name(order.players)
        for one in order.names:
            for field in order.names:
                par = Estimate(*[1 / order.players] * 3)
                wins = par if one == field else order.wins[one, field].share
                sheet.add([order.players, one, field], wins)
                sheet.show((part, one, field), wins, share=True)
    return sheet


def mix_sheet(mixes: Sequence[Mix]) -> Sheet:
    sheet = Sheet("mix", _("wins against the mix"), ["players", "policy", "share_of_mix"])
    for mix in mixes:
        for name, wins in mix.against.items():
            sheet.add((mix.players, name, mix.shares.get(name, 0.0)), wins)
            sheet.show((_("Policy"), name, players_name(mix.players)), wins, share=True)
    return sheet
