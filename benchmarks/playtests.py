"""How far `playtests` can be trusted, on logs that are simulated with a known pace.

python benchmarks/playtests.py [--logs N] [pace] [agreement] [levels]

All three take about two minutes of one core. docs/trust.md has the results.
"""

import argparse
from collections import Counter
from functools import cache

import numpy as np
from timing import print_table

import giramazzo as gm
from giramazzo.runner.execution.executor import Executor
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.studies.playtests.comparison import Agreement, Comparison
from giramazzo.studies.playtests.simulation import LINE_UPS, Sample, simulate
from giramazzo.studies.playtests.timing import timing_of, turns_in

SIZES, ONE, MIXED = (3, 6, 20, 60), (4,), (2, 3, 4)
RULEBOOK = gm.Rules()
# The numbers of players, the true seconds for a turn and a scoring, and what else is special.
PACES = {
    "4 players": (ONE, 12, 50, {}),
    "2, 3 and 4 players": (MIXED, 12, 50, {}),
    "4 players, the first game twice as long": (ONE, 12, 50, {"teaching": 2}),
    "Mixed, the first game twice as long": (MIXED, 12, 50, {"teaching": 2}),
    "4 players, slow: 25 s and 120 s": (ONE, 25, 120, {}),
    "Mixed, slow: 25 s and 120 s": (MIXED, 25, 120, {}),
    "Mixed, quick: 4 s and 15 s": (MIXED, 4, 15, {}),
    "Mixed, games that differ by 30%": (MIXED, 12, 50, {"scatter": 0.3}),
    "4 players, mostly scoring: 5 s and 150 s": (ONE, 5, 150, {}),
    "Mixed, mostly scoring: 5 s and 150 s": (MIXED, 5, 150, {}),
}
PEOPLE = ("trained", "trained3", "trained+noise=0.1", "trained+noise=0.2")
PEOPLE += ("trained,trained+noise=0.2", "trained_v1", "greedy", "random")
OTHER_RULES = {
    "Targets 25% higher": {f"target.{n}_players": None for n in ("two", "three", "four")},
    "4 laps": {"play.laps": 4},
    "20 cards of 3": {"cards.threes": 20},
}


@cache
def pool(policies, players, rules=RULEBOOK):
    """Finished games, on other deals than those that they will be compared with."""
    options = {"players": players, "policies": policies, "games": 3000, "seed": 99}
    with quietly():
        rows = gm.run(rules, **options, rows="games", threads=1).game_rows.dropna()
    points, wins = (rows.filter(regex=f"^{x}_seat").to_numpy() for x in ("points", "win"))
    return [
        (int(rounds), own.tolist(), tuple((np.flatnonzero(won) + 1).tolist()))
        for rounds, own, won in zip(rows.rounds, points, wins, strict=True)
    ]


def simulated_log(luck, size, counts, policies="trained", rules=RULEBOOK):
    """Played by `rules`, and said to be the rulebook's."""
    games = []
    for row in range(size):
        players = counts[row % len(counts)]
        played = pool(policies, players, rules)
        rounds, points, winners = played[luck.integers(len(played))]
        games.append(RealGame(row + 2, RULEBOOK, players, None, rounds, points, winners))
    return games


def timed(luck, games, turn, scoring, scatter=0.15, teaching=1):
    """In whole minutes. The noise is log-normal, which is not what the fit takes it to be."""
    factors = luck.lognormal(-(scatter**2) / 2, scatter, len(games))
    factors[0] *= teaching
    return [
        game._replace(minutes=round(game.rounds * (turns_in(game) * turn + scoring) * by / 60))
        for game, by in zip(games, factors, strict=True)
    ]


def pace_cell(executor, logs, size, counts, turn, scoring, special):
    luck, covered = np.random.default_rng(size), np.zeros(3)
    for _log in range(logs):
        games = timed(luck, simulated_log(luck, size, counts), turn, scoring, **special)
        pace = timing_of(executor, games, may_learn=False).fit.pace
        truths = zip(pace.intervals().values(), (turn, scoring), strict=True)
        off = abs(np.log(pace.seconds(12) / (12 * turn + scoring)))
        covered += [*(x["low"] <= true <= x["high"] for x, true in truths), off <= pace.doubt(12)]
    return " / ".join(f"{100 * each / logs:.0f}" for each in covered)


def pace(executor, logs):
    rows = [
        [name, *(pace_cell(executor, logs, size, *case) for size in SIZES)]
        for name, case in PACES.items()
    ]
    print_table(["Covered, in 100: turn / scoring / a round of 4", *map(str, SIZES)], rows)


@cache
def tables(executor):
    return simulate(executor, [RealGame(0, RULEBOOK, n) for n in MIXED], Sample(4000, 0, False))


def compared(executor, logs, size, policies, rules=RULEBOOK):
    luck = np.random.default_rng(size)
    for _log in range(logs):
        yield Comparison(simulated_log(luck, size, MIXED, policies, rules), tables(executor))


def agreement(executor, logs):
    cases = {policies: (policies, RULEBOOK) for policies in PEOPLE}
    for name, changed in OTHER_RULES.items():
        values = {key: value or round(1.25 * RULEBOOK[key]) for key, value in changed.items()}
        cases[name] = "trained", RULEBOOK.replace(values)

    def cell(size, case):
        seen = Counter(each.verdict for each in compared(executor, logs, size, *case))
        kinds = Agreement.WEAKER, Agreement.DISAGREES
        return " / ".join(f"{100 * seen[each] / logs:.0f}" for each in kinds)

    rows = [[name, *(cell(size, case) for size in SIZES)] for name, case in cases.items()]
    print_table(["In 100: only weaker players / disagrees", *map(str, SIZES)], rows)


def levels(executor, logs):
    def cell(size, level):
        like = [each.like for each in compared(executor, logs // 2, size, LINE_UPS[level][0])]
        named, lost = like.count([level]), sum(level not in each for each in like)
        return " / ".join(f"{100 * each / len(like):.0f}" for each in (named, lost))

    rows = [[names[0], *(cell(size, level) for size in SIZES)] for level, names in LINE_UPS.items()]
    print_table(["In 100: named alone / wrongly ruled out", *map(str, SIZES)], rows)


if __name__ == "__main__":
    parts = {each.__name__: each for each in (pace, agreement, levels)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logs", type=int, default=400, help="for each cell")
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    with Executor(1) as one_core:
        for part in arguments.parts:
            parts[part](one_core, arguments.logs)
