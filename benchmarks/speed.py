"""Speed, beside the C baseline in the same run. Run it when nothing else does.

python benchmarks/speed.py [kernel] [new_rules] [policies] [limits] [threads] [commands] [vectors]

For a processor without AVX-512, set NUMBA_CPU_NAME=haswell and NUMBA_CPU_FEATURES=+avx2.
"""

import itertools
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest.mock import patch

from timing import (
    HERE,
    REPEATS,
    baseline,
    command_seconds,
    output_of,
    print_table,
    processor,
    speed,
    warm_up,
)

import giramazzo as gm
from giramazzo.kernel.batch_runner import Table
from giramazzo.kernel.entry import GAMES
from giramazzo.kernel.machine.calls import LOOP
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.policy import function_snapshots, vectorised_loops
from giramazzo.policy.line_up import line_up
from giramazzo.policy.lookup import find_policy, widened
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.rules import read_rules
from giramazzo.studies.train.judges import JUDGES, pupil_of
from giramazzo.studies.train.settling import SCREENING, settle

# The last commit whose kernel had no room for new rules.
BEFORE_NEW_RULES = "3f591e8"
EXAMPLES = (
    "new_actions.swap.supply=one new_actions.swap.takes=two new_actions.swap.gold=-1",
    "new_events.leader_pays.cards=3 new_events.leader_pays.who=most_points",
    "new_events.leader_pays.points=-2 new_scoring.sets.counts=sets new_scoring.sets.at=[1]",
    "new_scoring.sets.points=[1] new_scoring.sets.pays=each",
)
# Times each line of its input, so that two versions of the product can take turns.
_TIMER = """
import sys, timing
for line in sys.stdin:
    players, policy, games = line.split()
    print(timing.speed(int(players), policy, int(games))[1], flush=True)
"""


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


def _timer(tree):
    folders = os.pathsep.join(map(str, (tree / "sim", tree / "policies", HERE)))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    words = [sys.executable, "-c", _TIMER]
    return subprocess.Popen(words, env=os.environ | {"PYTHONPATH": folders}, **pipes)


def _timed_by(timer, *words):
    print(*words, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def new_rules():
    """What the room for them costs the rulebook, and what an action, an event and a group cost."""
    examples, rows = read_rules([], EXAMPLES), []
    sizes = {"random": 100_000, "greedy": 200_000, "trained": 15_000}
    # Its weights do not matter to its speed, so it need not learn.
    seeing = {"trained": widened(find_policy("trained")[1])}
    with tempfile.TemporaryDirectory() as old:
        archive = ["git", "-C", HERE.parent, "archive", BEFORE_NEW_RULES, "sim", "policies"]
        subprocess.run(["tar", "-xC", old], input=subprocess.check_output(archive), check=True)
        with _timer(Path(old)) as before, _timer(HERE.parent) as now:
            for players, (policy, games) in itertools.product((2, 3, 4), sizes.items()):
                times = [
                    (
                        _timed_by(before, players, policy, games),
                        _timed_by(now, players, policy, games),
                        speed(players, seeing.get(policy, policy), games, rules=examples)[1],
                    )
                    for _ in range(2 * REPEATS)
                ]
                then, plain, new = map(min, zip(*times, strict=True))
                figures = [f"{each:.1f}" for each in (then, plain, new)]
                rows.append(
                    (players, policy, *figures, f"{plain / then:.2f}", f"{new / plain:.2f}")
                )
    header = "players", "policy", "ns a turn, without the room", "the rulebook", "three new rules"
    print_table((*header, "the room costs", "the three cost"), rows)


def _twin_turn():
    sys.path.insert(0, str(HERE.parent / "tests"))
    import twin
    from twin.generated import RULEBOOK

    began, luck = time.process_time(), random.Random(0)
    rounds = sum(twin.play(RULEBOOK, 4, ["greedy"] * 4, luck).rounds for _ in range(300))
    return 1e9 * (time.process_time() - began) / (12 * rounds)


def _playout_turn():
    """All of search's time, over the turns that its playouts played."""
    turns, play = 0, Table.play

    def counted(table, seed, schedule):
        nonlocal turns
        rows = play(table, seed, schedule)
        if table.batch.start.move_count:
            first = ROW_COLUMNS["tally.actions.0"]
            by_game = rows[:, first : first + len(table.catalogue.actions)].sum(axis=1)
            turns += int(by_game.ravel()[: schedule[:, GAMES].sum()].sum())
        return rows

    with patch.object(Table, "play", counted):
        began = time.process_time()
        speed(4, "search,trained", 4)
        return 1e9 * (time.process_time() - began) / turns


def policies():
    """Four players, one thread."""
    examples = [
        str(HERE.parent / "policies/examples" / n) for n in ("hoarder.py", "twos_first.toml")
    ]
    warm_up("greedy", "trained", *examples)

    def turn_of(policy, games):
        return speed(4, policy, games)[1]

    # Each takes about a second, and they take turns, so that all meet the same noise.
    ways = {
        "C baseline, `random`": lambda: baseline(4, "random", 140_000)["ns_per_turn"],
        "`trained`": partial(turn_of, "trained", 90_000),
        "playouts of `search`": _playout_turn,
        "`greedy`": partial(turn_of, "greedy", 2_000_000),
        "`hoarder.py`": partial(turn_of, examples[0], 2_000_000),
        "`twos_first.toml`": partial(turn_of, examples[1], 1_000_000),
        "the twin, `greedy`": _twin_turn,
    }
    rounds = [[measure() for measure in ways.values()] for _ in range(2 * REPEATS)]
    rows = [
        (name, f"{min(times):,.1f}", f"{statistics.median(times):,.1f}")
        for name, times in zip(ways, zip(*rounds, strict=True), strict=True)
    ]
    print_table(("player", "nanoseconds a turn, best", "median"), rows)


def limits():
    """A turn, beside the arithmetic that the same seeded games need, at the peak of AVX2."""
    sizes = find_policy("trained")[1].parameters["turn"]._sizes
    products = sum(a * b for a, b in itertools.pairwise(sizes))
    # A hand takes one pair of random numbers, and a choice by luck another.
    needs = {
        "greedy": (1_000_000, 1, 0),
        "random": (400_000, 2, 0),
        "trained": (60_000, 2, products),
    }
    warm_up(*needs)
    rows = []
    for policy, (games, pairs, multiply_adds) in needs.items():
        times = []
        for _ in range(REPEATS):
            peak = output_of("limits")
            least = pairs * peak["random_pair"] + multiply_adds * peak["multiply_add"]
            times.append((baseline(4, "random")["ns_per_turn"], speed(4, policy, games)[1], least))
        of_c, ours, least = map(min, zip(*times, strict=True))
        rows.append((policy, *(f"{x:.1f}" for x in (of_c, ours, least, ours / of_c, least / of_c))))
    in_turns = "in the baseline's turns", "its limit"
    print_table(("player", "C, ns a turn", "giramazzo", "its limit", *in_turns), rows)


def threads():
    """Two copies of the C baseline share nothing, so they show what the machine can give."""

    def of_c(count):
        with ThreadPoolExecutor(count) as pool:
            began = time.perf_counter()
            list(pool.map(partial(baseline, 4, "greedy"), [600_000] * count))
            return 600_000 * count / (time.perf_counter() - began)

    def of_ours(policy, games, count):
        return speed(4, policy, games, time.perf_counter, threads=count)[0]

    def of_learning(count):
        """The four judges are screened on some changed rules."""
        rules = gm.Rules().replace({"cards.threes": 25})
        table = Scenario(rules, line_up("trained", 2))
        with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, GIRAMAZZO_CACHE=cache):
            began = time.perf_counter()
            with Executor(count) as executor:
                found = settle(executor, [pupil_of(each, table) for each in JUDGES], SCREENING)
            return sum(each.games for each in found) / (time.perf_counter() - began)

    rows, sizes = [], {"random": 800_000, "greedy": 2_400_000, "trained": 120_000}
    warm_up(*sizes)
    baseline(4, "greedy", 1)
    ways = {policy: partial(of_ours, policy, games) for policy, games in sizes.items()}
    for policy, measure in (
        ways | {"learning": of_learning, "copies of the C baseline": of_c}
    ).items():
        pairs = [[measure(count) for count in (1, 2)] for _ in range(REPEATS)]
        one, two = map(max, zip(*pairs, strict=True))
        rows.append((policy, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}"))
    print_table(("policy", "one thread, games a second", "two threads", "times"), rows)


def commands():
    run = ("run", "--games", "1000")
    with tempfile.TemporaryDirectory() as cache:
        rows = [
            ("`--help`", min(command_seconds("--help") for _ in range(REPEATS))),
            ("a first `run --games 1000`", command_seconds(*run, NUMBA_CACHE_DIR=cache)),
            ("a warm one", min(command_seconds(*run) for _ in range(REPEATS))),
        ]
    print_table(("command", "seconds"), [(name, f"{seconds:.2f}") for name, seconds in rows])


def vectors():
    """The kernel's vectors are explicit. A plain policy's loop depends on LLVM, so look at it."""
    # A cached loop keeps no assembly.
    vectorised_loops.is_installed = function_snapshots.is_installed = lambda _: False
    rows = []
    for name in ("random", "greedy", str(HERE.parent / "policies/examples/hoarder.py")):
        vectorised_loops._loops.clear()
        warm_up(name)
        listings = [
            each.dispatcher.inspect_asm(LOOP.args) for each in vectorised_loops._loops.values()
        ]
        counts = [len(re.findall(r"^\t.*(%[yz]mm|\bv\d+\.4s)", code, re.M)) for code in listings]
        rows.append((Path(name).name, ", ".join(map(str, counts))))
    print_table(("policy", "vector instructions in each of its loops"), rows)


if __name__ == "__main__":
    print(processor())
    for part in sys.argv[1:] or (
        "kernel",
        "new_rules",
        "policies",
        "limits",
        "threads",
        "commands",
        "vectors",
    ):
        globals()[part]()
