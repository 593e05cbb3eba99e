"""The one parser of typed numbers, and the notation that each place accepts."""

import re
from decimal import Decimal
from typing import NamedTuple


class Notation(NamedTuple):
    """Regular expressions over lower-case text. By default, one matches nothing."""

    decimal: str  # a point or a comma in it is the decimal mark
    grouped: str = "(?!)"  # in its first group, every mark separates thousands
    ambiguous: str = "(?!)"  # as 1.000, which is one to some people and a thousand to others


# A plus sign is refused: whoever types +2 may well mean two more than before.
SETTING = Notation(r"-?[0-9]+(\.0+)?", ambiguous="-?[1-9][0-9]{0,2}[.,][0-9]{3}")
# What a spreadsheet's number formats make of a whole number. Digits alone are a SETTING.
CELL = SETTING._replace(
    decimal=r"-?[0-9]{1,99}[.,]0*|[0-9]([.,][0-9]{1,15})?e\+?0?[0-9]",
    grouped=r"([0-9]{1,3}(?:(?:[\s'’][0-9]{3})+|\.[0-9]{3}(?=,)|,[0-9]{3}(?=\.)))([.,]0+)?",
)
COUNT = Notation(
    r"(?a)\d{1,25}(\.\d{1,15})?(e\+?\d{1,2})? ?[kmg]?",
    grouped=r"(?a)([1-9]\d{0,2}(?:([,_ '])\d{3}(\2\d{3}){0,8}|(\.\d{3}){1,9}))",
    ambiguous=r"[0-9]+\.[0-9]{3}",
)
GOAL = Notation(
    r"(?a)-?(\d{1,12}([.,]\d{1,20})?|\.\d{1,20})(e-?\d\d?)? *%?",
    # Nobody ends a fraction in 0, so 1.500 is in doubt where 8.125 is not.
    ambiguous=r"(?a)[1-9]\d{0,2}(,\d{3}|\.\d\d0)",
)
_DIGITS = r"\d+(_\d+)*"
PARAMETER = Notation(rf"[+-]?({_DIGITS}(\.({_DIGITS})?)?|\.{_DIGITS})(e[+-]?{_DIGITS})?\s*%?")
REAL = Notation(PARAMETER.decimal.replace(r"\.", "[.,]"), ambiguous=r"[1-9],\d{3}")
_MULTIPLIERS = {"k": 10**3, "m": 10**6, "g": 10**9}


class TypedNumber(NamedTuple):
    literal: str  # as Python writes a number
    suffix: str  # k, m, g, % or nothing
    is_ambiguous: bool

    def whole(self) -> int | None:
        exact = Decimal(self.literal) * _MULTIPLIERS.get(self.suffix, 1)
        return int(exact) if exact == int(exact) and not self.is_ambiguous else None

    def real(self) -> float:
        return float(self.literal) / (100 if self.suffix == "%" else 1)


def with_two_dots(typed: str) -> str:
    """A range such as 30-32, 30–32 or -5--1, as 30..32. Only a dash after a number joins two."""
    text = re.sub("[–—−]", "-", typed).replace("…", "..")
    return text if ".." in text else re.sub(r"(?<=[\d%])(-| +- +)(?=[-+]?\.?\d)", "..", text)


def parse_number(typed: str, notation: Notation) -> TypedNumber | None:
    text = typed.lower()
    if grouped := re.fullmatch(notation.grouped, text):
        return TypedNumber(re.sub(r"\D", "", grouped[1]), "", False)
    is_ambiguous = bool(re.fullmatch(notation.ambiguous, text))
    if not is_ambiguous and not re.fullmatch(notation.decimal, text):
        return None
    literal = text.rstrip("kmg%")
    return TypedNumber(literal.strip().replace(",", "."), text[len(literal) :], is_ambiguous)
