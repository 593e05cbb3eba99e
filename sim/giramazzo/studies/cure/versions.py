"""A version is the settings that differ from the designer's rules. A move changes one lever."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from giramazzo.settings import Rules
from giramazzo.settings.keys import Value, split_players
from giramazzo.studies.cure.gauges import Gauge

# In the order in which they are applied.
Version = tuple[tuple[str, Value], ...]
Move = Version
# How many of its players hold at least so much at a scoring: by number of players and by group.
Reach = Mapping[tuple[int, str], Sequence[int]]


class Levers(Protocol):
    """All that a cure may change."""

    base: Rules
    start: Version

    def rules(self, version: Version) -> Rules | None:
        """None if it cannot be played, or changes what is to be kept."""

    def moves(self, at: Version, players: int, reach: Reach) -> dict[Move, Version]:
        """Those that this number of players would meet, each with where it leads."""

    def undoings(self, at: Version) -> Sequence[Version]:
        """Each with one of the designer's own changes, or all, put back to the rulebook's."""

    def without_rule(self, at: Version, gauge: Gauge) -> Version | None:
        """Without the rule of the designer's own that this gauge is about, if there is one."""

    def only_for(self, at: Version, move: Move, players: int) -> Version | None:
        """The move for this number of players alone, if that is another version."""

    def suggest(self, changes: Iterable[Mapping[str, object]]) -> None:
        """More moves, which the report worked out from its figures."""

    def moved(self, version: Version) -> Collection[str]:
        """The levers that it moves."""

    def differ(self, one: Version, other: Version) -> bool:
        """Whether a designer would call them two cures, and not one with other numbers."""

    def parts(self, at: Version) -> dict[str, Version]:
        """Each lever that was moved, with the version that leaves it out."""

    def size(self, version: Version) -> float:
        """About 1 for each lever, and more for one that a designer would move less gladly."""


def general(lever: str) -> str:
    """Without its number of players."""
    return split_players(lever)[1]
