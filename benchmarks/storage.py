"""What `run --out` costs, and how time and memory grow with the games.

python benchmarks/storage.py [GAMES ...]

Without arguments it plays 1, 10 and 100 million games, and needs 3 GB of temporary space.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import REPEATS, print_table, processor, speed, warm_up

from giramazzo.runner.execution.threads import usable_cores


def shares(games):
    """Games a second, plain and stored. They take turns, so that both meet the same noise."""
    for policy, count in (("greedy", games), ("trained", max(games // 10, 1))):
        for threads in sorted({1, usable_cores()}):
            plain, stored = [], []
            for _ in range(REPEATS):
                with tempfile.TemporaryDirectory() as folder:
                    for found, out in ((plain, None), (stored, folder)):
                        timed = speed(4, policy, count, time.perf_counter, threads=threads, out=out)
                        found.append(timed[0])
            best = [f"{max(each):,.0f}" for each in (plain, stored)]
            yield policy, threads, *best, f"{max(stored) / max(plain):.0%}"


def whole_command(*words):
    """Its seconds, and its peak memory in MB."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "giramazzo", "run", "--policies", "greedy", *map(str, words)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0, command
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - began, round(peak / 1e6)


def growth(sizes):
    for games in sizes:
        plains, stores = [], []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as folder:
                plains.append(whole_command("--games", games))
                stores.append(whole_command("--games", games, "--out", folder))
                size = sum(path.stat().st_size for path in Path(folder, "games").iterdir())
        (plain, plain_peak), (stored, peak) = min(plains), min(stores)
        cells = f"{plain:.2f}", plain_peak, f"{stored:.2f}", peak, f"{plain / stored:.0%}"
        yield f"{games:,}", *cells, round(size / games)


if __name__ == "__main__":
    sizes = [int(float(word)) for word in sys.argv[1:]] or [10**6, 10**7, 10**8]
    print(f"{processor()}, {usable_cores()} cores, four players")
    # First, since a child's peak counts from the size of the process that starts it.
    with tempfile.TemporaryDirectory() as folder:
        whole_command("--games", 1000, "--out", folder)
    header = [
        "games",
        "plain, s",
        "plain, MB",
        "--out, s",
        "--out, MB",
        "share kept",
        "bytes a game",
    ]
    print_table(header, list(growth(sizes)))
    warm_up("greedy", "trained")
    header = ["policy", "threads", "plain, games/s", "--out, games/s", "share kept"]
    print_table(header, list(shares(min(max(sizes), 10**7))))
