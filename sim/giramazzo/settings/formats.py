"""Which kind of rules file a name stands for."""

import os
import re
import tomllib
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.keys import PLAYER_TABLES, tidy
from giramazzo.settings.model import Settings
from giramazzo.settings.text_files import read_text
from giramazzo.settings.toml_reader import read_lines

SHEETS = {".csv", ".tsv", ".txt", ".xlsx"}
MAX_TEXT_SHEET_BYTES = 2_000_000
_IN_EXCEL = "In Excel, choose File > Save As, and then Excel Workbook (.xlsx)."
_IN_CALC = "In LibreOffice, choose File > Save As, and then Excel 2007-365 (.xlsx)."
_OTHER_SHEETS = {
    ".xls": _IN_EXCEL,
    ".xlsb": _IN_EXCEL,
    ".xlsm": _IN_EXCEL,
    ".ods": _IN_CALC,
    ".fods": _IN_CALC,
    ".numbers": "In Numbers, choose File > Export To > Excel.",
    ".gsheet": "In Google Sheets, choose File > Download > Microsoft Excel (.xlsx).",
}


def rules_path(given: str | os.PathLike[str], *, saving: bool = False) -> Path:
    if not isinstance(given, str | os.PathLike) or given == "":
        raise InputError(f"{shortened(given)} is not a file's name. Give one such as rules.toml.")
    path = Path(given)
    if advice := _OTHER_SHEETS.get(path.suffix.lower()):
        if saving:
            raise InputError(
                f"{path}: Rules cannot be written as {path.suffix}. "
                "End the name in .xlsx or .csv, which every spreadsheet opens."
            )
        raise InputError(f"{path}: Rules are read from .xlsx and .csv, not {path.suffix}. {advice}")
    return path


def holds_sheet(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in SHEETS
    # Excel gives this ending to its "Unicode text", and Notepad adds it to a TOML file.
    text = read_text(path, "rules file", MAX_TEXT_SHEET_BYTES)
    return not re.search(r"(?im)^(?!sep=)[ \t]*[\w.]+[ \t]*=", text)


def check_replaceable(path: Path) -> None:
    """Policies are TOML too, and somebody's policy must not be lost to a name used twice."""
    try:
        lines = read_lines(path, "rules file") if path.is_file() else []
        tables = set(map(tidy, tomllib.loads("\n".join(lines)))) - {"name"}
    except (OSError, ValueError, RecursionError):
        return
    if tables and tables.isdisjoint([*PLAYER_TABLES.values(), *Settings.model_fields]):
        raise InputError(f"{path} exists, and is not a rules file. Choose another name.")
