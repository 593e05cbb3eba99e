"""The command line's own words in Italian, and where the language comes from."""

import os
import subprocess
import sys

import pytest

import giramazzo as gm
from giramazzo.cli.app import command_group


def giramazzo(*words, **environment):
    return subprocess.run(
        [sys.executable, "-m", "giramazzo", *words],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
    )


@pytest.mark.parametrize("command", ["", *command_group().commands])
def test_help_has_no_english_sentence(command):
    english, italian = (
        giramazzo(*command.split(), "--help", "--lang", lang).stdout for lang in ("en", "it")
    )
    assert italian.startswith("Uso: ")
    shared = set(english.splitlines()) & set(italian.splitlines())
    assert not [line for line in shared if line and " -m giramazzo " not in line]


@pytest.mark.parametrize(
    "words", ["--lang it", "--lang=it --help", "--lang it run -h", "help run --lang it", "aiuto"]
)
def test_every_way_to_ask_for_help_in_italian(words):
    done = giramazzo(*words.split(), GIRAMAZZO_LANG="it" * (words == "aiuto"))
    assert (done.returncode, done.stdout[:4]) == (0, "Uso:")


def test_the_variable_is_the_default_and_the_option_wins():
    assert "Forse intendevi --games?" in giramazzo("run", "--gmes", GIRAMAZZO_LANG="it").stderr
    assert "Did you mean" in giramazzo("run", "--lang=en", "--gmes", GIRAMAZZO_LANG="it").stderr
    assert giramazzo("rules", "--lang", "it", GIRAMAZZO_LANG="xx").returncode == 0
    done = giramazzo("rules", GIRAMAZZO_LANG="xx")
    assert done.returncode == 2 and done.stderr.startswith("GIRAMAZZO_LANG must be en")


def test_the_variable_is_the_default_in_python_too(monkeypatch, tmp_path):
    small = {"policies": "greedy", "games": 10}
    english, italian = (str(gm.run(**small, lang=lang)) for lang in ("en", "it"))
    gm.Rules().save(tmp_path / "it.toml", lang="it")
    monkeypatch.setenv("GIRAMAZZO_LANG", "it")
    assert str(gm.run(**small)) == italian != english == str(gm.run(**small, lang="en"))
    gm.Rules().save(tmp_path / "default.toml")
    assert (tmp_path / "default.toml").read_bytes() == (tmp_path / "it.toml").read_bytes()
