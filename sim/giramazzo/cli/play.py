"""`giramazzo play`."""

from typing import Annotated

import giramazzo as gm
from giramazzo.cli.common import options

_Opponents = Annotated[
    options.Text,
    options.option(
        "--policies",
        "A,B",
        "Your opponents, by seat: a built-in name, or your own FILE.toml or FILE.py:NAME. "
        "The last name fills the remaining seats. Default: trained.",
    ),
]
_Seat = Annotated[options.Text, options.option("--seat", "N", "Your seat. Default: 1, the first.")]
_Save = Annotated[
    options.Text,
    options.option(
        "--save",
        "FILE",
        "Where the game is kept. If the file holds one already, that game goes on. "
        "Default: a new file in the folder saved-games.",
    ),
]


def play(
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    players: options.Players = None,
    policies: _Opponents = None,
    seat: _Seat = None,
    seed: options.Seed = None,
    save: _Save = None,
    lang: options.Lang = "en",
) -> None:
    """How does it feel? Play a game yourself.

    You pick moves by number, and can ask for a hint or take a move back. The game is saved after
    every move, so you can stop at any time.

    \b
    Examples:
      giramazzo play --players 3 --set actions.three_cost=4
      giramazzo play --save saved-games/game-1.json
    """
    # A saved game has its own rules, which apply unless others are typed.
    in_force = options.rules_in_force(rules, sets) if rules is not None or sets else None
    gm.play(
        in_force, players=players, policies=policies, seat=seat, seed=seed, save=save, lang=lang
    )
