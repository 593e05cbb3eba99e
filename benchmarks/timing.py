"""What the benchmarks share: the C baseline, the product's own timing, and printing."""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import giramazzo as gm

HERE = Path(__file__).parent
# These machines are noisy, and noise only ever slows: each figure is the best of this many.
REPEATS = 5
_scratch = tempfile.TemporaryDirectory()


def processor():
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    keys = "model name", "cpu family", "model"
    found = [re.search(rf"^{key}\s*: (.*)", text, re.M) for key in keys]
    if not all(found):
        return platform.processor()
    return "{} (family {}, model {})".format(*(each[1] for each in found))


@cache
def _program(name):
    program = Path(_scratch.name, name)
    compiler = os.environ.get("CC", "cc")
    # For the processor that the kernel is compiled for, as in NUMBA_CPU_NAME=haswell.
    flags = [
        "-O3",
        f"-march={os.environ.get('NUMBA_CPU_NAME', 'native')}",
        "-o",
        program,
        HERE / f"{name}.c",
    ]
    subprocess.run([compiler, *flags], check=True)
    return program


def output_of(name, *words):
    """Of a C program in this folder."""
    done = subprocess.run([_program(name), *map(str, words)], check=True, capture_output=True)
    return json.loads(done.stdout)


def baseline(players, policy, games=100_000):
    """Its games a CPU-second, nanoseconds a turn, and rounds."""
    return output_of("baseline", players, games, policy)


def baseline_second():
    return 125_000 / max(baseline(4, "random")["games_per_cpu_second"] for _ in range(3))


def speed(players, policies, games, clock=time.process_time, **options):
    """Games a second of a whole `gm.run`, and nanoseconds a turn."""
    options = {"players": players, "policies": policies, "threads": 1, **options}
    began = clock()
    result = gm.run(games=games, **options).to_dict()
    seconds = clock() - began
    return games / seconds, 1e9 * seconds / games / result["turns"]["mean"]


def warm_up(*policies):
    for each in policies:
        gm.run(policies=each, games=2000)


def command_seconds(*words, **environment):
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "giramazzo", *words],
        check=True,
        capture_output=True,
        env=os.environ | environment,
    )
    return time.perf_counter() - began


def print_table(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
