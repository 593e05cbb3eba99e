"""`run`: what happens in many games of one matchup. `load` opens one that was stored."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

from giramazzo.api import options
from giramazzo.api.languages import in_lang
from giramazzo.api.run_result import Run
from giramazzo.errors import InputError
from giramazzo.policy.line_up import Policies, line_up
from giramazzo.presentation.language import _, marked, percent
from giramazzo.runner.crew import Crew, Scheduler
from giramazzo.runner.measuring import Measurement, measure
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


def pace_from(seconds_per_turn: float | str, seconds_per_scoring: float | str) -> Pace:
    return Pace(
        options.fraction("seconds_per_turn", seconds_per_turn, 0, 3600),
        options.fraction("seconds_per_scoring", seconds_per_scoring, 0, 3600),
    )


def precision_missed(measured: Measurement, precision: float | str | None) -> str | None:
    """A line for the user if unfinished games left a win share less precise than was asked."""
    if precision is None:
        return None
    asked = options.precision_from(precision)
    wins = [each for path, each in measured.estimates.items() if path[0] == "win_by_seat"]
    widest = max(1.0 if each.high is None else (each.high - (each.low or 0)) / 2 for each in wins)
    unfinished = measured.estimates["endings", "unfinished"].mean
    if widest <= asked or not unfinished:
        return None
    sentence = _(
        "{share} of the games were unfinished, so win shares are known only within ±{widest}, "
        "where ±{asked} was asked. Play more games, or raise play.max_rounds."
    )
    if unfinished == 1:
        sentence = _(
            "{share} of the games were unfinished, so win shares are not known, "
            "where ±{asked} was asked. Play more games, or raise play.max_rounds."
        )
    return sentence.format(
        share=percent(unfinished, 1), widest=marked(f"{widest:.2g}"), asked=marked(f"{asked:g}")
    )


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
        pace=pace_from(seconds_per_turn, seconds_per_scoring),
    )
    store, frames = None, {}
    if kinds := _kinds_from(rows):
        from giramazzo.runner.rows import check_room, rows_of

        check_room(version, count, seed, kinds, scheduler)
    if out is not None:
        from giramazzo.runner.storing import Store

        store = Store(out, version, count, seed)
    with store.claim if store else nullcontext(), Crew(threads, count, scheduler=scheduler) as crew:
        measured = store.finish(crew) if store else measure(crew, [version], count, seed)[0]
        if line := precision_missed(measured, precision):
            crew.progress.say(line)
        if kinds:
            frames = rows_of(crew, version, count, seed, kinds)
    result = Run(measured.to_dict())._with_rows(frames)
    return result._stored_in(store.claim.path if store else None)


def load(path: str | os.PathLike[str]) -> Run:
    """The run that `run(out=path)` stored. Raises InputError if it is unfinished or damaged."""
    from giramazzo.runner.stored import whole_run

    folder, summary = whole_run(path)
    return Run(summary)._stored_in(folder)
