"""One figure in several versions of the rules, against the range that it should lie in."""

import math
from collections.abc import Iterable, Sequence

from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, dots
from giramazzo.presentation.plots.style import Chart
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _


def goal_chart(
    rows: Sequence[ChartRow],
    axis: str,
    goal: tuple[float | None, float | None],
    reach: Iterable[float | None],
    *,
    is_share: bool,
) -> Chart:
    """The scale covers the goal and `reach`, so that charts which stand together can share it.

    An open end of the goal is None or infinite.
    """
    scale = 100 if is_share else 1
    most = scale * max(end for end in (0, *goal, *reach) if end is not None and math.isfinite(end))
    low, high = goal[0] or 0, math.inf if goal[1] is None else goal[1]

    def scaled(estimate: Estimate) -> Estimate:
        return Estimate(*(end and scale * max(end, 0) for end in estimate))

    drawn = [
        ChartRow(label, [each._replace(estimate=scaled(each.estimate)) for each in marks])
        for label, marks in rows
    ]
    band = Band(scale * max(low, 0), min(scale * high, 2 * most), _("the goal"))
    return dots(drawn, _("in 100") if is_share else axis, (0, most), band)
