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


# A new rule's name is read as it is written, since its parts may be any words.
_NAME = r"(?:the\s+(?!(?:if|and|or|events)\b))?([a-z][a-z0-9_]*)(?![\w.])"


def _tokens(text: str) -> list[tuple[str, tuple[int, int]]]:
    """Each with its span. Letter case and the word "the" make no difference."""
    found = [(match[0].lower().replace("’", "'"), match.span()) for match in _TOKEN.finditer(text)]
    return [(_SAME_AS.get(token, token), span) for token, span in found if token != "the"]


@cache
def _spelt(phrase: str) -> list[str]:
    return [token for token, _span in _tokens(phrase)]


class Scanner:
    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFC", text)
        found = _tokens(self._text)
        self._tokens = [token for token, _span in found]
        self._starts = [start for _token, (start, _end) in found]
        # How far the text is read once this many tokens are.
        self._ends = [0, *(end for _token, (_start, end) in found)]
        self._at = 0

    def next(self) -> str:
        """Empty at the end."""
        return "".join(self._tokens[self._at : self._at + 1])

    def skip(self) -> None:
        self._at += 1

    def _longest(self, phrases: Iterable[str]) -> str:
        rest = self._tokens[self._at :]
        here = [phrase for phrase in phrases if rest[: len(_spelt(phrase))] == _spelt(phrase)]
        return max(here, key=lambda phrase: len(_spelt(phrase)), default="")

    def take(self, phrases: Iterable[str]) -> str | None:
        """The longest of the phrases that stands here, if any does."""
        longest = self._longest(phrases)
        self._at += len(_spelt(longest))
        return longest or None

    def _naming(self, phrase: str, unless: Iterable[str]) -> re.Match[str] | None:
        parts = (_NAME if word == "NAME" else word for word in phrase.split() if word != "the")
        pattern = re.compile(r"\s*(?:the\s+)?" + r"\s+".join(parts) + r"\b", re.IGNORECASE)
        found = pattern.match(self._text, self._ends[self._at])
        if found and found.end() > self._ends[self._at + len(_spelt(self._longest(unless)))]:
            return found
        return None

    def names(self, phrase: str) -> bool:
        """Whether the phrase stands here, with any name for its NAME."""
        return bool(self._naming(phrase, ()))

    def take_name(self, phrase: str, unless: Iterable[str] = ()) -> str | None:
        """What stands for the phrase's NAME here, unless one of the other phrases reads as far."""
        if not (found := self._naming(phrase, unless)):
            return None
        self._at = sum(start < found.end() for start in self._starts)
        self._ends[self._at] = found.end()
        return found[1].lower()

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
