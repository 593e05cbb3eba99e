"""Every recipe of the manual is a rule set, and what its command varies or compares is one too."""

import itertools
import re
import shlex
from pathlib import Path

import pytest

from giramazzo.settings import Rules, in_force
from giramazzo.settings.rules import new_rules_of
from giramazzo.settings.variants import variants_from
from giramazzo.studies.common.vary import rules_at
from giramazzo.studies.common.vary_parser import axes_from

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "recipes.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"### (.*?)\n.*?```toml\n(.*?)```\n\n```sh\n(.*?)\n```", PAGE, re.DOTALL)


def test_no_recipe_is_passed_over():
    assert len(RECIPES) == PAGE.count("```toml") == PAGE.count("\n### ") >= 12


@pytest.mark.parametrize(("question", "text", "command"), RECIPES, ids=[x[0] for x in RECIPES])
def test_a_recipe_loads_and_its_command_names_real_rules(
    tmp_path, monkeypatch, capsys, question, text, command
):
    monkeypatch.chdir(tmp_path)
    Path("idea.toml").write_text(text, encoding="utf-8")
    rules = Rules.load("idea.toml")
    assert in_force(rules, 2) != in_force(Rules(), 2)
    _program, study, *words = shlex.split(command)
    base = rules if "--rules" in words else Rules()
    if study == "compare":
        variants = itertools.takewhile(lambda word: not word.startswith("--"), words)
        assert all(each.rules != base for each in variants_from(list(variants), base))
    if study == "sweep":
        [axis] = axes_from(words[words.index("--vary") + 1], base, [2, 3, 4])
        points = {rules_at(base, [axis], (place,)) for place in range(len(axis.values))}
        assert len(points) == len(axis.values) > 1
    assert capsys.readouterr().err == ""


def test_the_example_among_the_rules_is_read_as_its_comments_say(tmp_path):
    page = (DOCS / "rules.md").read_text(encoding="utf-8").partition("## Your own rules")[2]
    (path := tmp_path / "own.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", page)[1])
    said = new_rules_of(Rules.load(path))
    assert [(each.counts, each.entry.gold) for each in said] == [([3], -2), ([4], -1)]


def test_the_example_sheet_is_said_back_as_the_manual_says(tmp_path):
    page = (DOCS / "spreadsheets.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (new_actions\.\?\.\w+) \| (.*) \|$", page)
    (path := tmp_path / "own.csv").write_text("\n".join(map(",".join, rows)))
    [said] = new_rules_of(Rules.load(path))
    assert said.titled in page


@pytest.mark.parametrize(
    ("page", "action", "event", "group"),
    [
        ("designer/try-an-idea.md", "swap", "help", "tax"),
        ("it/provare-un-idea.md", "scambio", "aiuto", "tassa"),
    ],
)
def test_the_designers_rows_make_one_rule_of_each_kind(tmp_path, page, action, event, group):
    blocks = re.findall(r"(?m)\| `(\w+)` \| (.*) \|$", (DOCS / page).read_text(encoding="utf-8"))
    rows = [
        f"{block}.?.{key};{value}"
        for block, cells in blocks
        for key, value in re.findall(r"`(\S+)` ([^,]+)", cells)
    ]
    (path := tmp_path / "own.csv").write_text("\n".join(rows))
    names = [each.rule for each in new_rules_of(Rules.load(path))]
    assert names == [f"new_actions.{action}", f"new_events.{event}", f"new_scoring.{group}"]
