"""A scenario is the rules and the players: all that decides its games but the seed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from giramazzo.kernel.batch_runner import Muting
from giramazzo.kernel.state import TURN
from giramazzo.policy.line_up import LineUp
from giramazzo.policy.playing_out import uses_playouts
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.settings import Rules, Settings, in_force
from giramazzo.settings.catalogue import Catalogue, catalogue_of
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import figures_of
from giramazzo.stats.table_pace import Pace

# Alters a table for an experiment, in a way that no setting can. Its repr goes into the keys of
# what is kept, so it is a frozen dataclass.
Intervention = Callable[[SeatedTable], None]


def new_actions_in(rules: Rules, counts: Iterable[int]) -> list[str]:
    """The names of those that any of these numbers of players has."""
    return sorted({each.name for count in counts for each in in_force(rules, count).new_actions})


@dataclass(frozen=True)
class Scenario:
    """Raises InputError if the box cannot hold the set-up."""

    rules: Rules
    line_up: LineUp
    muting: Muting = field(default_factory=Muting)
    pace: Pace = field(default_factory=Pace)
    intervention: Intervention | None = None

    def __post_init__(self) -> None:
        _ = self.settings

    @property
    def players(self) -> int:
        return len(self.line_up.typed)

    @cached_property
    def settings(self) -> Settings:
        return in_force(self.rules, self.players)

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.settings)

    @cached_property
    def figures(self) -> Figures:
        names = tuple(self.line_up.names)
        return self._adapted(figures_of(self.catalogue, self.turns_a_round, names, self.pace))

    def _adapted(self, usual: Figures) -> Figures:
        """An experiment's scenario may have more figures, or fewer."""
        return usual

    @property
    def turns_a_round(self) -> int:
        return self.settings.play.laps * self.players

    @property
    def has_playouts(self) -> bool:
        """Such a game takes as long as tens of thousands of others."""
        return any(uses_playouts(each.deciders[TURN]) for each in self.line_up.contestants)

    def table(self) -> SeatedTable:
        table = SeatedTable(self.settings, self.line_up, self.muting)
        if self.intervention:
            self.intervention(table)
        return table
