"""Changes that were asked for, and that the games to be played would never meet."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from giramazzo.invocation import quoted
from giramazzo.settings.error_wording import listed
from giramazzo.settings.keys import PLAYER_TABLES, Key, Value, item_word
from giramazzo.settings.values import typed_value
from giramazzo.translation import _


@dataclass
class Provenance:
    """How some rules came about. It has no part in what they are."""

    # Overrides, whole or one item of them, that were there when the general setting was given.
    hiding: set[Key] = field(default_factory=set)
    # Where each override was given.
    origins: dict[Key, str] = field(default_factory=dict)
    # Changed by name. A file is meant for every number of players, so its keys are not here.
    typed: set[Key] = field(default_factory=set)
    # The rules files that they began from, in order.
    files: tuple[Path, ...] = ()

    def reveal(self, override: Key) -> None:
        """The override is given anew, so it is meant."""
        self.hiding -= {key for key in self.hiding if override in (key, key.whole())}

    def forget(self, removed: Collection[Key]) -> None:
        self.hiding -= {key for key in self.hiding if key.whole() in removed}
        self.typed -= {key for key in self.typed if key.whole() in removed}


def _at(values: Mapping[Key, Value], key: Key, players: int) -> Value | None:
    value = values[key.whole()]
    if not isinstance(value, tuple):
        return value
    used = value[:players] if item_word(key.setting) == "seat" else value
    return used if key.item is None else next(iter(used[key.item :]), None)


def hidden_changes(
    values: Mapping[Key, Value], provenance: Provenance, counts: Collection[int]
) -> Iterator[str]:
    for key in sorted(provenance.hiding, key=str):
        if key.players not in counts or (key.item is not None and key.whole() in provenance.hiding):
            continue
        assert key.players
        general = key._replace(players=None)
        wanted, own = _at(values, general, key.players), _at(values, key, key.players)
        if wanted is None or wanted == own:
            continue
        if own is None:  # the override has fewer tiers
            key, own = key.whole(), values[key.whole()]
        override = f"{key.shown}={typed_value(own)}"
        origin = provenance.origins.get(key.whole())
        value = values[general.whole()] if key.item is None and general.item is not None else wanted
        yield _(
            "{change} does not apply with {players} players, because {override} overrides it. "
            "To change that too, add {setting}."
        ).format(
            change=f"{general.shown}={typed_value(wanted)}",
            players=key.players,
            override=f"{override} ({origin})" if origin else override,
            setting=quoted(f"{key.shown}={typed_value(value)}"),
        )


def players_of(key: Key) -> list[int]:
    """The numbers of players whose games a setting can change."""
    seats = key.item + 1 if key.item is not None and item_word(key.setting) == "seat" else 0
    return [
        count
        for count, table in PLAYER_TABLES.items()
        if key.players in (None, count)
        and count >= seats
        and (key.setting == f"target.{table}" or not key.setting.startswith("target."))
    ]


def unplayed_changes(keys: Collection[Key], counts: Collection[int]) -> Iterator[str]:
    for key in sorted(keys, key=str):
        if set(counts).isdisjoint(players := players_of(key)):
            yield _(
                "{key} changes nothing here: it is for games of {players} players, and none is "
                "played. Choose them with --players."
            ).format(key=key.shown, players=listed([str(count) for count in players], "or"))
