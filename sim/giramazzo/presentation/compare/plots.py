"""A variant's plots: what moved most, and the seats."""

from collections.abc import Mapping

from giramazzo.presentation.compare import sentences
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots, share_mark
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.text.effects import effect_label, value_text
from giramazzo.presentation.text.names import seat_name
from giramazzo.presentation.text.panel import witness_name
from giramazzo.presentation.text.phrases import heading_for
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import ROUNDS, Effect
from giramazzo.studies.compare.paired_comparison import Compared, CompareResults
from giramazzo.translation import _

_MOST_DRAWN = 6


def _mark(look: Look, effect: Effect, unit: float) -> Mark:
    scaled = Estimate(*(None if end is None else end / unit for end in effect.difference))
    return Mark(look, scaled, value_text(effect.path, effect.difference.mean, signed=True))


def moved_plot(
    found: CompareResults, variant: int, players: int, looks: Mapping[str, Look]
) -> Plot:
    matchups = found.at(players)
    moves, rows = matchups[0].moves[variant], []
    # The length stands in where nothing moved, since an empty plot says nothing.
    length = [each for each in moves.effects if each.path == ROUNDS]
    for lead in [*moves.moved, *moves.depends, *moves.too_close][:_MOST_DRAWN] or length:
        effects = {each.matchup.name: each.moves[variant].of(lead.path) for each in matchups}
        marks = [_mark(looks[name], each, lead.enough) for name, each in effects.items() if each]
        rows.append(ChartRow(effect_label(lead), marks))
    ends = [end or 0 for row in rows for mark in row.marks for end in mark.estimate]
    limits = min(-2.0, *ends), max(2.0, *ends)
    band = Band(-1, 1, _("too small to matter"))
    chart = dots(rows, _("Change, where 1 is the least that matters"), limits, band)
    heading = heading_for(matchups[0].matchup, witness_name(found.plan))
    finding = sentences.largest_sentence(moves)
    return Plot(f"moved_{variant + 1}_{players}", heading, finding, chart)


def seats_plot(found: CompareResults, compared: Compared, variant: int, most: float) -> Plot:
    players, pair = compared.matchup.players, (compared.base, compared.variants[variant])
    looks = [
        Look(_("Base"), "#9aa4b1", "o", "solid", ""),
        Look(_("Variant"), "#0072b2", "s", "solid", ""),
    ]
    rows = []
    for seat in range(players):
        wins = [each.estimates["win_by_seat", seat] for each in pair]
        rows.append(ChartRow(seat_name(seat), list(map(share_mark, looks, wins))))
    chart = bars(rows, _("Share of the wins"), most, Band(1 / players, 1 / players, _("fair")))
    heading = heading_for(compared.matchup, witness_name(found.plan))
    finding = sentences.seats_sentence(compared, variant)
    return Plot(f"seats_{variant + 1}_{players}", heading, finding, chart)
