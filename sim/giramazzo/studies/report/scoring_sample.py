"""A close look at a sample of games: what is held and scored, the auctions, and the box."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.rulebook import MOST_TIERS
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.pooled_counts import pooled_distribution, pooled_tally
from giramazzo.stats.round_and_auction_rows import PILES, TAXES, Log, logs
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.catalogues import rewards_of
from giramazzo.studies.common.verdicts import FEWEST_SIGHTINGS

Array = NDArray[Any]
# All that the box can run out of.
STOCKS = (*PILES, "gold", "points")
STANDINGS = ("leader", "between", "last", "level")


class Source(NamedTuple):
    """Something that gives or takes a player's points."""

    column: str
    sign: int = 1
    # None for the points that come and go between two scorings.
    group: str | None = None


def sources_of(catalogue: Catalogue) -> dict[str, Source]:
    found = {x.name: Source(f"{x.name}_reward", 1, x.name) for x in rewards_of(catalogue)}
    found["play"] = Source("points_in_play")
    found |= {x: Source(f"{x}_tax_points_paid", -1, x) for x, coin in TAXES if coin == "points"}
    for each in (group for group in catalogue.groups if group.is_new and any(group.points)):
        found[f"new_scoring.{each.name}"] = Source(f"{each.name}_points_change", 1, each.name)
    return found


def usual_round(rounds: Distribution) -> Estimate:
    return rounds.mean() if rounds.games >= FEWEST_SIGHTINGS else Estimate()


@dataclass(frozen=True)
class Scorings:
    """The figures of `tally`, where `who` is "all", "winners", "losers" or a seat, from 0:

    ("reached", group, tier, who)   a share of their scorings
    ("points", source, who)         points a game, for one player; a tax is negative
    ("due" | "paid", group, coin)   for one player in a game
    ("paid_share", group, coin)     of all that was due
    ("runs_out" | "runs_out_early", stock)      a share of the games
    ("scoreless",)                  a game's rounds before anybody gains a point, at a scoring or
                                    in play: all of them if nobody does
    ("auctions",)                   held in a game
    ("sold",)                       a share of the auctions
    ("raised",), ("buyer_won",), ("card", value), ("buyer", seat | standing)   shares of the sales
    ("price",), ("price", value)    gold, for one sale
    """

    tally: Tally = field(default_factory=Tally)
    _found: defaultdict[Path, Distribution] = field(
        default_factory=partial(defaultdict, Distribution)
    )

    @property
    def rounds(self) -> Distribution:
        return self._found["rounds",]

    def held(self, group: str) -> Distribution:
        """Over every player's every scoring."""
        return self._found["held", group]

    def first_round(self, group: str, tier: int) -> Distribution:
        """When anyone first reached this tier (from 0), over the games in which someone did."""
        return self._found["first", group, tier]

    @property
    def first_points(self) -> Distribution:
        """The round in which anybody first gained a point, over the games in which somebody did."""
        return self._found["first_points",]

    @property
    def scoreless_rounds(self) -> Estimate:
        return self.tally.amount("scoreless")

    def runs_out_in(self, stock: str) -> Distribution:
        """The round in which it first ran out, over the games in which it did."""
        return self._found["runs_out", stock]

    def most_in_use(self, stock: str) -> Distribution:
        """The most that the players had between them in a game. Points count after a scoring."""
        return self._found["in_use", stock]

    def add(self, other: Self) -> None:
        self.tally.add(other.tally)
        for key, distribution in other._found.items():
            self._found[key].add(distribution)


def pooled_scorings(judges: Sequence[Scorings]) -> Scorings:
    found = Scorings(pooled_tally([each.tally for each in judges]))
    for key in dict.fromkeys(key for each in judges for key in each._found):
        found._found[key] = pooled_distribution([each._found[key] for each in judges])
    return found


class _RoundsByGame:
    """One batch's rounds, a column for each seat, and how to sum them up by game."""

    def __init__(self, log: Log, table: SeatedTable) -> None:
        rows, players = log.rounds, table.players
        self.rows, self.auctions, self.players = rows, log.auctions, players
        self.catalogue, self.rules = table.catalogue, table.batch.rules
        self.round = rows["round"][::players]
        self.starts = np.flatnonzero(self.round == 1)
        self.rounds = np.diff(self.starts, append=len(self.round))
        self.numbers = rows["game"][::players][self.starts]
        won = self["won"][self.starts]
        self.finished: Array = np.asarray(won.any(axis=1))
        self.who = {
            "all": np.ones_like(won),
            "winners": won,
            "losers": self.finished[:, None] - won,
        }

    def __getitem__(self, column: str) -> Array:
        return self.rows[column].reshape(-1, self.players)

    def total(self, column: str) -> Array:
        """By game and seat."""
        return np.add.reduceat(self[column], self.starts)

    def first_round(self, holds: Array) -> Array:
        """For each game; 0 where it never holds."""
        never = self.round.max() + 1
        first: Array = np.minimum.reduceat(np.where(holds, self.round, never), self.starts) % never
        return first


def _count_held(found: Scorings, games: _RoundsByGame) -> None:
    for group in games.catalogue.groups:
        scored = np.full(len(games.round), group.when != "game_end")
        scored[games.starts + games.rounds - 1] |= games.finished
        held = (games[column][scored].ravel() for column in (f"{group.name}_held", "game"))
        found.held(group.name).add(Distribution.of(*held))


def _count_tiers(found: Scorings, games: _RoundsByGame) -> None:
    players, rungs = games.players, MOST_TIERS + 1
    places = np.arange(len(games.starts) * players).reshape(-1, players)
    cells = (places.repeat(games.rounds, axis=0) * rungs).ravel()
    for group in games.catalogue.groups:
        scorings = games.finished if group.when == "game_end" else games.rounds
        tiers = games[f"{group.name}_tier"]
        exactly = np.bincount(cells + tiers.ravel(), minlength=places.size * rungs)
        below = exactly.reshape(-1, players, rungs).cumsum(axis=2)
        highest = np.maximum.reduce([*tiers.T])
        for tier in range(len(group.at)):
            first = games.first_round(highest > tier)
            found.first_round(group.name, tier).add(Distribution.of(first[first > 0]))
            times, figure = games.rounds[:, None] - below[..., tier], ("reached", group.name, tier)
            for seat in range(players):
                found.tally.count((*figure, seat), times[:, seat], scorings)
            for who, seats in games.who.items():
                found.tally.count((*figure, who), (times * seats).sum(1), seats.sum(1) * scorings)


def _count_points(found: Scorings, games: _RoundsByGame) -> None:
    tally = found.tally
    for source, (column, sign, _group) in sources_of(games.catalogue).items():
        points = games.total(column) * sign
        for who, seats in games.who.items():
            tally.count(("points", source, who), (points * seats).sum(1), seats.sum(1))
    for group, coin in TAXES:
        paid, due = (games.total(f"{group}_tax_{coin}_{what}").sum(1) for what in ("paid", "due"))
        tally.count(("due", group, coin), due, np.full_like(due, games.players))
        tally.count(("paid", group, coin), paid, np.full_like(due, games.players))
        tally.count(("paid_share", group, coin), paid, due)


def _count_start(found: Scorings, games: _RoundsByGame) -> None:
    """A head start is in none of the sources."""
    gains = (games[each.column] * each.sign > 0 for each in sources_of(games.catalogue).values())
    first = games.first_round(np.any(list(gains), axis=(0, 2)))
    found.first_points.add(Distribution.of(first[first > 0]))
    found.tally.count(("scoreless",), np.where(first > 0, first - 1, games.rounds))


def _count_box(found: Scorings, games: _RoundsByGame) -> None:
    rules = games.rules
    boxed = {pile: getattr(rules.cards, pile) for pile in PILES}
    boxed |= {"gold": rules.tokens.gold, "points": rules.tokens.points}
    left = {pile: games[f"lowest_{pile}"][:, 0] for pile in PILES}
    left |= {"gold": games["lowest_bank"][:, 0], "points": boxed["points"] - games["points"].sum(1)}
    # A bank without a limit is short only once the players have more than the box does.
    endless = {"gold": rules.readings.gold_bank_unlimited}
    endless["points"] = not rules.readings.point_bank_limited
    for stock in STOCKS:
        first = games.first_round(left[stock] < (0 if endless.get(stock) else 1))
        found.runs_out_in(stock).add(Distribution.of(first[first > 0]))
        found.tally.count(("runs_out", stock), first > 0)
        found.tally.count(("runs_out_early", stock), (first > 0) & (2 * first <= games.rounds))
        most = boxed[stock] - np.minimum.reduceat(left[stock], games.starts)
        found.most_in_use(stock).add(Distribution.of(most))


def _count_auctions(found: Scorings, games: _RoundsByGame) -> None:
    tally, rows = found.tally, games.auctions
    game = np.searchsorted(games.numbers, rows["game"])

    def total(values: Array) -> Array:
        return np.bincount(game, values, len(games.numbers)).astype(np.int64)

    sold = rows["buyer"] > 0
    held, sales = total(np.ones_like(sold)), total(sold)
    tally.count(("auctions",), held)
    tally.count(("sold",), sales, held)
    tally.count(("price",), total(rows["price"]), sales)
    tally.count(("raised",), total(rows["raised"]), sales)
    tally.count(("buyer_won",), total(rows["buyer_won"]), sales * games.finished)
    for value in (1, 2, 3):
        card = rows["card"] == value
        tally.count(("card", value), total(card), sales)
        tally.count(("price", value), total(rows["price"] * card), total(card))
    for seat in range(games.players):
        tally.count(("buyer", seat), total(rows["buyer"] == seat + 1), sales)
    ahead, behind = rows["players_ahead"] > 0, rows["players_behind"] > 0
    standings = ~ahead & behind, ahead & behind, ahead & ~behind, ~ahead & ~behind
    for standing, holds in zip(STANDINGS, standings, strict=True):
        tally.count(("buyer", standing), total(holds & sold), sales)


# Counting takes longer than playing, so whoever needs only some figures names their topics.
TOPICS: dict[str, Callable[[Scorings, _RoundsByGame], None]] = {
    "held": _count_held,
    "tiers": _count_tiers,
    "points": _count_points,
    "start": _count_start,
    "box": _count_box,
    "auctions": _count_auctions,
}


def _watch(
    topics: Collection[str], seed: int, tables: Sequence[SeatedTable], schedule: Schedule
) -> Scorings:
    found, table = Scorings(), tables[0]
    for log in logs(table, seed, schedule):
        games = _RoundsByGame(log, table)
        found.rounds.add(Distribution.of(games.rounds))
        for topic in topics:
            TOPICS[topic](found, games)
    return found


def watch_scorings(
    executor: Executor,
    scenario: Scenario,
    games: int,
    seed: int,
    topics: Collection[str] = tuple(TOPICS),
) -> Scorings:
    return executor.total([scenario], range(games), partial(_watch, topics, seed))
