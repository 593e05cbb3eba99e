"""The parts of `compare` and `report` that the workbench keeps in view, as plain data.

With the same options they have the digits of those commands, for less work.
"""

from typing import Any, Unpack

from giramazzo.api.common.option_declarations import BoxedStudyOptions
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import (
    COMPARE_GAMES,
    DEFAULT_LINE_UPS,
    REPORT_GAMES,
    REPORT_LINE_UPS,
)
from giramazzo.api.common.study_request import request_for
from giramazzo.presentation.report.first_screen.answer import answer_of
from giramazzo.presentation.report.first_screen.scorecard import scorecard_of
from giramazzo.runner.measure import Measurement
from giramazzo.settings import Rules
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.settings.variants import Variant
from giramazzo.stats.figure_definitions import SEAT_GAP, Path, typed_name
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, what_moved
from giramazzo.studies.common.verdicts import is_cut_short
from giramazzo.studies.compare.paired_comparison import scenarios_of
from giramazzo.studies.panel.learning import Row, made_ready
from giramazzo.studies.panel.measuring import measure_matchups
from giramazzo.studies.report.findings.registry import EXPERIMENTS, findings_of
from giramazzo.studies.report.survey import survey
from giramazzo.translation import MARKS, speaking

MINUTES: Path = ("minutes",)
KEY_FIGURES: tuple[Path, ...] = (SEAT_GAP, MINUTES, ("comebacks",), ("margin",))


def _figures(measured: Measurement) -> dict[str, Any]:
    seats = [("win_by_seat", seat) for seat in range(measured.scenario.players)]
    paths = [*KEY_FIGURES, *seats, ROUNDS, ("rounds_spread",), UNFINISHED]
    return {typed_name(path): list(measured.estimates[path]) for path in paths}


def _changes(base: Measurement, own: Measurement) -> dict[str, Any]:
    among = len(DEFAULT_LINE_UPS) * len(PLAYER_TABLES)
    moves = what_moved(base, own, among, only=(*KEY_FIGURES, ROUNDS))
    # Where minutes only repeat the rounds, they have no verdict of their own.
    effects = {path: moves.of(path) or moves.of(ROUNDS) for path in KEY_FIGURES}
    return {
        typed_name(path): [list(own.differences[path]), effect.verdict.value]
        for path, effect in effects.items()
        if effect
    }


@public
def key_figures(
    rules: Rules, base: Rules | None, **options: Unpack[BoxedStudyOptions]
) -> dict[str, Any]:
    """The panel's, for one number of `players`, with each change from any `base`."""
    request = request_for("compare", base or rules, options, COMPARE_GAMES, DEFAULT_LINE_UPS[:1])
    plan = request.plan
    row = scenarios_of(plan.matchups[0], [Variant(rules.name, rules)] if base else [])
    with request.executor() as executor:
        (ready,) = made_ready(executor, plan, [Row(row)])
        ((*before, own),) = measure_matchups(executor, plan, [ready], plan.seed)
    return {
        "figures": _figures(own),
        "base": before and _figures(before[0]),
        "changes": before and _changes(before[0], own),
        "box": list(plan.box),
        "is_cut_short": is_cut_short(own),
        "is_settled": not ready.unsettled,
    }


@public
def scorecard(rules: Rules, **options: Unpack[BoxedStudyOptions]) -> dict[str, Any]:
    """The report's, with its answer, by language."""
    request = request_for("report", rules, options, REPORT_GAMES, REPORT_LINE_UPS)
    with request.executor() as executor:
        found = survey(executor, request.plan, EXPERIMENTS)
    findings, worded = findings_of(found), {}
    for lang in MARKS:
        with speaking(lang):
            card = scorecard_of(found, findings)
            cells = {
                f"{of.row} {of.players}": [of.standing.value, *words]
                for row in card.rows
                for of, *words in row.cells
            }
            worded[lang] = {"answer": answer_of(found, findings, card.cells).text, "cells": cells}
    return worded
