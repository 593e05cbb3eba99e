"""The figures of a run, each defined on the columns of the games' rows."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from giramazzo.kernel.result_rows import WHOLE_WIN
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.sums_of_products import Combination, Exact, Sums
from giramazzo.stats.table_pace import Pace

# A figure's place in a run's JSON. A number is a place in a list: a seat or a tier, from 0.
Path = tuple[str | int, ...]
SEAT_GAP: Path = ("seat_gap",)


class Linearised(NamedTuple):
    """A figure, and each game's influence on it: the sum with these `weights`, over `scale`."""

    value: Fraction
    weights: Combination
    scale: Exact = 1


@dataclass(frozen=True)
class Ratio:
    """One total over another. A plain mean is a total over the number of games."""

    above: Combination
    below: Combination = field(default_factory=lambda: {"one": 1})
    is_share: bool = False
    # The column that counts the games which inform it.
    informed_by: str = "one"

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return *self.above, *self.below

    @property
    def step(self) -> float:
        """The least by which one game can differ from another: a round is many turns."""
        return float(max(self.above.values()))

    def measure(self, sums: Sums) -> Linearised | None:
        """The ratio A / B, and a game's influence on it by the delta method: (a B - A b) / B²."""
        above, below = sums.total(self.above), sums.total(self.below)
        if not below:
            return None
        weights = {
            column: self.above.get(column, 0) * below - above * self.below.get(column, 0)
            for column in self.columns
        }
        return Linearised(Fraction(above, below), weights, below**2)


@dataclass(frozen=True)
class Spread(Ratio):
    """The standard deviation of the games' length in rounds."""

    above: Combination = field(default_factory=lambda: {"rounds_squared": 1, "rounds": 1})

    def measure(self, sums: Sums) -> Linearised | None:
        mean, square = (
            Fraction(sums.total({c: 1}), sums.games) for c in ("rounds", "rounds_squared")
        )
        spread = Fraction(math.sqrt(square - mean * mean))
        if not spread:
            return Linearised(spread, {})
        weights: Combination = {
            "rounds_squared": 1,
            "rounds": -2 * mean,
            "one": 2 * mean * mean - square,
        }
        return Linearised(spread, weights, 2 * spread * sums.games)


@dataclass(frozen=True, kw_only=True)
class Minutes(Ratio):
    """The rounds, at a pace that may itself be uncertain."""

    pace: Pace
    # In one round.
    turns: int


def _win_share(column: str, seats: int = 1) -> Ratio:
    return Ratio({column: 1}, {"finished": WHOLE_WIN * seats}, True, "finished")


def seat_difference(better: int, worse: int) -> Ratio:
    wins = {f"wins.{better}": 1, f"wins.{worse}": -1}
    return Ratio(wins, {"finished": WHOLE_WIN}, informed_by="finished")


def _tiers(catalogue: Catalogue, players: int) -> Iterator[tuple[Path, Ratio]]:
    for number, entry in enumerate(catalogue.groups):
        group, tiers = entry.name, len(entry.at)
        scorings, games = ("finished",) * 2 if entry.when == "game_end" else ("rounds", "one")
        for tier in range(tiers):
            reached = f"tally.reached.{number}.{tier}"
            higher = {f"tally.reached.{number}.{tier + 1}": -1} if tier + 1 < tiers else {}
            yield ("thresholds", group, tier), Ratio({reached: 1} | higher)
            yield ("reached", group, tier), Ratio({reached: 1}, {scorings: players}, True, games)
            ever = {f"ever_reached.{number}.{tier}": 1}
            yield ("reached_in_game", group, tier), Ratio(ever, is_share=True)


@lru_cache(maxsize=32)
def figures_of(
    catalogue: Catalogue, turns: int, names: tuple[str, ...], pace: Pace
) -> Mapping[Path, Ratio]:
    """Every figure but `seat_gap`, which is no ratio. `turns` are those of one round, and `names`
    has a policy for each seat."""
    players = len(names)
    seconds = turns * Fraction(pace.turn) + Fraction(pace.scoring)
    found: dict[Path, Ratio] = {
        ("rounds",): Ratio({"rounds": 1}),
        ("turns",): Ratio({"rounds": turns}),
        ("minutes",): Minutes({"rounds": seconds / 60}, pace=pace, turns=turns),
        ("rounds_spread",): Spread(),
        ("margin",): Ratio({"margin": 1}, {"finished": 1}, informed_by="finished"),
        ("ties",): Ratio({"tie": 1}, {"finished": 1}, True, "finished"),
        ("lead_changes",): Ratio({"tally.lead_changes": 1}),
        ("comebacks",): Ratio({"comeback": 1}, {"led_at_half_time": 1}, True, "led_at_half_time"),
    }
    for seat in range(players):
        found["win_by_seat", seat] = _win_share(f"wins.{seat}")
        found["points_by_seat", seat] = Ratio({f"points.{seat}": 1})
        found["gold_by_seat", seat] = Ratio({f"gold.{seat}": 1})
    for number, name in enumerate(dict.fromkeys(names)):
        found["win_by_policy", name] = _win_share(f"policy_wins.{number}", names.count(name))
    for number, ending in enumerate(catalogue.endings):
        found["endings", ending.name] = Ratio({f"ended.{number}": 1}, is_share=True)
    for number, action in enumerate(catalogue.actions):
        found["actions", action.name] = Ratio({f"tally.actions.{number}": 1})
    for number, event in enumerate(catalogue.events):
        found["events", event.name] = Ratio({f"tally.events.{number}": 1})
    return found | dict(_tiers(catalogue, players))


def typed_name(path: Path) -> str:
    """As people type and read it, counting from 1: `reached.threes.tier5`, `win_by_seat.seat1`."""
    unit = "seat" if str(path[0]).endswith("_by_seat") else "tier"
    return ".".join(part if isinstance(part, str) else f"{unit}{part + 1}" for part in path)
