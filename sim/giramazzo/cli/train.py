"""`giramazzo train`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import TrainOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer


def train(
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[TrainOptions],
) -> None:
    """How would a good player play these rules?

    Lets a policy learn the rules in force, in a few minutes, and saves it for --policies.

      giramazzo train --set actions.three_cost=4 --players 4 --out dear.json
    """
    in_force = rules_in_force(rules, sets)
    options.setdefault("out", "retrained.json")
    answer(lambda: gm.train(in_force, **options), as_json)
