"""`giramazzo sweep`."""

from typing import Annotated, Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import StudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, Vary, option, rules_in_force
from giramazzo.cli.common.output import answer

_Figures = Annotated[
    list[str] | None,
    option("--figure", "NAME", "Show this figure, such as minutes, not the main ones. Repeatable."),
]


def sweep(
    vary: Vary = None,
    figure: _Figures = None,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """How does the game respond to this number?

    Plays every combination of the values on the same luck, 50,000 games for each matchup. With
    --out, one setting gives curves, two give heat maps, and more give tables.

      giramazzo sweep --vary cards.threes=20..40:5 --out threes
      giramazzo sweep --vary scoring.threes.at+=-2..2 --vary readings.gifts
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.sweep(in_force, vary=vary, figure=figure, **options), as_json)
