"""A sheet's cells: what each one says, and how to write text so that it stays text."""

import datetime
import re
from pathlib import Path
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, Value, item_word
from giramazzo.settings.number_parser import CELL, parse_number
from giramazzo.settings.values import parse_value
from giramazzo.translation import _

MAX_ROWS = 2_000
MAX_COLUMNS = 100
Moment = datetime.date | datetime.time | datetime.timedelta


class Unusable(NamedTuple):
    """A cell that can be no setting's value. It does no harm in a title or a note."""

    why: str  # a message with the field {key}, and perhaps {text}
    text: str = ""
    # What a date or a time holds. A playtest log has a use for those.
    moment: Moment | None = None


Cell = str | Unusable
# Only the cells that hold something, by row and then by column, each counted from 1.
Row = dict[int, Cell]
Grid = dict[int, Row]

_DATE = r"\d{1,4}([/-]\w{1,9}){1,2}([ T][\d:.]+)?|\d+\.\d+\.\d{2,4}|[a-z]{3}-\d\d|\d+:\d\d.*"
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|gen|mag|giu|lug|ago|set|ott|dic"


def date_cell(moment: Moment | None = None) -> Unusable:
    return Unusable(
        _(
            "{key} is a date or a time. A spreadsheet makes one of 1/2 or 3-5. "
            "Set the cell's format to Number, or to Text for a name, and type it again."
        ),
        moment=moment,
    )


def formula_error(shown: str) -> Unusable:
    why = _("{key} is {text}, a formula's error. Mend the formula, or type the value.")
    return Unusable(why, shown)


def column_name(column: int) -> str:
    higher, letter = divmod(column - 1, 26)
    return (column_name(higher) if higher else "") + chr(ord("A") + letter)


def row_place(path: Path, row: int) -> str:
    return _("{path}, row {row}").format(path=path, row=row)


def escaped(text: str, *, typed: bool) -> str:
    """Text with an apostrophe wherever a spreadsheet might see a formula, a number or a date.

    Where cells have types (`typed`), text stays text, so only apostrophes themselves are escaped.
    """
    if typed:
        return re.sub("(^|;)(?=')", r"\1'", text)
    # An Italian spreadsheet starts a new cell at a semicolon, even between quotes.
    safe = re.sub(r""";(?=[ "]*[=+\-@'])""", ";'", text)
    converted = re.fullmatch(rf"true|false|vero|falso|({_MONTHS})[a-z]*[\W\d]+", text, re.I)
    return safe if text[0].isalpha() and not converted else "'" + safe


def _unescaped(text: str) -> str:
    return re.sub("(^|;)'", r"\1", text)


def is_number(cell: Cell) -> bool:
    """Whether it is meant as a number or a list of them, well written or not."""
    if isinstance(cell, Unusable):
        return True
    return re.fullmatch(r"""[\W_]*\d[\W\d_]*(e[+-]?\d+)?|\[ *]""", cell[:100], re.I) is not None


def cell_value(key: Key, cell: Cell) -> Value:
    field = field_of(key.setting)
    if isinstance(cell, str) and not field.is_text:
        cell = _classified(cell)
    if isinstance(cell, Unusable):
        raise InputError(cell.why.format(key=key.shown, text=shortened(cell.text)))
    text = _unescaped(cell)
    if not key.is_list and field.limits:
        # A number loses its number format. Anything else is left as it is, for its refusal.
        number = parse_number(text, CELL)
        if number and (whole := number.whole()) is not None:
            return parse_value(key, str(whole))
    # A new group often has one tier, so there a lone whole number is taken as meant.
    if key.is_list and re.fullmatch(r"-?\d+[.,]\d+" if key.rule else r"\d+([.,]\d+)?", text):
        first = key._replace(item=0).shown
        if item_word(key.setting) == "tier":
            raise InputError(
                _(
                    "{key} is {text}, which could be a list or what a spreadsheet made of one. "
                    "Put the list in brackets, as [1, 3], or give each tier its own row, as "
                    "{first}."
                ).format(key=key.shown, text=shortened(text), first=first)
            )
        raise InputError(
            _(
                "{key} is {text}, which could be a list or what a spreadsheet made of one. Put "
                "the list in brackets, as [1, 3], or give each seat its own row, as {first}."
            ).format(key=key.shown, text=shortened(text), first=first)
        )
    return parse_value(key, text)


def _classified(text: str) -> Cell:
    if quoted := re.fullmatch(r'="([^"]*)"', text):  # how some programs mark text in a CSV
        return quoted[1]
    if text.startswith("="):
        why = _(
            "{key} is {text}, a formula with no saved value. "
            "Type the value, or save the sheet again with values in place of formulas."
        )
        return Unusable(why, text)
    if re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+", text):
        return formula_error(text)
    return date_cell() if re.fullmatch(_DATE, text, re.IGNORECASE) else text
