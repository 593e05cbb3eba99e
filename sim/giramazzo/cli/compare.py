"""`giramazzo compare`."""

from typing import Annotated

import typer

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay

_Variants = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="VARIANT...",
        help="A rules file, or settings in quotes. It applies on top of --rules and --set.",
        show_default=False,
    ),
]
_Goals = Annotated[
    list[str] | None,
    options.option(
        "--goal", "FIGURE=RANGE", "Score each version on a goal, such as rounds=8..10. Repeatable."
    ),
]
_Retrain = Annotated[
    bool, typer.Option("--retrain", help="Let the players learn each version first. Slower.")
]


def compare(
    variants: _Variants = None,
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    goal: _Goals = None,
    retrain: _Retrain = False,
    players: options.PlayerCounts = None,
    policies: options.LineUps = None,
    seating: options.Seating = None,
    games: options.Games = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    seconds_per_turn: options.SecondsPerTurn = None,
    seconds_per_scoring: options.SecondsPerScoring = None,
    out: options.OutFolder = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Was my change an improvement?

    Plays the base and each variant on the same luck, and lists what moved, largest first.

    \b
    Examples:
      giramazzo compare "cards.twos=30 cards.threes=25"
      giramazzo compare v2.toml v3.toml --rules v1.toml --goal rounds=8..10
    """
    relay("compare", locals())
