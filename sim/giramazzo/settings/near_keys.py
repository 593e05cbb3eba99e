"""The settings that a mistyped key may have meant. No guess is better than a wrong one."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from giramazzo.settings.italian_names import to_english, to_italian

_DIGITS = {
    word: str(digit)
    for digit, words in enumerate(
        ["one ones uno 1s", "two twos due 2s", "three threes tre 3s", "four fours quattro"], start=1
    )
    for word in words.split()
}
_PLAYERS = ("players", "giocatori")
# More guesses than this are no help.
_MOST = 3


def _alike(typed: str, known: str, least: float) -> bool:
    return SequenceMatcher(None, typed, known).ratio() >= least


def _stands_for(typed: str, known: str) -> bool:
    """The same number, or the same word, perhaps misspelt or cut short."""
    if typed in _DIGITS or typed.isdigit():
        return _DIGITS.get(typed, typed) == _DIGITS.get(known)
    return _alike(typed, known, 0.75) or (len(typed) > 2 and known.startswith(typed))


def _words(key: str) -> list[str]:
    # "players" alone says nothing about which setting is meant.
    return [word for word in re.findall(r"\d+s?|[^\W\d_]+", key) if word not in _PLAYERS]


def _left_out(typed: str, key: str) -> int | None:
    """How many of the key's words were not typed. None if a typed word has no place in it."""
    spelt = re.sub(r"[._]", "", typed)
    endings = (key, key.rpartition(".")[2])
    if spelt in (re.sub(r"[._]", "", ending) for ending in endings):
        return 0
    left = _words(key)
    for word in _words(typed):
        # Two words may have run together.
        found = [known for known in left if _stands_for(word, known)][:1] or next(
            ([a, b] for a, b in pairwise(left) if word == a + b), []
        )
        if not found:
            return None
        for known in found:
            left.remove(known)
    return len(left) if _words(typed) else None


def nearest(typed: str, keys: Sequence[str]) -> list[str]:
    """The keys in which each typed word has a place, in either language, with the fewest others."""
    english = to_english(typed)
    scores = [
        (score, key)
        for key in keys
        for score in (_left_out(english, key), _left_out(typed, to_italian(key)))
        if score is not None
    ]
    found = list(dict.fromkeys(key for score, key in scores if score == min(scores)[0]))
    if not found and english.count(".") == 1:  # the right name under the wrong group
        namesakes = [key for key in keys if key.endswith("." + english.partition(".")[2])]
        return namesakes if len(namesakes) == 1 else []
    return found if len(found) <= _MOST else []


def nearest_table(typed: str, tables: Sequence[str]) -> str | None:
    """As two_players for 2_players or 2p."""
    count, *others = re.findall(r"\d+|[^\W\d_]+", typed) or [""]
    if len(others) != 1 or not any(
        word.startswith(others[0]) or _alike(others[0], word, 0.75) for word in _PLAYERS
    ):
        return None
    spellings = ((table, each) for table in tables for each in (table, to_italian(table)))
    return next((table for table, each in spellings if _stands_for(count, _words(each)[0])), None)
