"""`run`: what happens in many games of one matchup. `load` opens one that was stored."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Unpack

from giramazzo.api.common import option_checks
from giramazzo.api.common.option_declarations import RulesGiven, RunOptions
from giramazzo.api.common.pace_option import pace_for
from giramazzo.api.common.precision_warning import checking_precision
from giramazzo.api.common.signatures import public
from giramazzo.api.common.table_learning import (
    after_learning,
    needs_learning,
    scenario_from,
    will_learn,
)
from giramazzo.api.run_result import Run
from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.settings.error_wording import shortened
from giramazzo.translation import _

_ROWS = ("games", "rounds", "auctions")


def _kinds_from(rows: str | Sequence[str] | None) -> list[str]:
    if isinstance(rows, str):
        rows = [each.strip() for each in rows.split(",")]
    given = rows if isinstance(rows, list | tuple | set) else [] if rows is None else [rows]
    for kind in given:
        if kind not in _ROWS:
            raise InputError(
                _('rows takes any of "games", "rounds" and "auctions", not {kind}.').format(
                    kind=shortened(kind)
                )
            )
    return [kind for kind in _ROWS if kind in given]


@public
def run(rules: RulesGiven = None, **options: Unpack[RunOptions]) -> Run:
    """Play one matchup, a million times unless told otherwise, and estimate every figure.

    With `out`, every game is stored in that folder, and the same call finishes an interrupted run.
    `rows` is any of "games", "rounds" and "auctions": the result then has them as DataFrames.
    With `retrain`, the built-in trained players first learn the rules. They do so unasked if the
    rules have a new action, event or scoring group.
    """
    count = option_checks.games_from(options["games"], options["precision"], 1_000_000)
    seed = option_checks.seed_from(options["seed"])
    threads = option_checks.threads_from(options["threads"])
    scenario = scenario_from(option_checks.rules_from(rules), options)
    scenario = replace(scenario, pace=pace_for(scenario.rules, options))
    retrain = will_learn(options["retrain"], scenario)
    store, frames = None, {}
    if kinds := _kinds_from(options["rows"]):
        from giramazzo.runner.row_frames import check_room, rows_of

        check_room(scenario, count, seed, kinds, options["scheduler"])
    if options["out"] is not None:
        from giramazzo.runner.storage.run_writer import RunWriter

        store = RunWriter(options["out"], scenario, count, seed, retrain)
    with (
        store.locked if store else nullcontext(),
        Executor(threads, count, scheduler=options["scheduler"]) as executor,
    ):
        scenario, learning = after_learning(executor, scenario) if retrain else (scenario, {})
        with checking_precision(executor, count, options["precision"]):
            if store:
                measured = store.finish(executor, scenario, learning)
            else:
                (measured,) = measure(executor, [scenario], count, seed)
        if kinds:
            frames = rows_of(executor, measured.scenario, count, seed, kinds)
    # A run that release 0.1 began has its own players, who do not learn.
    hint = options["retrain"] is None and measured.scenario is scenario and needs_learning(scenario)
    result = Run(measured.to_dict() | learning)._with_rows(frames)._with_hint(hint)
    return result._stored_in(store.locked.path if store else None)


def load(path: str | os.PathLike[str]) -> Run:
    """The run that `run(out=path)` stored. Raises InputError if it is unfinished or damaged."""
    from giramazzo.runner.storage.run_reader import whole_run

    folder, summary = whole_run(path)
    return Run(summary)._stored_in(folder)
