"""A printed command works when it is pasted."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from giramazzo.invocation import STARTED_AS, as_command, dask_command, quoted
from processes import posix_only

AWKWARD = ["a b", "l'oro", "x=[1,2]", "$HOME", 'say "hi"', "=x", "#1", "a!b", "~", "*", "é", ""]


@posix_only
@pytest.mark.parametrize("shell", ["sh", "bash", "zsh"])
def test_each_shell_reads_the_words_back(shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    echo = [sys.executable, "-c", "import sys, json; print(json.dumps(sys.argv[1:]))"]
    done = subprocess.run([shell, "-c", as_command([*echo, *AWKWARD])], capture_output=True)
    assert json.loads(done.stdout) == AWKWARD


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"reports\mine", r"reports\mine"),
        ("cards.twos=30", "cards.twos=30"),
        ("2,3", '"2,3"'),
        ("a&b", '"a&b"'),
        ("l'oro", '"l\'oro"'),
        ("my games\\", r'"my games\\"'),
    ],
)
def test_windows_gets_double_quotes(word, typed):
    assert quoted(word, windows=True) == typed


@pytest.mark.parametrize(
    ("started_as", "dask"),
    [
        ("giramazzo", "dask"),
        ("python3 start.py", "python3 start.py dask"),
        ('py "my game/start.py"', 'py "my game/start.py" dask'),
    ],
)
def test_dask_is_started_as_the_user_can(started_as, dask, monkeypatch):
    monkeypatch.setenv(STARTED_AS, started_as)
    assert dask_command("scheduler") == f"{dask} scheduler"


PROGRAM = Path(sys.executable).with_name("giramazzo")


@posix_only
@pytest.mark.parametrize(
    ("start", "environment", "printed"),
    [
        ([sys.executable, "-m", "giramazzo"], {}, [sys.executable, "-m", "giramazzo"]),
        ([PROGRAM], {"PATH": os.defpath}, [str(PROGRAM)]),
        (["giramazzo"], {"PATH": str(PROGRAM.parent)}, ["giramazzo"]),
        ([PROGRAM], {STARTED_AS: "python3 start.py"}, ["python3", "start.py"]),
    ],
)
def test_a_printed_command_begins_as_this_one_did(start, environment, printed):
    done = subprocess.run(
        [*start, "run", "--oops"], capture_output=True, text=True, env=os.environ | environment
    )
    assert shlex.split(done.stderr.partition("See: ")[2]) == [*printed, "run", "--help"]
