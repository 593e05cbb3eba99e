"""`giramazzo tune`."""

from typing import Annotated

import typer

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay
from giramazzo.cli.sweep import Vary

_Goals = Annotated[
    list[str] | None,
    options.option(
        "--goal",
        "FIGURE=RANGE",
        "A range for a figure: rounds=8..10, seat_gap=..5% or four_players.rounds=..9. Repeatable.",
    ),
]
_Retrain = Annotated[
    bool, typer.Option("--retrain", help="Check each suggestion with players who have learnt it.")
]
_Search = Annotated[
    bool, typer.Option("--search", help="Check each suggestion with the slow search player.")
]


def tune(
    vary: Vary = None,
    goal: _Goals = None,
    retrain: _Retrain = False,
    search: _Search = False,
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
    """Which small change gives me the game that I want?

    Searches the ranges for up to three different changes that meet the goals, measures each again
    on 100,000 fresh games, and saves it as a rules file: in --out, or else in reports/.

    \b
    Example:
      giramazzo tune --vary target.four_players=15..40 --goal four_players.rounds=8..10
    """
    relay("tune", locals())
