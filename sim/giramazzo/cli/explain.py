"""`giramazzo explain`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import BoxedStudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer


def explain(
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[BoxedStudyOptions],
) -> None:
    """How do good players play, and why does the game come out so?

    Writes one page: a guide of a few rules that a person can follow, the course of a game, the
    causes of the report's faults, and the parts of luck and skill. It takes some minutes.

      giramazzo explain --players 2 --games 10k
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.explain(in_force, **options), as_json)
