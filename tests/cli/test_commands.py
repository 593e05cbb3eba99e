"""The commands, as real processes: what goes to which stream, and the exit status."""

import json
import os
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import giramazzo as gm
from processes import posix_only, started

COMMAND = [sys.executable, "-m", "giramazzo"]


def giramazzo(*words, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
    )


def imported_by(*words):
    done = giramazzo(*words, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def policy_file(folder, source):
    path = folder / "mine.py"
    path.write_text(f"from giramazzo.policy import *\n{source}\nmine = Policy(turn=turn)\n")
    return path


def test_help_and_version():
    bare, version = giramazzo(), giramazzo("--version")
    assert (bare.returncode, bare.stderr) == (0, "")
    assert all(f"\n  {command} " in bare.stdout for command in ("run", "replay", "rules"))
    assert "completion" not in bare.stdout
    assert (version.returncode, version.stdout) == (0, f"giramazzo {gm.__version__}\n")


def test_help_lists_the_tools_of_start_py_only_for_whoever_came_through_it():
    tools = runpy.run_path(Path(__file__).parents[2] / "start.py")["TOOLS"]
    listed = giramazzo("--help", GIRAMAZZO_STARTED_AS="py start.py").stdout
    assert all(f"\n  {tool} " in listed for tool in tools)
    assert "notebooks" not in giramazzo("--help", GIRAMAZZO_STARTED_AS="giramazzo").stdout


def test_help_imports_nothing_heavy():
    modules = imported_by("run", "--help")
    assert "typer" in modules
    assert not modules & {"numpy", "numba", "rich", "pandas", "matplotlib", "giramazzo.settings"}


def test_run_imports_no_library_of_tables_plots_or_statistics():
    modules = imported_by("run", "--games", 1000)
    assert "numba" in modules
    # numba itself imports scipy's bare top package, to check its version.
    assert not modules & {"pandas", "matplotlib", "scipy.special", "scipy.stats"}


def test_run_prints_what_python_returns():
    options = {"players": 3, "policies": "greedy,random", "seating": "fixed", "games": "2k"}
    options |= {"seed": 2**64 - 1, "threads": 1, "seconds_per_turn": 7, "seconds_per_scoring": 8}
    words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    expected = gm.run(gm.Rules().replace({"cards.twos": 30}), **options)
    printed = json.loads(giramazzo("run", *words, "--set", "cards.twos=30", "--json").stdout)
    assert printed | {"timing": 0} == expected.to_dict() | {"timing": 0}
    assert giramazzo("run", *words, "--set", "cards.twos=30").stdout == f"{expected}\n"


def test_replay_prints_what_python_returns():
    options = {"game": 5, "players": 2, "policies": "random,greedy", "seating": "fixed", "seed": 3}
    done = giramazzo("replay", "--json", *(f"--{name}={value}" for name, value in options.items()))
    assert json.loads(done.stdout) == gm.replay(**options).to_dict()


def test_rules_go_to_a_file_and_come_back(tmp_path):
    path = tmp_path / "le mie règole.toml"
    written = giramazzo("rules", "--set", "cards.twos=30", "--out", path)
    assert (written.returncode, written.stdout) == (0, "")
    assert giramazzo("rules", "--rules", path).stdout == path.read_text(encoding="utf-8")
    again = giramazzo("rules", "--rules", path, "--set", "cards.ones=20", "--players", 3, "--json")
    assert json.loads(again.stdout)["cards"] == {"ones": 20, "twos": 30, "threes": 30}


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("rnu", "Did you mean run?"),
        ("--verison", "Did you mean --version?"),
        ("run --gmes 5", "Did you mean --games?"),
        ("run -games=5", "Did you mean --games?"),
        ("replay --games 5", "Did you mean --game?"),
        ("run --games", "--games needs a value"),
        ("run cards.twos=30", "did not expect 'cards.twos=30'"),
        ("--players 3 run", "Put the command before"),
        ("run --json --games 0", "--games must be a whole number"),
        ("run --seconds-per-turn x", "--seconds-per-turn must be"),
        ("run --games 5 --precision 1%", "--games or --precision, not both"),
        ("run --players 5", "2, 3 or 4"),
        ("run --policies gredy", "Did you mean greedy?"),
        ("run --set cards.tows=3", "cards.twos"),
        ("replay --game 0", "--game must be a whole number from 1"),
        ("rules --rules missing.toml", "no such rules file"),
        ("rules --set cards.ones=20 --players 4", "cards.ones"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, hint):
    done = giramazzo(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert hint in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_policy_that_fails_gives_status_1(tmp_path):
    path = policy_file(tmp_path, "def turn(view):\n    return 1")
    done = giramazzo("run", "--games", 5, "--policies", path, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "mine" in done.stderr and "round 1" in done.stderr
    assert "Traceback" not in done.stderr


def test_what_a_policy_prints_stays_out_of_the_json(tmp_path):
    source = "print('loaded')\ndef turn(view):\n    print('hm')\n    return lowest(view.legal.all)"
    done = giramazzo("run", "--games", 1, "--policies", policy_file(tmp_path, source), "--json")
    assert json.loads(done.stdout)["games"] == 1
    assert {"loaded", "hm"} <= set(done.stderr.split())


def test_a_console_that_is_not_utf8():
    done = giramazzo("run", "--games", 1000, "--set", "name=Città 游", PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert '"Citta ?"' in done.stdout and "0% (0-0.4)" in done.stdout


@posix_only
@pytest.mark.parametrize("words", ["--help", "rules", "replay"])
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = giramazzo(words, stdout=writer)
    os.close(writer)
    assert done.returncode == 0
    assert not [line for line in done.stderr.splitlines() if not line.startswith("Compiling")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_a_failure():
    with Path("/dev/full").open("w") as full:
        done = giramazzo("rules", stdout=full)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def interrupted(words, after, **environment):
    """Send Ctrl-C once standard error says `after`. Only an answer to it can end these runs."""
    with started("run", "--games", "1e12", *words, env=os.environ | environment) as process:
        assert any(after in line for line in process.stderr)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=10)
    assert "Traceback" not in err
    return process.returncode, out


@posix_only
def test_ctrl_c_while_compiling(tmp_path):
    assert interrupted([], "Compiling the simulator", NUMBA_CACHE_DIR=str(tmp_path)) == (130, "")


ENDLESS = {
    "compiled": "def turn(view):\n    print('stuck')\n    n = view.gold\n"
    "    while n >= 0:\n        n = (n * 5 + 1) % 7\n    return lowest(view.legal.all)",
    "in Python": "import functools\n@functools.partial\ndef turn(view):\n    print('stuck')\n"
    "    while True:\n        pass",
    "while loading, and catching everything": "import time\nprint('stuck')\nwhile True:\n"
    "    try:\n        time.sleep(9)\n    except BaseException:\n        pass",
}


@posix_only
@pytest.mark.parametrize("how", ENDLESS)
def test_ctrl_c_in_a_policy_that_never_returns(how, tmp_path):
    assert interrupted(["--policies", policy_file(tmp_path, ENDLESS[how])], "stuck") == (130, "")
