"""What a study is to play, checked before any work."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.catalogues import catalogue_across


class BoxMinutes(NamedTuple):
    """The length that the game's box promises."""

    shortest: float = 15
    longest: float = 30

    def __str__(self) -> str:
        """As after --box-minutes."""
        return f"{self.shortest:.12g}..{self.longest:.12g}"


@dataclass(frozen=True)
class Matchup:
    # The line-up's name, which is the same for every number of players.
    name: str
    scenario: Scenario
    # As after --policies. None if a policy exists only in Python.
    typed: str | None = field(default=None, kw_only=True)

    @property
    def players(self) -> int:
        return self.scenario.players

    @property
    def catalogue(self) -> Catalogue:
        return self.scenario.catalogue

    @property
    def has_unlearnt_rules(self) -> bool:
        """Whether it was played with new rules that nobody had learnt. A plan cannot tell yet."""
        return False

    @property
    def is_mixed(self) -> bool:
        return len(self.scenario.line_up.contestants) > 1

    @property
    def seats_are_comparable(self) -> bool:
        """Not when different policies keep their seats: skill would pass for a seat's luck."""
        return not self.is_mixed or self.scenario.line_up.seating == "all"


@dataclass(frozen=True)
class Plan:
    rules: Rules
    # By number of players, and within it the witness first.
    matchups: tuple[Matchup, ...]
    # The numbers of players that the box cannot hold, each with the reason.
    left_out: Mapping[int, str]
    games: int
    seed: int
    pace: Pace
    # As typed. None lets the built-in judges learn the rules, and True the user's witness too.
    retrain: bool | None = None
    # If not, `games` is only the most that a panel plays.
    games_are_given: bool = True
    box: BoxMinutes = field(default_factory=BoxMinutes)

    @cached_property
    def player_counts(self) -> list[int]:
        return sorted({matchup.players for matchup in self.matchups})

    @property
    def catalogue(self) -> Catalogue:
        """For all its numbers of players."""
        return catalogue_across(each.scenario for each in self.matchups)

    @property
    def witnesses(self) -> list[Matchup]:
        """One for each number of players."""
        return [next(m for m in self.matchups if m.players == n) for n in self.player_counts]

    def is_witness(self, matchup: Matchup) -> bool:
        return matchup.name == self.matchups[0].name

    @property
    def line_ups(self) -> list[str]:
        return list(dict.fromkeys(matchup.name for matchup in self.matchups))

    @property
    def policies(self) -> list[str]:
        seated = (each.scenario.line_up for each in self.matchups)
        return list(dict.fromkeys(name for each in seated for name in each.names))
