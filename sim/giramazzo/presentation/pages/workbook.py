"""A study's tables as one workbook. Its cells have types, so it reads alike in any language."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.translation import _

# Excel's limits: rows below a header, and letters in a cell and in a tab's name.
MOST_ROWS, _LONGEST_TEXT, _LONGEST_NAME = 1_048_575, 32_767, 31
_WIDEST = 50
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_Rows = Sequence[Sequence[object]]


def _tab_name(wanted: str, taken: Sequence[str]) -> str:
    # Excel ignores letter case here, and keeps "History" for itself.
    used = {"history", *(name.lower() for name in taken)}
    name = stem = re.sub(r"[^\w.-]", "_", wanted, flags=re.ASCII)[:_LONGEST_NAME] or "_"
    number = 1
    while name.lower() in used:
        number += 1
        name = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]}_{number}"
    return name


def _tabs(sheets: Iterable[Sheet]) -> dict[str, _Rows]:
    """Each has its header. A table that is too long for one tab goes on in the next.

    The first tab lists the others, with their titles.
    """
    tabs: dict[str, _Rows] = {}
    contents = [(_("Tab"), _("What it holds"))]
    for sheet in sheets:
        for start in range(0, len(sheet.rows) or 1, MOST_ROWS):
            rows = sheet.rows[start : start + MOST_ROWS]
            name = _tab_name(sheet.name, list(tabs))
            tabs[name] = [sheet.columns, *rows]
            contents.append((name, sheet.title))
    return {_tab_name(_("Contents"), list(tabs)): contents, **tabs}


def _cell(value: object) -> object:
    """Numbers have the CSV's digits."""
    if isinstance(value, str):
        return _NOT_IN_XML.sub("\ufffd", value[:_LONGEST_TEXT])
    if isinstance(value, float):
        return float(f"{value:z.8g}") if math.isfinite(value) else None
    return int(value) if isinstance(value, bool) else value


def tables_workbook(sheets: Iterable[Sheet]) -> bytes:
    """XlsxWriter is faster than openpyxl, and gives the same bytes for the same tables."""
    import xlsxwriter  # slow to import

    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"author": "giramazzo", "created": datetime(2000, 1, 1)})
        for name, rows in _tabs(sheets).items():
            tab = book.add_worksheet(name)
            tab.freeze_panes(1, 0)
            for column, cells in enumerate(zip(*rows[:1000], strict=True)):
                longest = max(len(cell) for cell in cells if isinstance(cell, str))
                tab.set_column(column, column, min(max(longest, 10) + 3, _WIDEST))
            for number, row in enumerate(rows):
                for column, cell in enumerate(map(_cell, row)):
                    if cell not in (None, ""):
                        # `write` would take some texts for formulas or links.
                        write = tab.write_string if isinstance(cell, str) else tab.write_number
                        write(number, column, cell)
    return out.getvalue()
