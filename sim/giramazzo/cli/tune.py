"""`giramazzo tune`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_lists import StudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, option, rules_in_force
from giramazzo.cli.common.output import answer
from giramazzo.cli.sweep import Vary

_Goals = Annotated[
    list[str] | None,
    option(
        "--goal",
        "FIGURE=RANGE",
        "A range for a figure: rounds=8..10, seat_gap=..5% or four_players.rounds=..9. Repeatable.",
    ),
]
_Retrain = Annotated[
    bool, typer.Option("--retrain", help="Check each suggestion with players who have learnt it.")
]
_Search = Annotated[
    bool, typer.Option("--search", help="Check each suggestion with the slow search player.")
]


def tune(
    vary: Vary = None,
    goal: _Goals = None,
    retrain: _Retrain = False,
    search: _Search = False,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """Which small change gives me the game that I want?

    Searches the ranges for up to three different changes that meet the goals, measures each again
    on 100,000 fresh games, and saves it as a rules file: in --out, or else in reports/.

    \b
    Example:
      giramazzo tune --vary target.four_players=15..40 --goal four_players.rounds=8..10
    """
    in_force = rules_in_force(rules, sets)
    answer(
        lambda: gm.tune(in_force, vary=vary, goal=goal, retrain=retrain, search=search, **options),
        as_json,
    )
