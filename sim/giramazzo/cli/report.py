"""`giramazzo report`."""

import giramazzo as gm
from giramazzo.cli import options
from giramazzo.cli.output import answer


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
    as_json: options.Json = False,
) -> None:
    """Is my game balanced?

    Plays a million games of each matchup, and writes one page of findings and plots, with its
    tables as CSV. Without --out, each version of the rules gets its own folder in reports/.

    \b
    Example, for a quick look:
      giramazzo report --set cards.threes=25 --games 5000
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
        scheduler=scheduler,
        seconds_per_turn=seconds_per_turn,
        seconds_per_scoring=seconds_per_scoring,
        out=out,
    )
    answer(lambda: gm.report(in_force, **given), as_json)
