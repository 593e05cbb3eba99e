"""`giramazzo tune`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import StudyOptions
from giramazzo.cli.common.options import Goals, Json, RulesFile, Sets, Vary, rules_in_force
from giramazzo.cli.common.output import answer

_Search = Annotated[
    bool, typer.Option("--search", help="Check each suggestion with the slow search player.")
]


def tune(
    vary: Vary = None,
    goal: Goals = None,
    search: _Search = False,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """Which small change gives me the game that I want?

    Searches the ranges for up to three different changes that meet the goals, measures each again
    on 100,000 fresh games, and saves it as a rules file: in --out, or else in reports/.

      giramazzo tune --vary target.four_players=15..40 --goal four_players.rounds=8..10
    """
    in_force = rules_in_force(rules, sets)
    answer(
        lambda: gm.tune(in_force, vary=vary, goal=goal, search=search, **options),
        as_json,
    )
