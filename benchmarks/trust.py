"""How far the judges' figures can be trusted.

python benchmarks/trust.py [--players 2,3,4] [--keep FILE] [CASE ...]

A case is a rule set as typed for `compare`, or `rulebook`. Without any it takes all of
trust-cases.txt: about four hours of one core. FILE keeps each finished row, so that a run that was
stopped goes on. The extras are cases too: `strength`, `search`, `time` and `cost`.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

from timing import HERE, baseline, print_table, processor

import giramazzo as gm
from giramazzo.policy.line_up import line_up
from giramazzo.policy.lookup import find_policy, widened
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.rules import read_rules
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import pool_figure
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.train.judges import JUDGES, learnt
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.courses import COST_OF_A_ROUND, GAMES_A_STEP
from giramazzo.studies.train.policy_gradient.side_by_side import train_all
from giramazzo.studies.train.policy_gradient.trainee import Trainee, course_for
from giramazzo_policies.trained import untrained

GAMES, SEED = 40_000, 15
MORE, CHALLENGE, LONGER, ANEW = 100_000, 300_000, 700_000, 1_500_000
# Other weights, from another method of training, and none of the panel's.
OUTSIDER = "trained2_v1"


def trained(executor, *trainings):
    """Each is a policy, its pool and its games, as `train` would take them, and perhaps a cost."""
    trainees = []
    for policy, pool, games, *cost in trainings:
        course = course_for(policy, pool.players, round(games / GAMES_A_STEP))
        course = course._replace(cost=cost[0]) if cost else course
        trainees.append(Trainee(policy, pool, course, SEED))
    found = {place: each for some in train_all(executor, trainees) for place, each in some.items()}
    return [found[place] for place in range(len(trainees))]


def played(executor, rules, players, policies, games=GAMES):
    return measure(executor, [Scenario(rules, line_up(policies, players))], games, SEED)[0]


def figures(measured):
    """The rounds, then each seat's wins."""
    seats = [("win_by_seat", seat) for seat in range(measured.scenario.players)]
    return [list(measured.estimates[path]) for path in (ROUNDS, *seats)]


def wins(measured):
    return list(measured.estimates["win_by_policy", measured.scenario.line_up.names[0]])


def examined(executor, case, players):
    rules = read_rules([], [] if case == "rulebook" else case.split())
    judges = learnt(executor, [Scenario(rules, line_up(name, players)) for name in JUDGES])
    each = [measure(executor, [judge.scenario], GAMES, SEED)[0] for judge in judges]
    judge, pool = judges[0].scenario.line_up.contestants[0], OpponentPool(rules, players)
    policy, play = judge.deciders[0], partial(played, executor, rules, players)
    outsider = find_policy(OUTSIDER)[1]
    outsider, challenger, further = trained(
        executor,
        (
            widened(outsider) if judges[0].scenario.catalogue.has_new_rules else outsider,
            pool,
            LONGER,
        ),
        (policy, OpponentPool(rules, players, judge), CHALLENGE),
        (policy, pool, MORE),
    )
    return {
        "learnt": [[judge.games, judge.settled] for judge in judges],
        "judges": list(map(figures, each)),
        "further": figures(play(further)),
        "outsider": figures(play(outsider)),
        "challenger": wins(play([challenger, policy]))[0] - 1 / players,
    }


def panel(row):
    """Pooled as a study pools them."""
    by_figure = enumerate(zip(*row["judges"], strict=True))
    return [pool_figure([Estimate(*x) for x in own], is_share=at > 0) for at, own in by_figure]


def moved(row):
    """By more training: the rounds as a part of them, and the seat that moved most."""
    (before, after), *seats = (
        (a[0], b[0]) for a, b in zip(row["judges"][0], row["further"], strict=True)
    )
    return abs(after / before - 1), max(abs(a - b) for a, b in seats)


def inside(row):
    pairs = zip(row["outsider"], panel(row), strict=True)
    return [low <= own[0] <= high for own, (_, low, high) in pairs]


def widths(row):
    (mean, low, high), *seats = panel(row)
    return (high - low) / 2 / mean, [(high - low) / 2 for _, low, high in seats]


def print_cases(rows):
    lines = []
    for (case, players), row in rows.items():
        (mean, low, high), (rounds, seat) = panel(row)[0], moved(row)
        games, settled = zip(*row["learnt"], strict=True)
        lines.append(
            [
                *(case, players, f"{max(games):,}" + " (not settled)" * (not all(settled))),
                *(f"{mean:.1f} ({low:.1f}–{high:.1f})", f"{row['outsider'][0][0]:.1f}"),
                *(f"{sum(inside(row))} of {players + 1}", f"{rounds:.1%}, {100 * seat:.1f}"),
                f"{100 * row['challenger']:+.1f}",
            ]
        )
    header = ["rules", "players", "games learnt", "rounds", "outsider's", "its figures inside"]
    print_table([*header, "more training moves rounds, a seat", "challenger"], lines)


def print_targets(rows):
    def count(truths):
        return f"{sum(truths)} of {len(truths)}"

    every = rows.values()
    still = {key: moved(row)[0] < 0.05 and moved(row)[1] < 0.03 for key, row in rows.items()}
    rulebook = [truth for (case, _), truth in still.items() if case == "rulebook"]
    in_rounds = statistics.median(widths(row)[0] for row in every)
    in_a_seat = statistics.median(each for row in every for each in widths(row)[1])
    gains = [row["challenger"] for row in every]
    lines = [
        [
            "more training leaves the figures",
            f"{count(still.values())}; rulebook {count(rulebook)}",
        ],
        ["the outsider's figures lie inside", count([x for row in every for x in inside(row)])],
        ["its rounds do", count([inside(row)[0] for row in every])],
        ["all of a case's figures do", count([all(inside(row)) for row in every])],
        ["median width", f"±{in_rounds:.1%} in rounds, ±{100 * in_a_seat:.1f} points in a seat"],
        ["a challenger gains under 3 points", count([gain < 0.03 for gain in gains])],
        ["its largest gain", f"{100 * max(gains):.1f} points"],
    ]
    print_table(["test", "result"], lines)


def share(estimate):
    return "{:.1%} ({:.1%}–{:.1%})".format(*estimate)


def strength(executor, counts):
    pairs = [(name, "greedy") for name in ("trained_v1", *JUDGES)]
    pairs += [("trained", "trained_v1"), ("trained_v1", "trained")]
    rules = gm.Rules()
    rows = [
        [*pair, *(f"{wins(played(executor, rules, n, pair, 60_000))[0]:.2%}" for n in counts)]
        for pair in pairs
    ]
    print_table(["one", "against", *counts], rows)


def search(executor, counts):
    play = partial(played, executor, gm.Rules(), policies="search,trained", games=1500)
    print_table(["players", "search against trained"], [[n, share(wins(play(n)))] for n in counts])


def cost(executor, counts):
    """Players trained from nothing with each cost of a round: alone, and against the one with none.

    A trained player who only goes on with another cost keeps most of its habits.
    """
    rules, rows = gm.Rules(), []
    costs = [COST_OF_A_ROUND * factor for factor in (0, 0.5, 1, 2)]
    for players in counts:
        pool, play = OpponentPool(rules, players), partial(played, executor, rules, players)
        found = trained(executor, *((untrained, pool, ANEW, each) for each in costs))
        for amount, own in zip(costs, found, strict=True):
            alone = play(own)
            (rounds, *_), *seats = figures(alone)
            length = f"{rounds:.1f}", f"{alone.estimates['minutes',].mean:.0f}"
            by_seat = " / ".join(f"{seat[0]:.0%}" for seat in seats)
            beaten = [wins(play(pair))[0] for pair in ([own, found[0]], [found[0], own])]
            rows.append([players, amount, *length, by_seat, *(f"{x:.1%}" for x in beaten)])
    header = ["players", "cost", "rounds", "minutes", "seats", "it against cost 0", "the reverse"]
    print_table(header, rows)


def learning_time(executor, counts):
    """All that `compare cards.threes=28` learns, from an empty cache, in baseline seconds."""
    versions = gm.Rules(), read_rules([], ["cards.threes=28"])
    tables = [Scenario(r, line_up(name, n)) for n in counts for name in JUDGES for r in versions]
    trained(executor, (find_policy("trained")[1], OpponentPool(versions[0], 2), GAMES_A_STEP))
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, GIRAMAZZO_CACHE=empty):
        began = time.process_time()
        games = sum(each.games for each in learnt(executor, tables))
        seconds = time.process_time() - began
    speed = max(baseline(4, "random")["games_per_cpu_second"] for _ in range(3))
    print_table(["games", "baseline seconds"], [[f"{games:,}", round(seconds * speed / 125_000)]])


EXTRAS = {"strength": strength, "search": search, "cost": cost, "time": learning_time}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--players", default="2,3,4")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    listed = (HERE / "trust-cases.txt").read_text().splitlines()
    cases = given.cases or ["rulebook", *(x for x in listed if not x.startswith("#")), *EXTRAS]
    counts, rows = [int(each) for each in given.players.split(",")], {}
    if given.keep and given.keep.exists():
        rows = {
            tuple(key): row for key, row in map(json.loads, given.keep.read_text().splitlines())
        }
    print(processor())
    with Executor(given.threads) as executor:
        for key in ((case, n) for case in cases if case not in EXTRAS for n in counts):
            if key not in rows:
                rows[key] = examined(executor, *key)
                if given.keep:
                    with given.keep.open("a") as file:
                        print(json.dumps([key, rows[key]]), file=file)
        if rows:
            print_cases(rows)
            print_targets(rows)
        for case in filter(EXTRAS.__contains__, cases):
            EXTRAS[case](executor, counts)


if __name__ == "__main__":
    main()
