"""What a log's cell says: minutes in their many spellings, a count, or the winning seats."""

import datetime
import re
import unicodedata

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import shortened
from giramazzo.settings.number_parser import CELL, SETTING, parse_number
from giramazzo.settings.sheets.cells import Cell, Moment, Unusable
from giramazzo.translation import _

# Under two minutes, a number is more likely hours, as 1,30 is, or a spreadsheet's part of a day.
FEWEST_MINUTES, MOST_MINUTES = 2, 600
_NOTHING = re.compile(r"[-–—?/.]+|n[./]?[ad]\.?", re.IGNORECASE)
_NUMBER = r"\d{1,6}(?:[.,]\d{1,20})?"
_ABOUT = r"^(?:~|≈|ca\.?|circa|about) ?| ?(?:ca\.?|circa)$"
_HOURS, _MINUTES = r"(?:h|hrs?|hours?|or[ae])\.?", r"(?:'|m|mins?|minut[eio]|minutes)\.?"
_SECONDS = r"""(?:"|''|s|secs?|second[ios]?)\.?"""
_DURATION = re.compile(
    rf"(?:(?P<h>{_NUMBER}) ?{_HOURS}(?: ?(?:e|and|,))? ?)?"
    rf"(?:(?P<m>{_NUMBER}) ?(?:{_MINUTES}(?: ?(?:e )?(?P<s>[0-5]?\d) ?(?:{_SECONDS})?)?)?)?"
)
_IN_WORDS = {r"mezz'? ?ora|half an hour": "30", r"^(un'? ?|an |one )(?=ora|hour)": "1 "}
_IN_WORDS |= {r"(?<= e )mezz[ao]$": "30", r"(?<= e )un quarto$": "15"}
_UNITS = r" ?(?:players|giocatori|rounds?|points?|punt[io]|pts?|p)\.?$"
_SEAT = r"(?:(?:seat|posto|player|giocatore|[pg]) ?)?([0-9])[°ºo]?"


def _moment_text(moment: Moment) -> str:
    if isinstance(moment, datetime.datetime):
        return moment.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(moment, datetime.date):
        return moment.isoformat()
    if isinstance(moment, datetime.time):
        moment = datetime.datetime.combine(datetime.date.min, moment) - datetime.datetime.min
    minutes, seconds = divmod(round(moment.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)


def text_of(cell: Cell) -> str:
    """As it was typed, or as near as a workbook tells."""
    if isinstance(cell, Unusable):
        return cell.text if cell.moment is None else _moment_text(cell.moment)
    # Without the marks that keep text from being a formula in a CSV file.
    return re.sub(r"""(^|;)'(?=[ "]*[=+\-@])""", r"\1", re.sub(r'^="([^"]*)"$', r"\1", cell))


def is_nothing(cell: Cell) -> bool:
    """A dash or the like, for what was not written down."""
    return isinstance(cell, str) and bool(_NOTHING.fullmatch(cell))


def usable_text(cell: Cell) -> str:
    if isinstance(cell, Unusable):
        raise InputError(cell.why.format(key=_("The value"), text=shortened(cell.text)))
    return text_of(cell)


def _plain(text: str) -> str:
    marks = str.maketrans("’′‘´”″", "''''\"\"")
    return " ".join(unicodedata.normalize("NFKC", text[:100].translate(marks)).lower().split())


def whole_number(cell: Cell, least: int, most: int) -> int:
    text = usable_text(cell)
    bare = re.sub(_UNITS, "", _plain(text))
    typed = parse_number(bare, CELL) or parse_number(bare, SETTING)
    found = typed.whole() if typed else None
    if found is None or not least <= found <= most:
        message = _("{text} is not a whole number from {least} to {most}.")
        raise InputError(message.format(text=shortened(text), least=least, most=most))
    return found


def seats_in(cell: Cell, players: int) -> tuple[int, ...]:
    """Counted from 1. Several share a win."""
    text = usable_text(cell)
    parts = re.split(r" ?(?:[,.;+&/=-]|\be\b|\band\b) ?", re.sub(r"[.,]0+$", "", _plain(text)))
    seats = [int(seat[1]) if (seat := re.fullmatch(_SEAT, each)) else 0 for each in parts]
    if not all(1 <= each <= players for each in seats):
        message = _(
            "{text} is not a seat from 1 to {players}. Seat 1 plays first. Write a shared win "
            "as 1+2."
        )
        raise InputError(message.format(text=shortened(text), players=players))
    return tuple(sorted(set(seats)))


def _on_a_clock(first: int, second: int, seconds: int) -> list[float]:
    """A spreadsheet takes 35:20 for hours, and saves it as 35:20:00."""
    in_hours = first * 60 + second + seconds / 60
    return [in_hours] if seconds or first < 3 else [in_hours, first + second / 60]


def _readings(text: str) -> list[float]:
    if clock := re.fullmatch(rf"(\d{{1,3}}):([0-5]\d)(?::([0-5]\d))?(?: ?{_HOURS})?", text):
        first, second, seconds = (int(each or 0) for each in clock.groups())
        return _on_a_clock(first, second, seconds)[: None if text[-1].isdigit() else 1]
    if re.fullmatch(r"\d([.,]\d+)?e\+?0?\d", text):  # a spreadsheet's scientific format
        return [float(text.replace(",", "."))]
    for words, digits in _IN_WORDS.items():
        text = re.sub(words, digits, text)
    if not (parts := _DURATION.fullmatch(text)) or not any(parts.groups()):
        return []
    hours, minutes, extra = (float((each or "0").replace(",", ".")) for each in parts.groups())
    found = [hours * 60 + minutes + extra / 60]
    if dotted := re.fullmatch(r"(\d+)[.,]([0-5]\d)", parts["h"] or ""):
        found.append(int(dotted[1]) * 60 + int(dotted[2]))
    return found


def minutes_in(cell: Cell) -> float:
    is_time = isinstance(cell, Unusable) and isinstance(
        cell.moment, datetime.time | datetime.timedelta
    )
    text = text_of(cell) if is_time else usable_text(cell)
    every = _readings(re.sub(_ABOUT, "", _plain(text)))
    possible = sorted({each for each in every if FEWEST_MINUTES <= each <= MOST_MINUTES})
    if len(possible) > 1:
        message = _("{text} could be {fewer} minutes or {more}. Write it in minutes, as 35.")
        fewer, more = (round(each) for each in possible)
        raise InputError(message.format(text=shortened(text), fewer=fewer, more=more))
    if not possible:
        message = _(
            "{text} is not a length from {least} to {most} minutes. Write one such as 35, "
            "35 min or 1h05."
        )
        raise InputError(
            message.format(text=shortened(text), least=FEWEST_MINUTES, most=MOST_MINUTES)
        )
    return possible[0]
