"""`giramazzo audit`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import StudyOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer


def audit(
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[StudyOptions],
) -> None:
    """Which unclear rules, and which numbers, matter?

    Switches each reading, nudges each number and tier up and down, and ranks them by how much the
    game changes. It takes a few minutes. --games is for each of some 200 nudges; default: 30k.

      giramazzo audit --players 4 --games 5000 --out audit
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.audit(in_force, **options), as_json)
