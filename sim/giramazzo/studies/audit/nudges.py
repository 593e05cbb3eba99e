"""The small changes that an audit tries: each reading switched, each number up and down."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from operator import attrgetter

from giramazzo.errors import InputError
from giramazzo.settings import READINGS, Rules, in_force
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Key, item_word
from giramazzo.settings.rules import key_that_counts

# A number moves by this part of itself, and by at least 1.
STEP = 0.1


class Kind(Enum):
    READING = "reading"
    NUMBER = "number"
    TIER = "tier"


@dataclass(frozen=True)
class Nudge:
    key: Key
    # "up", "down" or "switch"
    direction: str
    players: int
    before: int | str
    after: int | str

    @property
    def setting(self) -> str:
        return str(self.key)

    @property
    def kind(self) -> Kind:
        if isinstance(self.before, str):
            return Kind.READING
        return Kind.TIER if item_word(self.key.setting) == "tier" else Kind.NUMBER

    def applied_to(self, rules: Rules) -> Rules:
        """Raises InputError, with the reason, if the rules would be impossible."""
        key = key_that_counts(rules, self.key, self.players)
        nudged = rules.replace({str(key): self.after})
        in_force(nudged, self.players)
        return nudged


def _values(rules: Rules, players: int) -> Iterator[tuple[Key, int | str]]:
    settings = in_force(rules, players)
    for setting in RULEBOOK:
        other_target = setting.startswith("target.") and not setting.endswith(
            PLAYER_TABLES[players]
        )
        if setting == "name" or other_target:
            continue
        value = attrgetter(setting)(settings)
        if isinstance(value, tuple):
            items = value[:players] if item_word(setting) == "seat" else value
            yield from ((Key(setting, item=place), each) for place, each in enumerate(items))
        else:
            yield Key(setting), value


def nudges_of(rules: Rules, players: int) -> Iterator[Nudge]:
    for key, value in _values(rules, players):
        if isinstance(value, str):
            reading = READINGS[key.setting.removeprefix("readings.")]
            other = reading.other if value == reading.default else reading.default
            yield Nudge(key, "switch", players, value, other)
        else:
            step = max(1, int(value * STEP + 0.5))
            yield Nudge(key, "up", players, value, value + step)
            yield Nudge(key, "down", players, value, value - step)


def why_impossible(nudge: Nudge, rules: Rules) -> str | None:
    try:
        nudge.applied_to(rules)
    except InputError as error:
        return str(error)
    return None
