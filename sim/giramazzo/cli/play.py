"""`giramazzo play`."""

from typing import Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import PlayOptions
from giramazzo.cli.common.options import RulesFile, Sets, rules_in_force


def play(rules: RulesFile = None, sets: Sets = None, **options: Unpack[PlayOptions]) -> None:
    """How does it feel? Play a game yourself.

    You pick moves by number, and can ask for a hint or take a move back. The game is saved after
    every move, so you can stop at any time.

      giramazzo play --players 3 --set actions.three_cost=4
      giramazzo play --save saved-games/game-1.json
    """
    # A saved game has its own rules, which apply unless others are typed.
    in_force = rules_in_force(rules, sets) if rules or sets else None
    gm.play(in_force, **options)
