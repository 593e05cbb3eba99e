"""Every option, given twice: both values count, or the user is told which one does not."""

import json
import subprocess
import sys

import pytest

import giramazzo as gm
from giramazzo.cli.app import command_group, obey
from giramazzo.errors import InputError

COMMANDS = command_group().commands
OPTIONS = [
    (name, each.opts[0])
    for name, command in COMMANDS.items()
    for each in command.params
    if each.param_type_name == "option" and not each.is_flag
]
TWO_VALUES = {
    "--rules": ("a.toml", "b.toml"),
    "--set": ("cards.twos=31", "cards.threes=21"),
    "--lang": ("it", "en"),
    "--players": ("3", "2"),
}


class Called(Exception):
    pass


@pytest.fixture
def typed(monkeypatch, tmp_path, capsys):
    """What a command line passes on to its Python function, and what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", {})
    (tmp_path / "a.toml").write_text("[cards]\ntwos = 31\nones = 50\n")
    (tmp_path / "b.toml").write_text("[cards]\nthrees = 21\nones = 51\n")

    def record(*arguments, **options):
        raise Called(arguments, options)

    def run(*words):
        if words[0] != "rules":
            monkeypatch.setitem(vars(gm), words[0], record)
        monkeypatch.setattr(sys, "argv", ["giramazzo", *words])
        try:
            return obey(), capsys.readouterr()
        except Called as called:
            return called.args, capsys.readouterr()

    return run


@pytest.mark.parametrize(("command", "flag"), [each for each in OPTIONS if each[0] != "rules"])
def test_an_option_given_twice(command, flag, typed):
    first, second = TWO_VALUES.get(flag, ("first", "second"))
    (arguments, options), printed = typed(command, flag, first, f"{flag}={second}")
    passed = options.get(flag[2:].replace("-", "_"))
    if flag in ("--rules", "--set"):
        rules = options.get("rules") or arguments[0]
        assert (rules["cards.twos"], rules["cards.threes"]) == (31, 21)
        undone = "b.toml replaces what an earlier file had changed: cards.ones (a.toml)."
        assert undone in printed.err if flag == "--rules" else not printed.err
    elif isinstance(passed, list):
        assert (passed, printed.err) == ([first, second], "")
    else:
        assert passed == second
        assert (
            f"{flag} is given more than once. '{second}' is used, and not '{first}'" in printed.err
        )


def test_the_options_of_rules_given_twice(typed):
    assert {flag for name, flag in OPTIONS if name == "rules"} == {*TWO_VALUES, "--out"}
    _, printed = typed("rules", "--rules", "a.toml", "--rules", "b.toml", "--json")
    assert json.loads(printed.out)["cards"] == {"ones": 51, "twos": 31, "threes": 21}
    with pytest.raises(InputError, match=r"cards\.ones"):
        typed("rules", "--set", "cards.ones=20", "--players", "4", "--players", "2")
    _, printed = typed(
        "rules", "--out", "x.toml", "--out", "y.toml", "--lang", "en", "--lang", "it"
    )
    assert "--out compare più di una volta" in printed.err and "--lang compare" in printed.err


def test_the_same_value_twice_is_no_cause_to_warn(typed):
    assert typed("run", "--seed", "1", "--seed=1")[1].err == ""


@pytest.mark.parametrize("swallowed", ["--json", "--seed=3", "--help"])
def test_an_option_does_not_take_the_next_one_for_its_value(swallowed, typed):
    with pytest.raises(InputError, match="--out needs a value"):
        typed("run", "--out", swallowed)


def test_players_given_twice_are_both_played():
    words = [
        "compare",
        "name=x",
        "--players",
        "3",
        "--players",
        "2,3",
        "--policies",
        "greedy",
        "--games",
        "10",
        "--json",
    ]
    done = subprocess.run([sys.executable, "-m", "giramazzo", *words], capture_output=True)
    assert [each["base"]["players"] for each in json.loads(done.stdout)["matchups"]] == [2, 3]


def test_python_takes_several_rules_files_in_order(typed):
    cards = gm.run(["a.toml", "b.toml"], policies="greedy", games=1).rules.to_dict()["cards"]
    assert cards == {"ones": 51, "twos": 31, "threes": 21}
