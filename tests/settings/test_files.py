"""Rules files: what we write, and what people save."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from giramazzo.errors import InputError
from giramazzo.settings import MEANINGS, READINGS, Rules, read_rules, rules_text

CLEAN = """\
name = "Più rapida"

[cards]
twos = 30

[readings]
gifts = "set_aside"

[four_players.scoring.gold]
at = [9, 20, 30]
"""
MEANT = Rules().replace(
    {
        "name": "Più rapida",
        "cards.twos": 30,
        "readings.gifts": "set_aside",
        "four_players.scoring.gold.at.tier1": 9,
    }
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "regole più nuove.toml"


def refusal(path):
    with pytest.raises(InputError) as caught:
        Rules.load(path)
    return str(caught.value)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end(file, encoding, line_end):
    file.write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert Rules.load(file) == MEANT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["è", "ÈÉ", "€5", "2×3", "n°2", "l’oro"])
def test_a_very_short_file_keeps_its_accents(file, encoding, name):
    file.write_bytes(f'name="{name}"'.encode(encoding))
    assert Rules.load(file).name == name


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[cards]\ntwos", "  [ CARDS ]  \n\tTwos"),
        ("twos = 30", "twos\u00a0=\u00a030"),
        ("twos = 30", 'twos = "30"'),
        ("twos = 30", "twos = 30.0"),
        ("[cards]\ntwos", "cards.twos"),
        ("[cards]\ntwos = 30", "cards = { twos = 30 }"),
        ("set_aside", " Set_Aside "),
        ("at = [9, 20, 30]", "at.tier1 = 9"),
        ("at = [9, 20, 30]", "at = [\n9,\n20,\n30,\n]\n[play]"),
    ],
)
def test_other_ways_to_type_the_same(file, clean, typed):
    file.write_text(CLEAN.replace(clean, typed), encoding="utf-8")
    assert Rules.load(file) == MEANT


def test_the_order_of_a_file_makes_no_difference(file):
    file.write_text("two_players.scoring.gold.at.tier1 = 1\nscoring.gold.at = [4, 5, 6]")
    assert Rules.load(file)["two_players.scoring.gold.at"] == (1, 5, 6)


def test_a_set_can_mend_a_file(file):
    file.write_text("[setup]\nones = 4")
    assert refusal(file).startswith(f"{file}, line 2: The starting deck is too small")
    assert read_rules([file], ["play.min_deck=4"])["setup.ones"] == 4


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[cards]\n\ntows = 3", 3, "Did you mean cards.twos?"),
        ("[cards]\n[decks]", 2, 'no setting "decks"'),
        ("\ncards = { tows = 3 }", 2, "Did you mean cards.twos?"),
        ("[cards]\ntwos = 301", 2, "300 or less"),
        ("[cards]\ntwos = true", 2, "not a whole number"),
        ("[cards]\ntwos = nan", 2, "not a whole number"),
        ("[cards]\ntwos = 2024-01-02", 2, "not a whole number"),
        ("[tokens]\ngold = 1.000", 2, "thousands"),
        ("[tokens]\ngold = 1,000", 2, "digits alone"),
        ("[cards]\ntwos =", 2, "no value"),
        ("[cards]\ntwos: 30", 2, "twos = 30"),
        ("[cards]\ntwos = 30\ntwos = 31", 3, "already given"),
        ("[cards]\ntwos = 30\nTwos = 31", 3, "given twice"),
        ("[[cards]]\ntwos = 30", 1, "group of settings"),
        ("[readings]\ngifts = set_aside", 2, '"set_aside"'),
        ("name = “Mine”", 1, "curly"),
        ("name = 2", 1, "in quotes"),
        ("[two_players]\nname = 'Duel'", 2, "Write name"),
        ("[cards]\ntwos = " + "9" * 500, 2, "far out of range"),
        ("[cards]\ntwos = " + "9" * 50_000, 2, "1000 characters"),
        ("a." * 40_000 + "a = 1", 1, "1000 characters"),
        ("a." * 400 + "a = 1", None, "no setting"),
        ("name = " + "[\n" * 20_000, None, "nested too deeply"),
        ("[scoring.gold]\nat = [1, 2", None, "ends inside a list"),
        ("#" * 100_001, None, "100 kB"),
        ("PK\x03\x04", None, "not plain text"),
        (r"{\rtf1 twos = 30}", None, "not plain text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_gets_its_line_and_the_fix(file, text, line, words):
    file.write_text(text, encoding="utf-8")
    message = refusal(file)
    assert message.startswith(f"{file}, line {line}: " if line else f"{file}: ")
    assert words in message


def test_what_is_no_rules_file(tmp_path, file):
    assert "no such rules file" in refusal(file)
    assert "is a folder" in refusal(tmp_path)
    assert "cannot be opened" in refusal("x" * 5000)
    assert "not a file's name" in refusal(None)
    file.write_bytes(CLEAN.encode("utf-16")[:-1])
    assert "not readable text" in refusal(file)


def test_the_printed_rules_explain_everything_and_mark_the_changes():
    text = rules_text(MEANT)
    assert tomllib.loads(text) == MEANT.to_dict()
    assert all(meaning in text for meaning in MEANINGS.values())
    assert all(reading.other_means in text for reading in READINGS.values())
    assert "twos = 30  # CHANGED: the rulebook has 35" in text
    assert text.count("CHANGED") == 3


def test_saving_makes_the_folder_and_replaces_the_file(tmp_path):
    path = tmp_path / "versions" / "mine.toml"
    Rules().save(path)
    MEANT.save(str(path))
    assert Rules.load(path) == MEANT
    assert list(path.parent.iterdir()) == [path]


def test_a_save_that_fails_leaves_the_old_file(file, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    MEANT.save(file)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="no space left"):
        Rules().save(file)
    assert Rules.load(file) == MEANT
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("name", ["", "rules.ods"])
def test_rules_are_not_saved_as_a_folder_or_in_a_format_that_we_lack(tmp_path, name):
    with pytest.raises(InputError, match="cannot be written"):
        Rules().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_the_docs_list_every_setting_and_their_example_reads(file):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    for key in MEANINGS:
        assert f"| `{key.removeprefix('readings.')}` |" in page
    file.write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    assert Rules.load(file)["two_players.cards.twos"] == 25


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}"])
def test_saving_replaces_rules_but_not_a_policy(file, space):
    for rules in ('name = "old"', "two_players.cards.twos = 30", "[cards]\ntwos = 30"):
        file.write_text(rules)
        Rules().save(file)
        assert Rules.load(file) == Rules()
    file.write_text(policy := f'name = "mine"\nturn ={space}["take a 2"]', encoding="utf-8")
    with pytest.raises(InputError, match="is not a rules file"):
        Rules().save(file)
    assert file.read_text(encoding="utf-8") == policy
