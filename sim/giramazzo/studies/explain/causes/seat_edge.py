"""How a favoured seat comes by its wins: when it gains its lead, from what, and whether the
advantage goes with its place in the order of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.model import MAX_ROUNDS
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.pooled_counts import pooled_tally
from giramazzo.stats.round_and_auction_rows import logs
from giramazzo.stats.tallies import Tally
from giramazzo.studies.explain.causes.interventions import OtherFirstPlayer
from giramazzo.studies.report.line_ups import BriefScenario
from giramazzo.studies.report.scoring_sample import sources_of
from giramazzo.studies.report.shared_games import measure_shared, shared
from giramazzo.studies.report.survey import Survey, Surveyed

HEAD_START = "head_start"
# The rounds in which the favoured seat plays in the worst seat's place.
STRETCHES = ("never", "first_round", "first_half", "second_half", "always")
# Shares of a matchup's games.
_WATCHED, _MOVED = 0.12, 0.12


@dataclass(frozen=True)
class SeatEdge:
    """A lead is in points, of the `best` seat over the `worst`."""

    table: Surveyed
    best: int
    worst: int
    # After each round, from 0. A game that is over keeps its last.
    leads: Sequence[Estimate]
    # The last lead, by where its points came from.
    sources: dict[str, Estimate]
    # The best seat's wins, by stretch. Empty if the first player rotates anyway.
    wins: dict[str, Estimate]

    @property
    def goes_with(self) -> str:
        """The "seat", its place at the "start", or its place in all the "rounds". Empty if that
        is not clear."""
        if not self.wins:
            return ""
        fair = 1 / self.table.players
        half = (fair + (self.wins["never"].mean or 0)) / 2
        first, always = self.wins["first_round"], self.wins["always"]
        if (always.low or 0) > half:
            return "seat"
        if (always.high or 0) >= half:
            return ""
        return "rounds" if (first.low or 0) > half else "start" if (first.high or 0) < half else ""


def _watch(
    seats: tuple[int, int], rounds: int, seed: int, tables: Sequence[SeatedTable], games: Schedule
) -> Tally:
    tally, table, (best, worst) = Tally(), tables[0], seats
    for rows, _auctions in logs(table, seed, games):
        leads = {k: v[best :: table.players] - v[worst :: table.players] for k, v in rows.items()}
        starts = np.flatnonzero(rows["round"][:: table.players] == 1)
        ends = np.append(starts[1:], len(leads["points"])) - 1
        for played in range(rounds):
            tally.count(("lead", played), leads["points"][np.minimum(starts + played, ends)])
        for source, (column, sign, _group) in sources_of(table.catalogue).items():
            tally.count(("source", source), sign * np.add.reduceat(leads[column], starts))
    return tally


def _wins_when_moved(executor: Executor, survey: Survey, table: Surveyed) -> dict[str, Estimate]:
    """The players need not learn it: they know each place, and see which they have."""
    best, *_between, worst = table.seats_by_wins
    half, end = round(table.mean("rounds") / 2) + 1, MAX_ROUNDS + 1
    first = (best - worst) % table.players
    moves = [
        OtherFirstPlayer(first, *x) for x in ((1, 1), (1, 2), (1, half), (half, end), (1, end))
    ]
    rows = [
        [BriefScenario(own.rules, own.line_up, intervention=move) for move in moves]
        for own in (each.scenario for each in table.heard)
    ]
    found = measure_shared(executor, rows, survey.sample(_MOVED), survey.plan.seed)
    return {k: x.estimates["win_by_seat", best] for k, x in zip(STRETCHES, found, strict=True)}


def seat_edge_of(executor: Executor, survey: Survey, table: Surveyed) -> SeatEdge:
    best, *_between, worst = table.seats_by_wins
    settings, rounds = table.scenario.settings, table.scorings.rounds.quantile(0.9)

    def watched(scenario: Scenario, games: int, seed: int) -> Tally:
        return executor.total(
            [scenario], range(games), partial(_watch, (best, worst), rounds, seed)
        )

    scenarios = [each.scenario for each in table.heard]
    tally = pooled_tally(shared(scenarios, survey.sample(_WATCHED), survey.plan.seed, watched))
    ahead = settings.setup.extra_points[best] - settings.setup.extra_points[worst]
    start = Estimate(ahead, ahead, ahead)
    sources = {each: tally.signed("source", each) for each in sources_of(table.catalogue)}
    is_fixed = settings.readings.first_player == "fixed"
    return SeatEdge(
        table,
        best,
        worst,
        [start, *(tally.signed("lead", played) for played in range(rounds))],
        {HEAD_START: start} | sources if ahead else sources,
        _wins_when_moved(executor, survey, table) if is_fixed else {},
    )
