"""What `explain` costs from an empty cache, and how its guides' files do on other games.

python benchmarks/explain.py [--seed 0] [--lang en] [--out FOLDER]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from timing import baseline_second, print_table, processor

import giramazzo as gm


def wins(guide, field, seed):
    run = gm.run(players=guide["players"], policies=[guide["file"], field], games="50k", seed=seed)
    mean, low, high = run.win_by_policy.loc[Path(guide["file"]).stem]
    return f"{mean:.1%} ({low:.1%} to {high:.1%})"


def measure(out, seed, lang, scratch):
    # Compiling is no part of the cost.
    gm.train(players=2, games=256, threads=1)
    gm.explain(players=2, games=200, out=scratch / "warm-up")
    with patch.dict(os.environ, GIRAMAZZO_CACHE=str(scratch / "cache")):
        second, began = baseline_second(), time.process_time()
        result = gm.explain(threads=1, seed=seed, lang=lang, out=out)
        seconds = time.process_time() - began
    print(f"{processor()}: {seconds / min(second, baseline_second()):.0f} baseline seconds")
    rows = [
        [each["players"], *(wins(each, field, seed + 1000) for field in ("greedy", "trained"))]
        for each in result.guides
    ]
    print_table(["players", "against greedy", "against trained"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(given.out or Path(folder, "explain"), given.seed, given.lang, Path(folder))


if __name__ == "__main__":
    main()
