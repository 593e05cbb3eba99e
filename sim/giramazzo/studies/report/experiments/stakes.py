"""Whether gold and each tax change anything: the same games without it, compared turn by turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.state import Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import Group
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import AMOUNT_PRIOR
from giramazzo.stats.pooled_counts import pooled_tally
from giramazzo.stats.round_and_auction_rows import wins_in
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.catalogues import is_a_tax
from giramazzo.studies.report.shared_games import knock_out, shared
from giramazzo.studies.report.survey import JudgeResult, Survey, Surveyed

Array = NDArray[Any]
# Of a matchup's games, for each thing that is taken out.
STAKES_SHARE = 0.04
# Gold as a whole. A tax goes by its group's name, which cannot start so.
ALL_GOLD = "*gold"


@dataclass(frozen=True)
class Stake(JudgeResult):
    """What changes without one thing, for players who have not learnt to do without it."""

    # ALL_GOLD, or a tax's group.
    subject: str
    _tally: Tally
    members: Sequence["Stake"] = ()

    @property
    def games(self) -> int:
        return self._tally.games(self.subject, "moves")

    @property
    def moves(self) -> Estimate:
        """The share of the games in which some turn's move differs."""
        return self._tally.share(self.subject, "moves")

    @property
    def turns(self) -> Estimate:
        """The share of the turns that differ, counted up to each game's first: after that, the two
        games no longer ask the same questions."""
        return self._tally.share(self.subject, "turns")

    @property
    def winner(self) -> Estimate:
        """The share of the games that have another winner, or none."""
        return self._tally.share(self.subject, "winner")

    @property
    def rounds(self) -> Estimate:
        """The games with it, less the games without."""
        usual = AMOUNT_PRIOR * self.judge.mean("rounds")
        return knock_out(self._tally.signed(self.subject, "rounds"), usual)


def _without_gold(scenario: Scenario) -> dict[str, object]:
    """Nobody has any or can earn any, and no action costs any."""
    found: dict[str, object] = {"tokens.gold": 0, "readings.gold_bank": "limited", "setup.gold": 0}
    found |= {"setup.extra_gold": [0] * len(scenario.settings.setup.extra_gold)}
    found |= {f"actions.{card}_cost": 0 for card in ("one", "two", "three")}
    # A rule has to have some effect. This one comes to nothing, from an empty bank.
    priced = (each for each in scenario.catalogue.actions if each.is_new and each.gold < 0)
    return found | {f"new_actions.{each.name}.gold": 1 for each in priced}


def without_group(group: Group) -> dict[str, object]:
    """One of the rulebook's keeps its tiers, and pays or takes nothing at them."""
    if group.is_new:
        return {f"new_scoring.{group.name}": OFF}
    coins = (coin for coin in ("gold", "points") if any(getattr(group, coin)))
    pay = "pay_" * is_a_tax(group)
    return {f"scoring.{group.name}.{pay}{coin}": [0] * len(group.at) for coin in coins}


def _knocked_out(scenario: Scenario) -> dict[str, Rules]:
    found = {ALL_GOLD: _without_gold(scenario)}
    found |= {x.name: without_group(x) for x in scenario.catalogue.groups if is_a_tax(x)}
    table = PLAYER_TABLES[scenario.players]
    return {
        subject: scenario.rules.replace({f"{table}.{key}": value for key, value in own.items()})
        for subject, own in found.items()
    }


def _played(table: SeatedTable, seed: int, batch: Schedule) -> tuple[Array, Array]:
    """The moves by turn and game, which are 0 once it is over, and the wins by game and seat."""
    turns: list[Array] = []

    def note(_moment: str, games: Batch) -> None:
        turns.append(np.array([games.slot, games.question.answer]))

    table.watch(["turn"], note)
    wins = wins_in(table.play(seed, batch)[0], table.players)
    moves = np.zeros((len(turns), turns[0].shape[1]), turns[0].dtype)
    for turn, (slots, answers) in enumerate(turns):
        moves[turn, slots] = answers
    return moves, wins[: moves.shape[1]]


def _compare(
    subjects: Sequence[str], seed: int, tables: Sequence[SeatedTable], schedule: Schedule
) -> Tally:
    tally, a_round = Tally(), tables[0].players * tables[0].batch.rules.play.laps
    for batch in range(len(schedule)):
        both = (_played(table, seed, schedule[batch : batch + 1]) for table in tables)
        moves, wins = next(both)
        for subject, (other_moves, other_wins) in zip(subjects, both, strict=True):
            own, other = moves[: len(other_moves)], other_moves[: len(moves)]
            are_played = (own != 0) & (other != 0)
            differ = are_played & (own != other)
            parted = differ.any(axis=0)
            compared = np.where(parted, differ.argmax(axis=0) + 1, are_played.sum(axis=0))
            tally.count((subject, "moves"), parted)
            tally.count((subject, "turns"), parted, compared)
            tally.count((subject, "winner"), (wins != other_wins).any(axis=1))
            longer = np.count_nonzero(moves, axis=0) - np.count_nonzero(other_moves, axis=0)
            tally.count((subject, "rounds"), longer // a_round)
    return tally


def _stakes_of(executor: Executor, survey: Survey, witness: Surveyed) -> list[Stake]:
    without = _knocked_out(witness.scenario)

    def compared(judge: Surveyed, games: int, seed: int) -> Tally:
        tables = [judge.scenario, *(replace(judge.scenario, rules=x) for x in without.values())]
        return executor.total(tables, range(games), partial(_compare, list(without), seed))

    tallies = shared(witness.heard, survey.sample(STAKES_SHARE), survey.plan.seed, compared)
    whole, judges = pooled_tally(tallies), list(zip(witness.members, tallies, strict=False))
    return [
        Stake(witness, subject, whole, [Stake(each, subject, own) for each, own in judges])
        for subject in without
    ]


def stakes(executor: Executor, survey: Survey) -> list[Stake]:
    """Games that do not finish have no result to change, and are the slowest to play."""
    witnesses = (each for each in survey.witnesses if not each.is_cut_short)
    return [stake for each in witnesses for stake in _stakes_of(executor, survey, each)]
