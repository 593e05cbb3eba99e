"""The kit's text is written for one number of players at a time. Here those texts are merged, so
that what they share is said once, and any difference is shown with its numbers of players."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.text.names import upper_first
from giramazzo.settings.error_wording import listed
from giramazzo.translation import _, number


class Item(NamedTuple):
    """A paragraph, a step or a table. One with neither text nor rows is left out."""

    text: str
    term: str = ""
    head: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Form(NamedTuple):
    # For which numbers of players; empty if for all.
    label: str
    item: Item


# An item is matched with those of other numbers of players by its key, or by its place.
Items = Mapping[str, Item] | Sequence[Item]
Kind = Literal["paragraphs", "steps", "bullets", "ladders", "example", "columns"]
Part = tuple[Kind, Callable[[Game], Items]]


class Block(NamedTuple):
    kind: Kind
    entries: list[list[Form]]


class Chapter(NamedTuple):
    title: str
    label: str
    blocks: list[Block]


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def as_sentence(clause: str) -> str:
    return f"{upper_first(clause)}."


def either_count(counts: Iterable[int]) -> str:
    return _("{counts} players").format(counts=listed(list(map(number, counts)), "or"))


def _label_for(counts: Sequence[int], games: Sequence[Game]) -> str:
    if len(counts) == len(games):
        return ""
    return _("With {players}").format(players=either_count(counts))


def _keyed(items: Items) -> dict[object, Item]:
    pairs = items.items() if isinstance(items, Mapping) else enumerate(items)
    return dict(pairs)


def merged(games: Sequence[Game], write: Callable[[Game], Items]) -> dict[object, list[Form]]:
    found: dict[object, dict[Item, list[int]]] = {}
    for game in games:
        for key, item in _keyed(write(game)).items():
            forms = found.setdefault(key, {})
            if item.text or item.rows:
                forms.setdefault(item, []).append(game.players)
    return {
        key: [Form(_label_for(counts, games), item) for item, counts in forms.items()]
        for key, forms in found.items()
        if forms
    }


def chapter(
    games: Sequence[Game], title: str, *parts: Part, only: Callable[[Game], object] = bool
) -> list[Chapter]:
    """None if it has nothing to say. `only` picks the games that have it at all."""
    own = list(filter(only, games))
    blocks = [Block(kind, list(merged(own, write).values())) for kind, write in parts]
    if not (blocks := [each for each in blocks if each.entries]):
        return []
    return [Chapter(title, _label_for([each.players for each in own], games), blocks)]
