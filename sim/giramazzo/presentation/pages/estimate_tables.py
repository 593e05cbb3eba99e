"""A study's table of estimates: tidy in CSV and pandas, and one column a line-up on a page."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from giramazzo.presentation.text.estimates import estimate_parts
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import _, number

if TYPE_CHECKING:
    import pandas as pd

Label = str | int
# On the page: a part of the table, a row and a column.
Place = tuple[str, str, str]
_MOST_TAILS = 80
# A spreadsheet runs a cell that starts so. It may also cut a line at a semicolon or a tab.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")


def _cell(value: Label | float | None) -> Label | None:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return f"{value:z.8g}" if isinstance(value, float) else value


@dataclass
class Sheet:
    name: str
    title: str
    # The columns before mean, low and high.
    keys: Sequence[str]
    rows: list[tuple[Label | float | None, ...]] = field(default_factory=list)
    # For people: by part, row and column, a value and its interval.
    shown: dict[str, dict[str, dict[str, tuple[str, str]]]] = field(default_factory=dict)

    def add(self, keys: Sequence[Label | float | None], estimate: Estimate) -> None:
        """In the files only."""
        self.rows.append((*keys, *estimate))

    def show_text(self, place: Place, value: str, under: str = "") -> None:
        part, row, column = place
        self.shown.setdefault(part, {}).setdefault(row, {})[column] = value, under

    def show(self, place: Place, estimate: Estimate, *, share: bool = False) -> None:
        """On the page only."""
        self.show_text(place, *estimate_parts(estimate, share=share, most_decimals=4))

    def show_tails(self, part: str, columns: Mapping[str, Distribution]) -> None:
        """A row for each value or more, thinned out where there are too many to read."""
        low = min(min(each.counts) for each in columns.values()) + 1
        high = max(low, *(each.quantile(0.9999) for each in columns.values()))
        values = list(range(low, high + 1, 1 + (high - low) // _MOST_TAILS))
        for column, distribution in columns.items():
            for value, estimate in distribution.at_least(values).items():
                row = _("{value} or more").format(value=number(value))
                self.show((part, row, column), estimate, share=True)

    @property
    def columns(self) -> list[str]:
        return [*self.keys, *Estimate._fields]

    @property
    def shown_columns(self) -> list[str]:
        rows = (row for part in self.shown.values() for row in part.values())
        return list(dict.fromkeys(column for row in rows for column in row))

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(self.rows, columns=self.columns)
        return frame.astype(dict.fromkeys(Estimate._fields, float))

    def csv(self) -> bytes:
        text = io.StringIO()
        lines = [self.columns, *self.rows]
        csv.writer(text).writerows(map(_cell, line) for line in lines)
        # Without the mark, Excel garbles accents.
        return text.getvalue().encode("utf-8-sig", "replace")
