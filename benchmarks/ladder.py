"""How well each policy plays. Wins are as one against the field, over all seatings.

python benchmarks/ladder.py [ladder] [unseen] [challengers] [search]
"""

import sys
import time

from timing import print_table

import giramazzo as gm
from giramazzo_policies.trained import untrained

COUNTS = (2, 3, 4)
STYLES = ("twos", "threes", "miser", "spoiler", "rusher")
TRAINED = ("trained", "trained2", "trained3", "trained4", "trained_v1", "trained2_v1")
COLUMNS = ("2 players", "3", "4")
OTHER_RULES = {
    "2s worth more than 3s": {
        "scoring.twos.points": [5, 6, 7, 8, 10],
        "scoring.threes.points": [2, 3, 4, 5, 7],
    },
    "a 3 costs 4": {"actions.three_cost": 4},
    "other tiers": {"scoring.twos.at": [4, 6, 9, 11, 14], "scoring.threes.at": [3, 6, 8, 11, 13]},
}
# Nothing like these comes up in `train --variety`.
FAR_RULES = {
    "play.hand_size": 4,
    "play.laps": 6,
    "actions.three_cost": 6,
    "readings.gifts": "set_aside",
}


def wins(one, field, players, games=60_000, rules=None):
    result = gm.run(rules, players=players, policies=[one, field], games=games, seed=2026)
    return result.win_by_policy.iloc[0]


def row(one, field, rules=None):
    return [f"{wins(one, field, count, rules=rules)['mean']:.1%}" for count in COUNTS]


def ladder():
    rungs = ("random", *STYLES, *TRAINED)
    print_table(("against `greedy`", *COLUMNS), [(each, *row(each, "greedy")) for each in rungs])
    print_table(("against `random`", *COLUMNS), [(each, *row(each, "random")) for each in STYLES])
    fields = (*STYLES, *TRAINED[1:])
    print_table(("`trained` against", *COLUMNS), [(each, *row("trained", each)) for each in fields])


def unseen():
    every = {key: value for changes in OTHER_RULES.values() for key, value in changes.items()}
    rows = [
        (name, *row("trained", "greedy", gm.Rules().replace(changes)))
        for name, changes in (OTHER_RULES | {"all three": every, "far rules": FAR_RULES}).items()
    ]
    began = time.perf_counter()
    plain = gm.train(policies=untrained, seed=3).policy
    name = f"all three, after a default training of {time.perf_counter() - began:.0f} seconds"
    rows.append((name, *row(plain, "greedy", gm.Rules().replace(every))))
    print_table(("`trained` against `greedy`, when", *COLUMNS), rows)


def challengers():
    narrow = gm.train(policies=untrained, against="greedy", seed=3).policy
    rows = [("`trained` against its form trained on `greedy` alone", *row("trained", narrow))]
    challenger = gm.train(policies="trained", against="trained", games="1M", seed=4).policy
    edges = [wins(challenger, "trained", count)["mean"] - 1 / count for count in COUNTS]
    rows.append(("a challenger's points over par", *(f"{100 * edge:.1f}" for edge in edges)))
    print_table(("", *COLUMNS), rows)


def search():
    rows = []
    budgets = ((204, 400), (408, 400), (816, 1500), (1632, 400))
    lines = [(budget, f"search+playouts={budget}", games) for budget, games in budgets]
    for label, name, games in (*lines, ("816, `search_v1`", "search_v1", 400)):
        cells = []
        for count in (2, 4):
            began = time.perf_counter()
            found = wins(name, "trained", count, games)
            cells += ["{mean:.0%} ({low:.0%}–{high:.0%})".format(**found)]
            cells += [f"{time.perf_counter() - began:.0f}"]
        rows.append((label, games, *cells))
    print_table(("playouts a turn", "games", "2 players", "seconds", "4 players", "seconds"), rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("ladder", "unseen", "challengers", "search"):
        globals()[part]()
