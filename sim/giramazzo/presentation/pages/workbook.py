"""A study's tables as one workbook. Its cells have types, so it reads alike in any language."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from numbers import Real
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.settings.sheets.cells import column_name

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
    """Each has its header. A table that is too long for one tab goes on in the next."""
    tabs: dict[str, _Rows] = {}
    for sheet in sheets:
        for start in range(0, len(sheet.rows) or 1, MOST_ROWS):
            rows = sheet.rows[start : start + MOST_ROWS]
            tabs[_tab_name(sheet.name, list(tabs))] = [sheet.columns, *rows]
    return tabs


def _empty_workbook(tabs: dict[str, _Rows]) -> ZipFile:
    import openpyxl  # slow to import

    book = openpyxl.Workbook(write_only=True)
    book.properties.creator = "giramazzo"
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.freeze_panes = "A2"
        for column, cells in enumerate(zip(*rows[:1000], strict=True), start=1):
            longest = max(len(cell) for cell in cells if isinstance(cell, str))
            tab.column_dimensions[column_name(column)].width = min(max(longest, 10) + 3, _WIDEST)
    book.save(empty := io.BytesIO())
    return ZipFile(empty)


@lru_cache(maxsize=4096)
def _text_cell(text: str) -> str:
    """An inline string is never run as a formula. `_x000D_` is how a workbook escapes a letter."""
    legal = _NOT_IN_XML.sub("\ufffd", text[:_LONGEST_TEXT])
    written = escape(re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", legal), {"\r": "&#13;"})
    return f' t="inlineStr"><is><t xml:space="preserve">{written}</t></is></c>'


def _cell(value: object) -> str:
    """What follows a cell's address."""
    if isinstance(value, float):
        return f"><v>{value:z.8g}</v></c>" if math.isfinite(value) else "/>"
    if isinstance(value, int | Real):
        return f"><v>{value + 0}</v></c>"
    return "/>" if value is None or value == "" else _text_cell(str(value))


def _rows_xml(rows: _Rows) -> Iterator[str]:
    letters = [column_name(column + 1) for column in range(len(rows[0]))]
    for number, row in enumerate(rows, start=1):
        cells = (f'<c r="{at}{number}"{_cell(each)}' for at, each in zip(letters, row, strict=True))
        yield f'<row r="{number}">{"".join(cells)}</row>'


def tables_workbook(sheets: Iterable[Sheet]) -> bytes:
    """The same tables give the same bytes, for it holds no date.

    openpyxl makes all but the cells, which would take it ten times as long.
    """
    tabs = _tabs(sheets)
    filling = {f"xl/worksheets/sheet{n}.xml": rows for n, rows in enumerate(tabs.values(), start=1)}
    with _empty_workbook(tabs) as empty, ZipFile(out := io.BytesIO(), "w") as book:
        for name in empty.namelist():
            part = empty.read(name).decode()
            if name in filling:
                before, after = re.split(r"<sheetData\s*/>|<sheetData>\s*</sheetData>", part)
                part = f"{before}<sheetData>{''.join(_rows_xml(filling[name]))}</sheetData>{after}"
            elif name == "docProps/core.xml":
                part = re.sub(r"<dcterms:(created|modified)\b.*?</dcterms:\1>", "", part)
            book.writestr(ZipInfo(name), part, ZIP_DEFLATED, compresslevel=3)
    return out.getvalue()
