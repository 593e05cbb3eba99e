"""What the designer waits for, in baseline seconds of one thread, from an empty cache.

python benchmarks/budgets.py [learning] [report] [changed] [compare]
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from timing import baseline_second, print_table, processor

import giramazzo as gm

CHANGED = gm.Rules().replace({"cards.threes": 25})


def learning(_out):
    yield "learning from 100,000 games", lambda: gm.train(players=4, games=100_000, threads=1)


def report(out):
    for name in ("the rulebook's report", "the same, once its remedy is learnt"):
        yield name, lambda: gm.report(threads=1, out=out)


def changed(out):
    yield "the report on a changed game", lambda: gm.report(CHANGED, threads=1, out=out)


def compare(_out):
    for name in ("`compare` of one change", "the same, once the judges have learnt it"):
        yield name, lambda: gm.compare(CHANGED, threads=1)


def timed(work):
    """Against the faster of the baselines before and after."""
    second, began = baseline_second(), time.process_time()
    work()
    seconds = time.process_time() - began
    return f"{seconds:.0f}", f"{seconds / min(second, baseline_second()):.0f}"


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        # Compiling is no part of the cost.
        gm.train(players=2, games=256, threads=1)
        gm.report(players=2, games=200, retrain=False, out=Path(folder, "warm-up"))
        for part in sys.argv[1:] or ("learning", "report", "changed", "compare"):
            with patch.dict(os.environ, GIRAMAZZO_CACHE=str(Path(folder, f"{part}-cache"))):
                rows += [(name, *timed(work)) for name, work in globals()[part](Path(folder, part))]
    print(processor())
    print_table(("work", "CPU seconds", "baseline seconds"), rows)


if __name__ == "__main__":
    main()
