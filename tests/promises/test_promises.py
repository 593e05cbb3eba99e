"""A change to the public surface, or to a seeded result, has to be a deliberate diff."""

import difflib
import inspect

import giramazzo as gm
from giramazzo.cli.app import command_group
from promises.promised import HERE, PROMISES, results, text_of


def test_the_promises_are_kept(undrawn):
    """One test, since all of them need the same results."""
    changes = []
    for name in PROMISES:
        promised = (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        now = text_of(name).splitlines()
        changes += difflib.unified_diff(promised, now, f"{name}.txt", "now", n=1, lineterm="")
    assert not changes, "\n".join(["If meant: python tests/promises/promised.py", *changes])
    commands = command_group().commands.items()
    with_json = {name for name, each in commands if any("--json" in p.opts for p in each.params)}
    assert {name.split()[0] for name in results()} == with_json


def test_every_command_has_the_options_of_its_function():
    for name, command in command_group().commands.items():
        if name != "rules":
            options = {each.name for each in command.params} - {"sets", "as_json"}
            keywords = set(inspect.signature(getattr(gm, name)).parameters)
            assert options == keywords - {"rows"}, name  # Rows in memory are for Python alone.
