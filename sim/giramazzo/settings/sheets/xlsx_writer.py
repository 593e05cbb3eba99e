"""Rows as an .xlsx workbook, with a menu of choices for each reading."""

import io
import re
from collections.abc import Iterable, Sequence
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.datavalidation import DataValidation

from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.italian_names import localised, to_english
from giramazzo.settings.meanings import reading_of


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
                cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)  # escapes _xHHHH_
                cell.data_type = "s"  # text, even if it starts with =
        key = to_english(str(row[0]))
        if key == "name":
            tab.cell(number, 2).number_format = "@"  # a name typed there later stays text
        elif reading := reading_of(key):
            choices = f'"{localised(reading.default)},{localised(reading.other)}"'
            menu = DataValidation(type="list", formula1=choices, allow_blank=True)
            menu.add(f"B{number}")
            tab.add_data_validation(menu)
    for letter, width in zip("ABC", (44, 18, 100), strict=True):
        tab.column_dimensions[letter].width = width
    tab.freeze_panes = "B2"
    out = io.BytesIO()
    book.save(out)
    with ZipFile(out, "a") as archive:
        archive.comment = BLANK.encode()
    return with_checksum(out.getvalue())
