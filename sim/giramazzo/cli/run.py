"""`giramazzo run`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import RunOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, rules_in_force
from giramazzo.cli.common.output import answer


def run(
    rules: RulesFile = None, sets: Sets = None, as_json: Json = False, **options: Unpack[RunOptions]
) -> None:
    """What happens in a million games of one matchup?

    Prints who wins, how long games last, how they end and which tiers are reached. With --out
    it also stores every game, and the same command finishes a run that was interrupted.

      giramazzo run --players 3 --set cards.threes=25 --games 100k
    """
    in_force = rules_in_force(rules, sets)
    answer(lambda: gm.run(in_force, **options), as_json)
