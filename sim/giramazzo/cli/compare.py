"""`giramazzo compare`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import StudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, option, rules_in_force
from giramazzo.cli.common.output import answer

_Variants = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="VARIANT...",
        help="A rules file, or settings in quotes. It applies on top of --rules and --set.",
        show_default=False,
    ),
]
_Goals = Annotated[
    list[str] | None,
    option(
        "--goal",
        "FIGURE=RANGE",
        "A range for a figure: rounds=8..10, seat_gap=..5% or four_players.rounds=..9. Repeatable.",
    ),
]


def compare(
    variants: _Variants = None,
    rules: RulesFile = None,
    sets: Sets = None,
    goal: _Goals = None,
    as_json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """Was my change an improvement?

    Plays the base and each variant on the same luck, and lists what moved, largest first.

      giramazzo compare "cards.twos=30 cards.threes=25"
      giramazzo compare v2.toml v3.toml --rules v1.toml --goal rounds=8..10
    """
    in_force = rules_in_force(rules, sets)
    answer(
        lambda: gm.compare(variants or (), rules=in_force, goal=goal, **options),
        as_json,
    )
