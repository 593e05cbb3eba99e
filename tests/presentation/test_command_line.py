"""A printed command is short, and does what its page says."""

import html
import inspect
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.cli.app import command_group
from giramazzo.presentation.text.command_line import command_line
from giramazzo.settings import read_rules
from giramazzo.studies.common.seeds import fresh_seed

MINE = 'name = "Mine"\n[cards]\ntwos = 30\n[setup]\nextra_points = [0, 25, 0, 0]\n'
FEW = {"policies": "greedy", "games": 300, "threads": 1, "out": "out"}
STUDIES = {
    "report": lambda: gm.report("mine.toml", **FEW),
    "compare": lambda: gm.compare("other.toml", rules="mine.toml", **FEW),
    "sweep": lambda: gm.sweep("mine.toml", vary="cards.threes=20,30", **FEW),
    "tune": lambda: gm.tune("mine.toml", vary="cards.threes=20,30", goal="ties=..5%", **FEW),
    "audit": lambda: gm.audit("mine.toml", **FEW | {"games": 20, "players": 2}),
    "tournament": lambda: gm.tournament("mine.toml", **FEW | {"policies": "greedy,random"}),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(MINE)
    Path("other.toml").write_text("[cards]\nthrees = 25\nones = 50\n")


def options_of(command):
    """As the command line reads them, which also shows that it takes them."""
    name, *words = shlex.split(command)[1:]
    command_group().commands[name].make_context(name, list(words))
    return name, re.findall(r"--([a-z-]+) ((?!--)\S+)", command)


def assert_short(command):
    name, options = options_of(command)
    usual = {
        key: str(x.default) for key, x in inspect.signature(getattr(gm, name)).parameters.items()
    }
    for flag, value in options:
        assert value != usual.get(flag.replace("-", "_")), command
    assert not re.search(r"--players 2,3,4|\d{7}|\d\.0\b|cards\.twos=30|ones=50", command)
    assert ("rules", "mine.toml") in options


@pytest.mark.parametrize("study", STUDIES)
def test_every_command_on_a_page_is_short(study):
    page = STUDIES[study]().page.read_text(encoding="utf-8")
    page = re.sub("</?span>", "", page)
    commands = list(map(html.unescape, re.findall("<pre>(?:<code>)?(giramazzo [^<]*)", page)))
    assert study in [each.split()[1] for each in commands]
    for command in commands:
        assert_short(command)


def test_so_is_the_command_in_a_trained_file():
    gm.train("mine.toml", players=2, games=200, threads=1, out="own.json")
    (command,) = re.findall(r'"(giramazzo train[^"]*)"', Path("own.json").read_text())
    assert_short(command)


@pytest.mark.parametrize("name", ["replay", "train", "report"])
def test_what_is_left_out_is_that_commands_default(name):
    usual = inspect.signature(getattr(gm, name)).parameters
    flags = [x for x in ("players", "policies", "seed", "game", "seating") if x in usual]
    given = [(each, usual[each].default) for each in flags if usual[each].default is not None]
    assert command_line(name, gm.Rules(), given) == f"giramazzo {name}"
    assert command_line(name, gm.Rules(), [("players", 3), ("seed", 1)]).endswith("3 --seed 1")


def test_a_fresh_seed_is_another_seed_and_a_short_one():
    assert 0 < fresh_seed(0) < fresh_seed(7) < 10_000
    assert 0 <= fresh_seed(2**64 - 1) < 2**64 - 1


def rules_of(command):
    words = shlex.split(command)
    flagged = list(pairwise(words))
    return read_rules(*([x for f, x in flagged if f == flag] for flag in ("--rules", "--set")))


def test_a_file_is_named_with_what_was_changed_on_top():
    rules = read_rules([Path("mine.toml").resolve(), "other.toml"], ["cards.twos=35"])
    command = command_line("run", rules.replace({"play.laps": 2}), [])
    assert command.startswith("giramazzo run --rules mine.toml --rules other.toml --set cards.twos")
    assert rules_of(command) == rules.replace({"play.laps": 2})


@pytest.mark.parametrize("now", [None, "", "no rules", MINE + "[play]\nlaps = 2\n"])
def test_a_file_that_has_changed_or_gone_does_not_change_the_command_s_rules(now):
    file = Path("mine.toml")
    rules = gm.Rules.load(file)
    file.unlink() if now is None else file.write_text(now)
    assert rules_of(command_line("run", rules, [])) == rules


def test_a_sheet_with_a_base_gives_the_same_comparison_again(capsys):
    Path("two.csv").write_text("key,Base,Fewer\ncards.threes,28,20\n")
    result = gm.compare("two.csv", rules="mine.toml", **FEW | {"out": None, "players": 2})
    assert result._command.startswith("giramazzo compare two.csv --rules mine.toml --players 2")
    command_group().main(shlex.split(result._command)[1:], standalone_mode=False)
    assert capsys.readouterr().out == f"{result}\n"
