"""Rows as an .xlsx workbook, with a menu of choices for each setting that is a word."""

import io
import re
import textwrap
from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.fields import Field, rule_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import canonical, split_players
from giramazzo.settings.sheets.labels import blank_of, field_in
from giramazzo.translation import _

_WIDTHS = (44, 18, 100)
_LINE_HEIGHT = 15
_BOLD = Font(name="Calibri", size=11, bold=True)
_LINE = Side(style="thin", color="FFBFBFBF")


def workbook_bytes(
    rows: Iterable[Sequence[int | str]], *, fitted: bool = True, marked: Container[int] = ()
) -> bytes:
    """Release 0.1 did not fit the rows' heights to their text. `marked` rows count from 0."""
    book = openpyxl.Workbook()
    book.properties.creator = "giramazzo"
    tab = book.active
    tab.title = _("Rules")
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = tab.cell(number, column, None if value == "" else value)
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=column == 3)
            if number == 1:
                cell.font = _BOLD
            if value and isinstance(value, str):
                cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)  # escapes _xHHHH_
                cell.data_type = "s"  # text, even if it starts with =
        if field := field_in(str(row[0])):
            _offer_values(tab, number, field)
            _mark_new_rule(tab, number, field)
        if number - 1 in marked:
            for cell in (tab.cell(number, 1), tab.cell(number, 2)):
                cell.font, cell.fill = _BOLD, PatternFill("solid", fgColor="FFFFD9A0")
        if fitted:
            _fit_height(tab, number)
    for letter, width in zip("ABC", _WIDTHS, strict=True):
        tab.column_dimensions[letter].width = width
    tab.freeze_panes = "B2"
    return with_checksum(_undated(book))


def _undated(book: openpyxl.Workbook) -> bytes:
    """The same rules give the same bytes, so that a study's folder knows its own answer again."""
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    ExcelWriter(book, ZipFile(dated := io.BytesIO(), "w")).save()
    with ZipFile(dated) as parts, ZipFile(out := io.BytesIO(), "w") as archive:
        for name in parts.namelist():
            archive.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)
        archive.comment = BLANK.encode()
    return out.getvalue()


def _fit_height(tab: Worksheet, row: int) -> None:
    """LibreOffice may leave a row one line high, with its wrapped text over the next."""
    cells = (tab.cell(row, column) for column in (1, 2, 3))
    wrapped = [(x, width) for x, width in zip(cells, _WIDTHS, strict=True) if x.alignment.wrap_text]
    lines = max(len(textwrap.wrap(str(cell.value or ""), width)) for cell, width in wrapped)
    if lines > 1:
        tab.row_dimensions[row].height = _LINE_HEIGHT * lines


def _offer_values(tab: Worksheet, row: int, field: Field) -> None:
    if field.is_text:
        tab.cell(row, 2).number_format = "@"  # a name typed there later stays text
    elif field.choices:
        choices = f'"{",".join(map(localised, field.choices))}"'
        menu = DataValidation(type="list", formula1=choices, allow_blank=True)
        menu.add(f"B{row}")
        tab.add_data_validation(menu)


def _mark_new_rule(tab: Worksheet, row: int, field: Field) -> None:
    """Its first row is bold, and the cells of one that is yet to be written are yellow."""
    key, value = tab.cell(row, 1), tab.cell(row, 2)
    setting = split_players(canonical(key.value))[1]
    if not (rule := rule_of(setting)):
        return
    if setting in (rule, f"{rule}.name"):
        for cell in (key, value, tab.cell(row, 3)):
            cell.font, cell.border = _BOLD, Border(top=Side(style="thin"))
    if blank_of(key.value):
        value.fill = PatternFill("solid", fgColor="FFFFF9DB")
        value.border = Border(_LINE, _LINE, _LINE, _LINE)
    if field.is_text:
        value.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
    elif field.limits and value.value != "[]":
        least, most = field.limits
        words = _("a whole number from {least} to {most}").format(least=least, most=most)
        check = DataValidation(
            type="whole",
            operator="between",
            formula1=least,
            formula2=most,
            allow_blank=True,
            showErrorMessage=True,
            error=words.capitalize(),
        )
        check.add(value)
        tab.add_data_validation(check)
