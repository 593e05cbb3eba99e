"""The kernel with the JIT off, and with bounds checks on. numba reads both flags as it starts."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from processes import path_with
from sample_games import digests

HERE = Path(__file__).parent
# Run again under each flag.
KERNEL_TESTS = [
    str(HERE / "test_worked_cases.py"),
    f"{HERE / 'test_against_twin.py'}::test_a_few_games",
]
PROGRAM = """
import sys, pytest, sample_games
print(*sample_games.digests())
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]]))
"""
# Shows that the flag is in force: the first player is put in a seat that does not exist.
OUT_OF_BOUNDS = """
from games import trace_of, scenario_of

def meddle(kind, games):
    if kind == "deal":
        games.first = 8

trace_of(scenario_of(players=4), meddle=meddle)
"""


@pytest.fixture
def run_python(request, flag):
    # Checked code is kept apart from the ordinary cache, and from one test run to the next.
    flags = {flag: "1", "NUMBA_CACHE_DIR": str(request.config.cache.mkdir("numba"))}
    environment = os.environ | flags | {"PYTHONPATH": path_with(HERE.parent)}

    def run(program, *arguments):
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("flag", "error"),
    [
        ("NUMBA_DISABLE_JIT", "IndexError: index 4 is outside"),
        ("NUMBA_BOUNDSCHECK", "IndexError: index is out of bounds"),
    ],
    ids=["JIT off", "bounds checks"],
)
def test_the_kernels_tests_pass_and_its_games_are_the_same(run_python, error):
    done = run_python(PROGRAM, *KERNEL_TESTS)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[0].split() == digests()

    failed = run_python(OUT_OF_BOUNDS)
    assert failed.returncode == 1
    assert "table.py" in failed.stderr
    assert "trace.py" not in failed.stderr  # the kernel's error, and not the watcher's
    assert failed.stderr.splitlines()[-1].startswith(error)
