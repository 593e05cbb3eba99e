"""`giramazzo run`."""

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay


def run(
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    players: options.Players = None,
    policies: options.Policies = None,
    seating: options.Seating = None,
    games: options.Games = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    seconds_per_turn: options.SecondsPerTurn = None,
    seconds_per_scoring: options.SecondsPerScoring = None,
    lang: options.Lang = "en",
    out: options.OutFolder = None,
    as_json: options.Json = False,
) -> None:
    """What happens in a million games of one matchup?

    Prints who wins, how long games last, how they end and which tiers are reached. With --out
    it also stores every game, and the same command finishes a run that was interrupted.

    \b
    Example:
      giramazzo run --players 3 --set cards.threes=25 --games 100k
    """
    relay("run", locals())
