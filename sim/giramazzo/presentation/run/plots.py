"""The plots of a run, or of a few runs side by side. They are made from `run --json`'s object."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots, highest
from giramazzo.presentation.plots.style import Look, Plot, looks_for
from giramazzo.presentation.run.tables import Summary, estimate_at
from giramazzo.presentation.text import names
from giramazzo.settings import Rules, in_force
from giramazzo.settings.catalogue import Catalogue, catalogue_of, names_of
from giramazzo.translation import _, number, percent

# All have the same number of players, and of tiers.
Runs = Mapping[Look, Summary]


def named(runs: Mapping[str, Summary]) -> Runs:
    return {look: runs[name] for name, look in looks_for(runs).items()}


def _share_text(share: float | None) -> str:
    if share is None:
        return _("not known")
    if 0 < share < 0.001:  # Rare must not read as never.
        return "<" + percent(0.001, 1)
    return percent(share, 1 if share else 0)


def _shares(label: str, runs: Runs, figure: str, *path: str | int) -> ChartRow:
    found = {look: estimate_at(run, figure, *path) for look, run in runs.items()}
    return ChartRow(label, [Mark(look, x, _share_text(x.mean)) for look, x in found.items()])


def _most(rows: Sequence[ChartRow]) -> float:
    return highest(mark.estimate for row in rows for mark in row.marks)


def _wins(name: str, figure: str, rows: Sequence[ChartRow], runs: Runs) -> Plot:
    par = 1 / next(iter(runs.values()))["players"]
    band = Band(par, par, _("equal chances"))
    chart = bars(rows, _("Share of wins"), max(_most(rows), par), band, keyed=len(runs) > 1)
    note = _("The short line at the end of each bar is its 95% interval.")
    return Plot(name, names.figure_name(figure), note, chart)


def seats_plot(runs: Runs) -> Plot:
    seats = range(next(iter(runs.values()))["players"])
    rows = [_shares(names.seat_name(seat), runs, "win_by_seat", seat) for seat in seats]
    return _wins("seats", "win_by_seat", rows, runs)


def length_plot(runs: Runs) -> Plot:
    marks = [
        Mark(look, estimate_at(run, "rounds"), number(run["rounds"]["mean"], 1))
        for look, run in runs.items()
    ]
    longest = max(mark.estimate.high or 0 for mark in marks)
    minutes = (
        _("About {minutes} minutes ({name}).").format(
            name=look.name, minutes=number(run["minutes"]["mean"])
        )
        for look, run in runs.items()
    )
    chart = dots([ChartRow(_("Average"), marks)], names.figure_name("rounds"), (0, longest))
    return Plot("length", _("Length of a game"), " ".join(minutes), chart)


def _catalogue(run: Summary) -> Catalogue:
    return catalogue_of(in_force(Rules().replace(run["rules"]), run["players"]))


def tiers_plot(runs: Runs, groups: Sequence[str] | None = None) -> Plot | None:
    """Of these groups, or of all. None if they have no tiers."""
    catalogues = list(map(_catalogue, runs.values()))
    rows: list[ChartRow] = []
    for group in names_of(catalogues[0].groups) if groups is None else groups:
        ladders = [each.group(group) for each in catalogues]
        rows += [ChartRow(names.title_of(catalogues[0].groups, group))] * bool(ladders[0].at)
        for tier in range(len(ladders[0].at)):
            label = " → ".join(dict.fromkeys(names.tier_name(each, tier) for each in ladders))
            rows.append(_shares(label, runs, "reached", group, tier))
    if not rows:
        return None
    chart = bars(rows, _("Share of a player's scorings"), _most(rows), keyed=len(runs) > 1)
    note = _("Beside each bar is the amount that a player must hold to reach the tier.")
    return Plot("tiers", _("How often each tier is reached"), note, chart)


def run_plots(run: Summary) -> dict[str, Plot]:
    runs = named({"": run})
    plots = [seats_plot(runs), tiers_plot(runs)]
    if len(run["win_by_policy"]) > 1:
        rows = [_shares(name, runs, "win_by_policy", name) for name in run["win_by_policy"]]
        plots.append(_wins("policies", "win_by_policy", rows, runs))
    rows = [_shares(each.title, runs, "endings", each.name) for each in _catalogue(run).endings]
    chart = bars(rows, _("Share of games"), _most(rows), keyed=False)
    plots.append(Plot("endings", names.figure_name("endings"), "", chart))
    return {plot.name: plot for plot in plots if plot}
