"""How well each policy plays. Wins are as one against the field, over all seatings.

python benchmarks/ladder.py [ladder] [unseen]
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


if __name__ == "__main__":
    for part in sys.argv[1:] or ("ladder", "unseen"):
        globals()[part]()
