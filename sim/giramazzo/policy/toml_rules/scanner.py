"""Splits a rule into tokens, matches phrases, and says what was expected where it fails."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import one_line, shortened
from giramazzo.translation import _

_TOKEN = re.compile(r"\w+(?:\.\w+)+|[^\W_]+(?:['’]s\b)?|[<>=!]=|[^\s_]")
_COUNTING = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_SAME_AS = {
    **{name: str(number) for number, name in enumerate(_COUNTING)},
    **{"1s": "ones", "2s": "twos", "3s": "threes", "are": "is", "have": "hold"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-"},
}


def _tokens(text: str) -> list[tuple[str, int]]:
    """Each with where it starts. Letter case and the word "the" make no difference."""
    found = [(match[0].lower().replace("’", "'"), match.start()) for match in _TOKEN.finditer(text)]
    return [(_SAME_AS.get(token, token), start) for token, start in found if token != "the"]


@cache
def _spelt(phrase: str) -> list[str]:
    return [token for token, _start in _tokens(phrase)]


class Scanner:
    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFC", text)
        found = _tokens(self._text)
        self._tokens = [token for token, _start in found]
        self._starts = [start for _token, start in found]
        self._at = 0

    def next(self) -> str:
        """Empty at the end."""
        return "".join(self._tokens[self._at : self._at + 1])

    def skip(self) -> None:
        self._at += 1

    def take(self, phrases: Iterable[str]) -> str | None:
        """The longest of the phrases that stands here, if any does."""
        rest = self._tokens[self._at :]
        here = [phrase for phrase in phrases if rest[: len(_spelt(phrase))] == _spelt(phrase)]
        if not here:
            return None
        longest = max(here, key=lambda phrase: len(_spelt(phrase)))
        self._at += len(_spelt(longest))
        return longest

    def need(self, phrases: Iterable[str], allowed: str = "") -> str:
        known = list(phrases)
        found = self.take(known)
        if found is None:
            raise self.unknown(known, allowed)
        return found

    def unknown(self, phrases: Iterable[str], allowed: str = "") -> InputError:
        """`allowed` stands in for a list of phrases that is too long to read."""
        known, rest = list(phrases), self._tokens[self._at :]

        def likeness(phrase: str) -> float:
            spelt = _spelt(phrase)
            return max(
                difflib.SequenceMatcher(None, " ".join(rest[:length]), " ".join(spelt)).ratio()
                for length in range(max(len(spelt) - 1, 1), len(spelt) + 2)
            )

        nearest = max(known, key=likeness)
        hint = (
            " " + _("Did you mean {name}?").format(name=f'"{nearest}"')
            if likeness(nearest) >= 0.6
            else ""
        )
        problem = _("The rule {rule} stops too soon.").format(rule=shortened(self._text))
        if rest:
            problem = _('Cannot read "{rest}".').format(
                rest=one_line(self._text[self._starts[self._at] :].strip())
            )
        allowed = allowed or ", ".join(f'"{phrase}"' for phrase in known)
        return InputError(
            _("{problem}{hint} Allowed here: {allowed}.").format(
                problem=problem, hint=hint, allowed=allowed
            )
        )
