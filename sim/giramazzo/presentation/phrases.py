"""Pieces of wording that the studies' pages share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from giramazzo.presentation.language import _, number, percent
from giramazzo.presentation.names import listed


def players_name(counts: int | Iterable[int]) -> str:
    """As in "2 and 4 players"."""
    each = [counts] if isinstance(counts, int) else counts
    return _("{counts} players").format(counts=listed([number(count) for count in each]))


def share(value: float, decimals: int = 0) -> str:
    """Never rounded to nothing or to everything, which would be another claim."""
    step = 10.0 ** -(decimals + 2)
    if 0 < value < step / 2:
        return "<" + percent(step, decimals)
    if 1 - step / 2 <= value < 1:
        return ">" + percent(1 - step, decimals)
    return percent(value, decimals)


def fine_share(value: float) -> str:
    return share(value, 1)


def tenths(value: float) -> str:
    return number(value, 1)


def by_players(sentences: Mapping[int, str]) -> str:
    """One sentence for each number of players, those that agree said once."""
    counts = defaultdict(list)
    for players, sentence in sentences.items():
        counts[sentence].append(players)
    return " ".join(
        _("With {players}: {sentence}").format(
            players=players_name(each), sentence=sentence[:1].lower() + sentence[1:]
        )
        for sentence, each in counts.items()
    )
