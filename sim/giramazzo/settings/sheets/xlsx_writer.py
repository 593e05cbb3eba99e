"""Rows as an .xlsx workbook, with a menu of choices for each reading."""

import io
import re
from collections.abc import Iterable, Sequence

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from giramazzo.settings.meanings import READINGS


def workbook_bytes(rows: Iterable[Sequence[int | str]]) -> bytes:
    book = openpyxl.Workbook()
    book.properties.creator = "giramazzo"
    tab = book.active
    tab.title = "Rules"
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = tab.cell(number, column, value)
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=column == 3)
            if number == 1:
                cell.font = Font(name="Calibri", size=11, bold=True)
            if isinstance(value, str):
                cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)  # not an escape
                cell.data_type = "s"  # whatever it starts with
        if row[0] == "name":
            tab.cell(number, 2).number_format = "@"  # and so is the next name typed there
        elif reading := READINGS.get(str(row[0]).partition("readings.")[2]):
            choices = f'"{reading.default},{reading.other}"'
            menu = DataValidation(type="list", formula1=choices, allow_blank=True)
            menu.add(f"B{number}")
            tab.add_data_validation(menu)
    for letter, width in zip("ABC", (44, 18, 100), strict=True):
        tab.column_dimensions[letter].width = width
    tab.freeze_panes = "B2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
