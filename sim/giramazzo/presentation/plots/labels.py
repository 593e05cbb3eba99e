"""Text in a plot. It is measured in its font, and what is too wide goes on in the next line."""

import math
import re
import textwrap
import unicodedata

SIZE = 9  # points
LINE = 0.15  # inches
# Only a name that the user chose can be longer.
_MOST_LINES = 6
# A picture in pixels draws a text a little wider than its outline.
_HINTED = 1.03


class _Wrapper(textwrap.TextWrapper):
    """It also breaks a key or a policy's name, after one of its marks."""

    wordsep_re = re.compile(r"( +|(?<=[._:,])(?=[^\W\d]))")


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def literal(text: str) -> str:
    """Any text, so that matplotlib draws it as it stands and never as mathematics."""
    return _printable(text).replace("$", r"\$")


def width_of(text: str, size: float = SIZE, *, bold: bool = False) -> float:
    """In inches. Call it while a chart is drawn, when the style's font is in force."""
    from giramazzo.presentation.plots.figures import text_width

    # The browser draws these in a font of its own, as squares.
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return _HINTED * (text_width(_printable(text), size, bold) + 0.4 * size * wide) / 72


def wrapped(
    text: str, room: float, size: float = SIZE, *, bold: bool = False, most: int = _MOST_LINES
) -> list[str]:
    """As `literal`, in lines no wider than `room` inches."""
    lines, letters = [_printable(text)], len(text)
    while letters > 2 and (widest := max(width_of(x, size, bold=bold) for x in lines)) > room:
        letters = max(min(letters - 1, math.ceil(1.1 * letters * room / widest)), 2)
        lines = _Wrapper(letters, max_lines=most, placeholder="…").wrap(_printable(text)) or [""]
    return list(map(literal, lines))
