"""`giramazzo sweep`."""

from typing import Annotated

import giramazzo as gm
from giramazzo.cli import options
from giramazzo.cli.output import answer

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
    in_force = options.rules_in_force(rules, sets)
    given = options.given(
        vary=vary or None,
        figure=figure or None,
        players=players,
        policies=policies or None,
        seating=seating,
        games=games,
        precision=precision,
        seed=seed,
        threads=threads,
        seconds_per_turn=seconds_per_turn,
        seconds_per_scoring=seconds_per_scoring,
        out=out,
    )
    answer(lambda: gm.sweep(in_force, lang=lang, **given), as_json)
