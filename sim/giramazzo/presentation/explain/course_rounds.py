"""Figures round by round, as a chart and as a table."""

from collections.abc import Mapping, Sequence

import numpy as np

from giramazzo.presentation.pages.estimate_tables import Label, Sheet
from giramazzo.presentation.plots.charts import highest
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import Chart, Look
from giramazzo.presentation.text.names import players_name
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _, number

_MOST_ROWS = 20


def by_round(
    rounds: Sequence[int], series: Mapping[Look, Sequence[Estimate]], *, is_share: bool
) -> Chart:
    top = 1.05 * highest(each for own in series.values() for each in own)
    values = {look: np.array(own, float) for look, own in series.items()}
    along = list(rounds) if len(rounds) > 1 else [number(rounds[0])]
    return lines(along, values, _("Round"), (0, top), share=is_share)


class RoundSheet(Sheet):
    """Every round in the CSV, and on the page as many as can be read."""

    def __init__(self, name: str, title: str, is_share: bool, key: str = "what") -> None:
        super().__init__(name, title, ("players", key, "round"))
        self._is_share = is_share

    def put(
        self, players: int, key: Label, column: str, rounds: range, values: Sequence[Estimate]
    ) -> None:
        for played, value in zip(rounds, values, strict=True):
            self.add((players, key, played), value)
            if played in rounds[:: 1 + len(rounds) // _MOST_ROWS]:
                row = _("Round {round}").format(round=number(played))
                self.show((players_name(players), row, column), value, share=self._is_share)
