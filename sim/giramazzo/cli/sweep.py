"""`giramazzo sweep`."""

from typing import Annotated

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay

Vary = Annotated[
    list[str] | None,
    options.option(
        "--vary",
        "KEY=VALUES",
        "A setting and its values: cards.threes=20..40, 20..40:5 or 20,25,40. With += they are "
        "shifts, as in scoring.threes.at+=-2..2. Repeatable.",
    ),
]
_Figures = Annotated[
    list[str] | None,
    options.option(
        "--figure", "NAME", "Show this figure, such as minutes, not the main ones. Repeatable."
    ),
]


def sweep(
    vary: Vary = None,
    figure: _Figures = None,
    rules: options.RulesFile = None,
    sets: options.Sets = None,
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
    """How does the game respond to this number?

    Plays every combination of the values on the same luck, 50,000 games for each matchup. With
    --out, one setting gives curves, two give heat maps, and more give tables.

    \b
    Examples:
      giramazzo sweep --vary cards.threes=20..40:5 --out threes
      giramazzo sweep --vary scoring.threes.at+=-2..2 --vary readings.gifts
    """
    relay("sweep", locals())
