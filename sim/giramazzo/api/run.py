"""`run`: what happens in many games of one matchup. `load` opens one that was stored."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

from giramazzo.api.common import options
from giramazzo.api.common.lang_option import in_lang
from giramazzo.api.common.precision_warning import checking_precision
from giramazzo.api.run_result import Run
from giramazzo.errors import InputError
from giramazzo.policy.line_up import Policies, line_up
from giramazzo.runner.execution.executor import Executor, Scheduler
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import shortened
from giramazzo.stats.figures import Pace

_ROWS = ("games", "rounds", "auctions")


def _kinds_from(rows: str | Sequence[str] | None) -> list[str]:
    if isinstance(rows, str):
        rows = [each.strip() for each in rows.split(",")]
    given = rows if isinstance(rows, list | tuple | set) else [] if rows is None else [rows]
    for kind in given:
        if kind not in _ROWS:
            raise InputError(
                f'rows takes any of "games", "rounds" and "auctions", not {shortened(kind)}.'
            )
    return [kind for kind in _ROWS if kind in given]


@in_lang
def run(
    rules: options.RulesGiven = None,
    *,
    players: int | str = 4,
    policies: Policies = options.DEFAULT_POLICY,
    seating: str = "all",
    games: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    scheduler: Scheduler = None,
    seconds_per_turn: float | str = Pace.turn,
    seconds_per_scoring: float | str = Pace.scoring,
    lang: str = "en",
    out: str | os.PathLike[str] | None = None,
    rows: str | Sequence[str] | None = None,
) -> Run:
    """Play one matchup, a million times unless told otherwise, and estimate every figure.

    With `out`, every game is stored in that folder, and the same call finishes an interrupted run.
    `rows` is any of "games", "rounds" and "auctions": the result then has them as DataFrames.
    """
    count = options.games_from(games, precision, 1_000_000)
    seed, threads = options.seed_from(seed), options.threads_from(threads)
    scenario = Scenario(
        options.rules_from(rules),
        line_up(policies, options.players_from(players), seating),
        pace=options.pace_from(seconds_per_turn, seconds_per_scoring),
    )
    store, frames = None, {}
    if kinds := _kinds_from(rows):
        from giramazzo.runner.row_frames import check_room, rows_of

        check_room(scenario, count, seed, kinds, scheduler)
    if out is not None:
        from giramazzo.runner.storage.run_writer import RunWriter

        store = RunWriter(out, scenario, count, seed)
    with (
        store.locked if store else nullcontext(),
        Executor(threads, count, scheduler=scheduler) as executor,
    ):
        with checking_precision(executor, count, precision):
            measured = (
                store.finish(executor) if store else measure(executor, [scenario], count, seed)[0]
            )
        if kinds:
            frames = rows_of(executor, scenario, count, seed, kinds)
    result = Run(measured.to_dict())._with_rows(frames)
    return result._stored_in(store.locked.path if store else None)


def load(path: str | os.PathLike[str]) -> Run:
    """The run that `run(out=path)` stored. Raises InputError if it is unfinished or damaged."""
    from giramazzo.runner.storage.run_reader import whole_run

    folder, summary = whole_run(path)
    return Run(summary)._stored_in(folder)
