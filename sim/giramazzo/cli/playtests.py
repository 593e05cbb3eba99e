"""`giramazzo playtests`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import PlaytestOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, option, rules_in_force
from giramazzo.cli.common.output import answer

_Log = Annotated[
    str | None,
    typer.Argument(
        metavar="LOG", help="Your log of real games: .xlsx or .csv.", show_default=False
    ),
]
_New = Annotated[
    str | None, option("--new", "LOG", "Write an empty log to this .xlsx or .csv file.")
]


def playtests(
    log: _Log = None,
    new: _New = None,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[PlaytestOptions],
) -> None:
    """Do real games agree?

    Sets each game in your log beside the simulated ones, and measures the pace at your table. A
    game with no version was played by --rules and --set. --games is for each simulated line-up;
    default: 4000.

      giramazzo playtests --new playtests.xlsx
      giramazzo playtests playtests.xlsx
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.playtests(log, rules=in_force, new=new, **options), as_json)
