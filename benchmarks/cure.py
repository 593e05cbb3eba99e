"""What `tune` finds with nothing more, and what it costs from an empty cache.

python benchmarks/cure.py [--players 2,3,4] [--out FOLDER] [CASE ...]

A case is a rule set as typed for `compare`, or `rulebook`, which is the default. Each takes about a
quarter of an hour of one core. With --out, the pages and the answers are kept.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from timing import baseline_second, print_table, processor

import giramazzo as gm
from giramazzo.settings.levers import by_lever
from giramazzo.settings.rules import read_rules


def by_players(cure, figure):
    return " / ".join(f"{figure(each):.1%}" for each in cure["panel"])


def row(place, cure, paid):
    return [
        place or "none",
        len(by_lever(tuple(cure["set"].items()))),
        by_players(cure, lambda each: each["figures"]["seat_gap"]["mean"]),
        by_players(cure, lambda each: each["in_box"]["inside"]["mean"]),
        " / ".join(f"{each:.0%}" for each in paid[paid["suggestion"] == place]["mean"]),
        ", ".join(cure["remains"]) or "none",
    ]


def measured(case, players, out):
    rules = read_rules([], [] if case == "rulebook" else case.split())
    # Compiling is no part of the cost.
    gm.train(rules, players=2, games=256, threads=1)
    gm.report(rules, players=players, games=200, retrain=False, out=out / "warm-up")
    with patch.dict(os.environ, GIRAMAZZO_CACHE=str(out / "cache")):
        second, began = baseline_second(), time.process_time()
        result = gm.tune(rules, players=players, threads=1, out=out / "cure")
        seconds = time.process_time() - began
    (out / "answer.txt").write_text(str(result), encoding="utf-8")
    figures = result.tables["figures"]
    every = enumerate([result.to_dict()["base"], *result.suggestions])
    rows = [row(*each, figures[figures["of"] == "gold.points"]) for each in every]
    print(f"\n{case}: {seconds / min(second, baseline_second()):.0f} baseline seconds")
    print_table(["cure", "changes", "seat gap", "in the box", "gold tax paid", "faults"], rows)
    for each in result.suggestions:
        print(each["set"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=["rulebook"])
    parser.add_argument("--players")
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    print(processor())
    with tempfile.TemporaryDirectory() as folder:
        for place, case in enumerate(given.cases, start=1):
            measured(case, given.players, (given.out or Path(folder)) / str(place))


if __name__ == "__main__":
    main()
