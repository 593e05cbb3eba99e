"""The small changes that an audit tries: each reading switched, each number up and down."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from giramazzo.errors import InputError
from giramazzo.settings import READINGS, Rules, in_force
from giramazzo.settings.keys import EXTRAS, RULEBOOK, Key, item_word
from giramazzo.settings.rules import key_that_counts
from giramazzo.studies.common.settings_in_play import values_in_play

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
    for setting, value in values_in_play(rules, players).items():
        if setting == "name":
            continue
        if isinstance(value, tuple):
            items = value[:players] if item_word(setting) == "seat" else value
            yield from ((Key(setting, item=place), each) for place, each in enumerate(items))
        else:
            yield Key(setting), value


def _is_own(key: Key) -> bool:
    """Whether it is no part of the rulebook's game."""
    return key.setting in EXTRAS or key.setting not in RULEBOOK


def nudges_of(rules: Rules, players: int) -> Iterator[Nudge]:
    """Of what the designer added, only the numbers in use, and only as far as the rules allow."""
    for key, value in _values(rules, players):
        if _is_own(key) and (isinstance(value, str) or not value):
            continue
        if isinstance(value, str):
            reading = READINGS[key.setting.removeprefix("readings.")]
            other = reading.other if value == reading.default else reading.default
            yield Nudge(key, "switch", players, value, other)
            continue
        step = max(1, int(abs(value) * STEP + 0.5))
        for direction, after in (("up", value + step), ("down", value - step)):
            nudge = Nudge(key, direction, players, value, after)
            # A last round of 0 is none at all, which is no small change.
            is_leap = key.setting == "play.last_round" and not after
            if not _is_own(key) or not (is_leap or why_impossible(nudge, rules)):
                yield nudge


def why_impossible(nudge: Nudge, rules: Rules) -> str | None:
    try:
        nudge.applied_to(rules)
    except InputError as error:
        return str(error)
    return None
