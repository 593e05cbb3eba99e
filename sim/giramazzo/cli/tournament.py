"""`giramazzo tournament`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import TournamentOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer

Field = Annotated[
    list[str] | None,
    typer.Argument(metavar="[POLICY]...", help="The policies that play.", show_default=False),
]


def tournament(
    policies: Field = None,
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[TournamentOptions],
) -> None:
    """Which strategy beats which?

    Plays each policy alone among copies of each other, and finds the mix that a table would settle
    on. Without names, the field is random, greedy, the five styles and trained. One name alone
    joins that field. search is slow, so give it few rivals and few games.

      giramazzo tournament twos threes miser spoiler rusher
      giramazzo tournament mine.toml --out mine
      giramazzo tournament search trained --players 2 --games 1000
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.tournament(in_force, policies=policies, **options), as_json)
