"""`giramazzo audit`."""

import giramazzo as gm
from giramazzo.cli import options
from giramazzo.cli.output import answer


def audit(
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
    """Which unclear rules, and which numbers, matter?

    Switches each reading, nudges each number and tier up and down, and ranks them by how much the
    game changes. It takes a few minutes. --games is for each of some 200 nudges; default: 30k.

    \b
    Example, for a quick look:
      giramazzo audit --players 4 --games 5000 --out audit
    """
    in_force = options.rules_in_force(rules, sets)
    given = options.given(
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
    answer(lambda: gm.audit(in_force, lang=lang, **given), as_json)
