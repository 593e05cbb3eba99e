"""`giramazzo replay`."""

from typing import Annotated, Unpack

import giramazzo as gm
from giramazzo.api.common.option_declarations import ReplayOptions
from giramazzo.cli.common.options import Json, RulesFile, Sets, option, rules_in_force
from giramazzo.cli.common.output import answer

_Game = Annotated[str, option("--game", "K", "Which game, counting from 1. Default: 1.")]


def replay(
    game: _Game = "1",
    rules: RulesFile = None,
    sets: Sets = None,
    as_json: Json = False,
    **options: Unpack[ReplayOptions],
) -> None:
    """What happened in one game, turn by turn?

    Tells game K of the run with the same options, so that you can follow it with real cards.
    With --out or --saved, it writes a page on what decided the game: each player's chances, the
    turning points and the worst moves.

      giramazzo replay --game 7 --players 2
      giramazzo replay --game 7 --players 2 --out game-7
      giramazzo replay --saved saved-games/game-1.json
    """
    # A saved game has its own rules, and refuses others.
    in_force = rules_in_force(rules, sets) if rules or sets else None
    answer(lambda: gm.replay(in_force, game=game, **options), as_json)
