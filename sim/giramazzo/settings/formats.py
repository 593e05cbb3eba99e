"""Which kind of rules file a name stands for."""

import os
import re
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.rule_writers import KIT_SUFFIXES
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.text_files import read_text
from giramazzo.translation import _

SHEETS = {".csv", ".tsv", ".txt", ".xlsx"}
MAX_TEXT_SHEET_BYTES = 2_000_000


def how_to_export(suffix: str) -> str | None:
    """For a spreadsheet's own format, which is not read."""
    in_excel = _("In Excel, choose File > Save As, and then Excel Workbook (.xlsx).")
    in_calc = _("In LibreOffice, choose File > Save As, and then Excel 2007-365 (.xlsx).")
    return {
        **dict.fromkeys((".xls", ".xlsb", ".xlsm"), in_excel),
        **dict.fromkeys((".ods", ".fods"), in_calc),
        ".numbers": _("In Numbers, choose File > Export To > Excel."),
        ".gsheet": _("In Google Sheets, choose File > Download > Microsoft Excel (.xlsx)."),
    }.get(suffix.lower())


def named_path(given: str | os.PathLike[str]) -> Path:
    if not isinstance(given, str | os.PathLike) or given == "":
        message = _("{value} is not a file's name. Give one such as rules.toml.")
        raise InputError(message.format(value=shortened(given)))
    return Path(given)


def rules_path(given: str | os.PathLike[str]) -> Path:
    """Of a file to read."""
    path = named_path(given)
    if advice := how_to_export(path.suffix):
        message = _("{path}: Rules are read from .xlsx and .csv, not {suffix}.")
        raise InputError(f"{message.format(path=path, suffix=path.suffix)} {advice}")
    if path.suffix.lower() in KIT_SUFFIXES:
        message = _("{path}: Rules cannot be read from a page. Give a .toml, .xlsx or .csv file.")
        raise InputError(message.format(path=path))
    return path


def holds_sheet(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in SHEETS
    # Excel gives this ending to its "Unicode text", and Notepad adds it to a TOML file.
    text = read_text(path, "rules file", MAX_TEXT_SHEET_BYTES)
    return not re.search(r"(?im)^(?!sep=)[ \t]*[\w.]+[ \t]*=", text)
