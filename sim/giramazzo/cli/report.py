"""`giramazzo report`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import BoxedStudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer


def report(
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[BoxedStudyOptions],
) -> None:
    """Is my game balanced?

    Plays millions of games, and writes one page of findings, tried remedies and plots, with its
    tables as CSV. Without --out, each version of the rules gets its own folder in reports/.

      giramazzo report --set cards.threes=25 --games 5000
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.report(in_force, **options), as_json)
