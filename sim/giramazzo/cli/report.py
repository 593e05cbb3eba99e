"""`giramazzo report`."""

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay


def report(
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
    """Is my game balanced?

    Plays millions of games, and writes one page of findings, tried remedies and plots, with its
    tables as CSV. Without --out, each version of the rules gets its own folder in reports/.

    \b
    Example, for a quick look:
      giramazzo report --set cards.threes=25 --games 5000
    """
    relay("report", locals())
