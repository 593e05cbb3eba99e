"""`run`: what happens in many games of one matchup. `load` opens one that was stored."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

from giramazzo.api import options
from giramazzo.api.languages import in_lang
from giramazzo.api.precision import checking_precision
from giramazzo.api.run_result import Run
from giramazzo.errors import InputError
from giramazzo.policy.line_up import Policies, line_up
from giramazzo.runner.crew import Crew, Scheduler
from giramazzo.runner.measuring import measure
from giramazzo.runner.version import Version
from giramazzo.settings.wording import shortened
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
    version = Version(
        options.rules_from(rules),
        line_up(policies, options.players_from(players), seating),
        pace=options.pace_from(seconds_per_turn, seconds_per_scoring),
    )
    store, frames = None, {}
    if kinds := _kinds_from(rows):
        from giramazzo.runner.rows import check_room, rows_of

        check_room(version, count, seed, kinds, scheduler)
    if out is not None:
        from giramazzo.runner.storing import Store

        store = Store(out, version, count, seed)
    with store.claim if store else nullcontext(), Crew(threads, count, scheduler=scheduler) as crew:
        with checking_precision(crew, count, precision):
            measured = store.finish(crew) if store else measure(crew, [version], count, seed)[0]
        if kinds:
            frames = rows_of(crew, version, count, seed, kinds)
    result = Run(measured.to_dict())._with_rows(frames)
    return result._stored_in(store.claim.path if store else None)


def load(path: str | os.PathLike[str]) -> Run:
    """The run that `run(out=path)` stored. Raises InputError if it is unfinished or damaged."""
    from giramazzo.runner.stored import whole_run

    folder, summary = whole_run(path)
    return Run(summary)._stored_in(folder)
