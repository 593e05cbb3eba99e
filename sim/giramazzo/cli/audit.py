"""`giramazzo audit`."""

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay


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
    scheduler: options.Scheduler = None,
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
    relay("audit", locals())
