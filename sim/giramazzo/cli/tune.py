"""`giramazzo tune`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import BoxedStudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, Vary, option, rules_in_force
from giramazzo.cli.common.output import answer

_Goals = Annotated[
    list[str] | None,
    option(
        "--goal",
        "FIGURE=RANGE",
        "A finding's id, such as seat_favoured, or a range for a figure: rounds=8..10, "
        "seat_gap=..5% or four_players.rounds=..9. Repeatable. By default, the findings.",
    ),
]
_Keep = Annotated[
    list[str] | None,
    option(
        "--keep",
        "KEY",
        "A setting or a group of settings to leave alone: cards.twos or scoring.gold. Repeatable.",
    ),
]
_Search = Annotated[
    bool, typer.Option("--search", help="Check each suggestion with the slow search player.")
]


def tune(
    vary: Vary = None,
    goal: _Goals = None,
    keep: _Keep = None,
    search: _Search = False,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[BoxedStudyOptions],
) -> None:
    """Which few changes cure my game?

    With nothing more, it looks for a few changes that remove the faults that the report finds. You
    may name the goals, the settings that may vary, or both. It offers up to three different cures,
    checks each on fresh games, and saves it as a rules file: in --out, or else in reports/.

      giramazzo tune
      giramazzo tune --keep cards --keep target.two_players
      giramazzo tune --vary target.four_players=15..40 --goal four_players.rounds=8..10
    """
    in_force = rules_in_force(rules, sets)
    answer(
        lambda: gm.tune(in_force, vary=vary, goal=goal, keep=keep, search=search, **options),
        as_json,
    )
