"""Playing a sweep. Where its points are too many to learn in full, they are screened first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.common.vary import changes_at
from giramazzo.studies.panel.learning import (
    Ready,
    Row,
    learns,
    made_ready,
    ready_for_base,
    trains_own_witness,
)
from giramazzo.studies.panel.measuring import USUAL_GAMES, is_enough, measure_ready
from giramazzo.studies.sweep.grid import Grid
from giramazzo.studies.sweep.trends import response_of
from giramazzo.studies.train.judges import JUDGES, Effort

# For each number of players, how many points are learnt in full.
MOST_IN_FULL = 6
# With more points than these, counting each number of players, a screening learns only the base.
MOST_LEARNT_BRIEFLY = 75
# By number of players.
Points = Mapping[int, Sequence[int]]


def _play(
    executor: Executor, grid: Grid, point: int, matchup: int, ready: Ready, screening: bool
) -> None:
    """One seed serves every point, so the points meet the same luck."""
    plan, games = grid.plan, grid.plan.games
    if (screening or len(grid.points) > MOST_LEARNT_BRIEFLY) and not plan.games_are_given:
        games //= len(ready.by_judge)
    until = partial(is_enough, figures=grid.kept)
    [measured] = measure_ready(executor, ready, games, plan.seed, plan.games_are_given, until)
    grid.keep(point, matchup, measured)
    (grid.screened.add if screening else grid.screened.discard)((point, matchup))
    if plan.is_witness(plan.matchups[matchup]):
        grid.learnt |= {measured.scenario.players} if ready.learnt else set()
        grid.unsettled |= {(point, matchup)} if ready.unsettled else set()


def _learn_and_play(executor: Executor, grid: Grid, points: Points, effort: Effort) -> None:
    plan = grid.plan
    played = {at: each for at, each in enumerate(plan.matchups) if points[each.players]}
    rows = [
        Row(
            [replace(each.scenario, rules=grid.rules(point)) for point in points[each.players]],
            plan.is_witness(each),
        )
        for each in played.values()
    ]
    for (at, each), ready in zip(
        played.items(), made_ready(executor, plan, rows, effort), strict=True
    ):
        for place, point in enumerate(points[each.players]):
            _play(executor, grid, point, at, ready.only(place), effort is Effort.SCREENING)
    grid.fill_in_repeats()


def _play_as_for_the_base(executor: Executor, grid: Grid, screening: bool) -> None:
    for matchup, ready in enumerate(ready_for_base(executor, grid.plan)):
        for point in grid.distinct(matchup):
            _play(executor, grid, point, matchup, ready.under([grid.rules(point)]), screening)
    grid.fill_in_repeats()


def _telling(grid: Grid, witness: int) -> list[int]:
    """The points between which the figures move most, then the ends and the base."""
    every = grid.distinct(witness)
    responses = (response_of(grid, witness, f) for f in grid.figures if (witness, f) in grid.enough)
    moving = sorted((each for each in responses if each.size), key=lambda each: -each.size)
    wanted = [grid.same_as[point, witness] for each in moving for point in each.between]
    base = [point for point in every if not changes_at(grid.axes, grid.points[point])]
    return sorted(list(dict.fromkeys([*wanted, *every[:1], *every[-1:], *base]))[:MOST_IN_FULL])


def play_grid(executor: Executor, grid: Grid) -> None:
    plan = grid.plan
    witnesses = {n: grid.matchups_with(n)[0] for n in plan.player_counts}
    every = {n: grid.distinct(witness) for n, witness in witnesses.items()}
    count = sum(map(len, every.values()))
    tables = len(plan.line_ups) + (len(JUDGES) - 1) * bool(grid.by_judge)
    executor.progress.expect_about(count * tables * min(plan.games, USUAL_GAMES))
    if max(map(len, every.values())) > MOST_IN_FULL:
        if not learns(plan, plan.matchups[0]):
            _play_as_for_the_base(executor, grid, screening=False)
            return
        grid.learnt_briefly = count <= MOST_LEARNT_BRIEFLY and not trains_own_witness(plan)
        if grid.learnt_briefly:
            _learn_and_play(executor, grid, every, Effort.SCREENING)
        else:
            _play_as_for_the_base(executor, grid, screening=True)
        every = {
            n: every[n] if len(every[n]) <= MOST_IN_FULL else _telling(grid, witness)
            for n, witness in witnesses.items()
        }
        grid.screening = grid.values.copy()
    _learn_and_play(executor, grid, every, Effort.FULL)
