"""`giramazzo replay`."""

from typing import Annotated

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay

_Game = Annotated[
    options.Text, options.option("--game", "K", "Which game, counting from 1. Default: 1.")
]


def replay(
    game: _Game = None,
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    players: options.Players = None,
    policies: options.Policies = None,
    seating: options.Seating = None,
    seed: options.Seed = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """What happened in one game, turn by turn?

    Tells game K of the run with the same options, so that you can follow it with real cards.

    \b
    Example:
      giramazzo replay --game 7 --players 2
    """
    relay("replay", locals())
