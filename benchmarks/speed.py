"""Speed, beside the C baseline in the same run. Run it when nothing else does.

python benchmarks/speed.py [kernel] [threads] [commands] [vectors]
"""

import re
import statistics
import sys
import tempfile
import time

from timing import REPEATS, baseline, command_seconds, print_table, processor, speed, warm_up


def kernel():
    """One thread, with every figure of `run` recorded."""
    warm_up("random", "greedy")
    rows, ratios = [], []
    for players in (2, 3, 4):
        for policy, games in (("random", 400_000), ("greedy", 1_000_000)):
            pairs = [
                (
                    baseline(players, policy)["games_per_cpu_second"],
                    speed(players, policy, games)[0],
                )
                for _ in range(REPEATS)
            ]
            theirs, ours = map(max, zip(*pairs, strict=True))
            ratios.append(ours / theirs)
            rows.append((players, policy, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ratios[-1]:.1f}"))
    rows.append(("", "geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}"))
    print_table(("players", "policy", "C, games a CPU-second", "giramazzo", "times"), rows)


def threads():
    rows = []
    for policy, games in (("random", 2_000_000), ("greedy", 6_000_000)):
        warm_up(policy)
        pairs = [
            [speed(4, policy, games, time.perf_counter, threads=count)[0] for count in (1, 2)]
            for _ in range(REPEATS)
        ]
        one, two = map(max, zip(*pairs, strict=True))
        rows.append((policy, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}"))
    print_table(("policy", "one thread, games a second", "two threads", "times"), rows)


def commands():
    run = ("run", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as out:
        rows = [
            ("`--help`", min(command_seconds("--help") for _ in range(REPEATS))),
            ("a first `run --games 1000`", command_seconds(*run, NUMBA_CACHE_DIR=cache)),
            ("a warm one", min(command_seconds(*run) for _ in range(REPEATS))),
            ("`report`, warm", min(command_seconds("report", "--out", out) for _ in range(2))),
        ]
    print_table(("command", "seconds"), [(name, f"{seconds:.2f}") for name, seconds in rows])


def vectors():
    """The kernel's vectors are explicit. A plain policy's loop depends on LLVM, so look at it."""
    from giramazzo.policy import loops
    from giramazzo.policy.installed import installed

    loops.is_installed = lambda _: False  # A cached loop keeps no assembly.
    rows = []
    for name in [*installed(), "policies/examples/hoarder.py:hoarder"]:
        loops._loops.clear()
        warm_up(name + "+playouts=1" * (name == "search"))
        shares = []
        for loop in loops._loops.values():
            (code,) = loop.dispatcher.inspect_asm().values()
            shares.append(len(re.findall(r"^\t.*(%[yz]mm|\bv\d+\.4s)", code, re.M)))
        rows.append((name, ", ".join(map(str, shares))))
    print_table(("policy", "vector instructions in each of its loops"), rows)


if __name__ == "__main__":
    print(processor())
    for part in sys.argv[1:] or ("kernel", "threads", "commands", "vectors"):
        globals()[part]()
