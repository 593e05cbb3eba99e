"""What the report's plots and tables of wins have in common."""

from collections.abc import Iterable, Sequence

from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import Mark
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.text.language import _, percent
from giramazzo.presentation.text.phrases import share
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.report.survey import Played


def par(players: int) -> Band:
    return Band(1 / players, 1 / players, _("fair: {share}").format(share=percent(1 / players)))


def share_mark(look: Look, found: Estimate) -> Mark:
    return Mark(look, found, _("not known") if found.mean is None else share(found.mean))


def highest(shares: Iterable[Estimate], least: float = 0.0) -> float:
    """The end of an axis that shows them all."""
    return max([least, *(each.high or 0 for each in shares)]) or 1.0


def not_known(matchups: Sequence[Played]) -> str:
    if not any(each.finished for each in matchups):
        return _("No game finished, so nobody won.")
    return _("It is too close to call without more games.")
