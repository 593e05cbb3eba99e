"""Paths as people have them, places that cannot be written, and an extra that is missing."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import giramazzo as gm
from giramazzo.cli.app import command_group
from giramazzo.policy.seated_table import SeatedTable
from processes import PATIENCE, figures, posix_only, started

EXAMPLES = Path(__file__).parents[2] / "policies" / "examples"
NEEDS = {
    "compare": {"variants": "cards.twos=30"},
    "sweep": {"vary": "cards.twos=30,31"},
    "tune": {"vary": "cards.twos=30,31", "goal": "rounds=8..10"},
}
WITH_OUT = [
    name
    for name, command in command_group().commands.items()
    if any("--out" in each.opts for each in command.params)
]


def test_spaces_and_accents_everywhere(tmp_path):
    here = tmp_path / "l'età del gioco"
    here.mkdir()
    rules = gm.Rules().replace({"cards.twos": 30})
    rules.save(here / "règole più belle.xlsx")
    shutil.copy(EXAMPLES / "twos_first.toml", here / "però prima i 2.toml")
    (here / "così avaro.py").write_text("from giramazzo.policy import Policy\nmine = Policy()")
    words = ["--rules", "règole più belle.xlsx", "--out", "già fatti/però", "--games=200", "--json"]
    with started("run", *words, "--policies=però prima i 2.toml,così avaro.py", cwd=here) as run:
        out, err = run.communicate(timeout=PATIENCE)
    assert run.returncode == 0, err
    stored = gm.load(here / "già fatti" / "però")
    assert (stored.rules, figures(stored)) == (rules, json.loads(out) | {"timing": None})


@pytest.mark.parametrize("place", ["a file/inside", "x" * 300, "a\0b"], ids=["file", "long", "nul"])
@pytest.mark.parametrize("command", WITH_OUT)
def test_an_out_that_cannot_be_written_is_found_first(command, place, tmp_path, monkeypatch):
    monkeypatch.setattr(SeatedTable, "play", lambda *_: pytest.fail("A game was played."))
    (tmp_path / "a file").write_text("mine")
    out = tmp_path / (place + {"rules": ".toml", "train": ".json"}.get(command, ""))
    with pytest.raises(gm.InputError, match=r"Choose another|--out"):
        if command == "rules":
            gm.Rules().save(out)
        elif command == "playtests":
            gm.playtests(Path(__file__).parents[1] / "data" / "simulated-log.csv", out=out)
        else:
            getattr(gm, command)(out=out, players=2, **NEEDS.get(command, {}))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = gm.run(policies="greedy", games=10, out="~draft")
    assert figures(gm.load("~draft")) == figures(made)
    assert (tmp_path / "~draft" / "run.json").is_file()


@posix_only
def test_a_missing_extra_gets_a_command_that_works_where_there_is_no_pip(tmp_path):
    """As in the environment that start.py makes on Debian. A local wheel stands for the extra."""
    venv, project = tmp_path / "il mio ambiente", tmp_path / "project"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (project / "giramazzo-1.dist-info").mkdir(parents=True)
    (project / "giramazzo").symlink_to(Path(gm.__file__).parent)
    (project / "giramazzo-1.dist-info" / "METADATA").write_text(
        "Name: giramazzo\nRequires-Dist: pettingzoo>=1; extra == 'env'\n"
    )
    with ZipFile(tmp_path / "pettingzoo-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pettingzoo.py", "")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: pettingzoo\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"pettingzoo-1.dist-info/{name}", text)

    def run(*command):
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
        environment = {"PATH": str(Path(sys.executable).parent), **offline}
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)

    needing = [venv / "bin" / "python", "-c"]
    needing += ["from giramazzo.extras import require; require('pettingzoo', 'env')"]
    advice = run(*needing).stderr.splitlines()[-1]
    assert run(*shlex.split(advice)).returncode == 0, advice
    assert run(*needing).returncode == 0
