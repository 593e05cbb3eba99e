"""Whatever is typed or saved gives rules or our own message, and rules survive their file."""

import csv
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

from giramazzo.errors import InputError
from giramazzo.settings import (
    MEANINGS,
    READINGS,
    Rules,
    changes,
    read_rules,
    read_versions,
    rules_text,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

tables = st.sampled_from(["", "", "two_players.", "three_players.", "four_players."])
endings = st.sampled_from(["", "", "", "", ".tier1", ".tier4", ".tier8", ".seat2", ".seat4"])
real_keys = st.tuples(tables, st.sampled_from(list(MEANINGS)), endings).map("".join)
words = st.sampled_from([reading.other for reading in READINGS.values()])
texts = st.text("0123456789,.[]- ", max_size=12) | st.text(max_size=12) | words
objects = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.fractions() | st.binary() | texts,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=6,
)


def outcome(make):
    """The rules, or None after one short line of refusal. Any other error fails the test."""
    try:
        return make()
    except InputError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 600
        return None


@st.composite
def some_rules(draw):
    rules = Rules()
    numbers = st.integers(0, 12)
    for key in ["name", *draw(st.lists(real_keys, max_size=12))]:
        sensible = words if "readings." in key else numbers
        value = draw(st.text(max_size=20) if key == "name" else sensible)
        rules = outcome(lambda: rules.replace({key: value})) or rules  # noqa: B023
    return rules


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "rules.toml"


@seeded
@given(real_keys | st.text(), texts)
def test_a_set_is_refused_or_the_same_as_replace(key, text):
    if "=" not in key:
        typed = outcome(lambda: read_rules((), [f"{key}={text}"]))
        assert typed == outcome(lambda: Rules().replace({key: text}))


@seeded
@given(real_keys, objects)
def test_any_object_is_refused_or_makes_sound_rules(key, value):
    rules = outcome(lambda: Rules().replace({key: value}))
    assert rules is None or Rules().replace(rules.to_dict()) == rules


@seeded
@given(st.integers(0, 5000), st.integers(0, 20), st.binary(max_size=6) | texts.map(str.encode))
def test_a_damaged_file_is_refused_or_makes_sound_rules(file, start, length, noise):
    clean = "\n".join(line for line in rules_text(Rules()).splitlines() if "#" not in line).encode()
    start %= len(clean)
    file.write_bytes(clean[:start] + noise + clean[start + length :])
    rules = outcome(lambda: Rules.load(file))
    assert rules is None or Rules().replace(rules.to_dict()) == rules


@settings(seeded, max_examples=30)
@given(some_rules())
def test_rules_survive_their_file(file, rules):
    file = file.with_stem("sound")
    for suffix in (".toml", ".csv", ".txt", ".xlsx"):
        rules.save(file.with_suffix(suffix))
        assert Rules.load(file.with_suffix(suffix)) == rules


@settings(seeded, max_examples=40)
@given(some_rules(), some_rules())
def test_changes_lead_from_the_base_to_the_same_game(rules, base):
    reached = base.replace(changes(rules, base))
    keys = [key for key in MEANINGS if key != "name" and not key.startswith("target.")]
    overrides = [f"{n}_players.{key}" for n in ("two", "three", "four") for key in keys]
    assert all(reached[key] == rules[key] for key in [*MEANINGS, *overrides])


landmarks = st.sampled_from(["key", "value", "note", "name", "scoring.gold.tiers", "listed", ""])
cells = st.integers(0, 40) | landmarks | real_keys | texts | st.floats() | st.dates()
sheets = st.lists(
    st.lists(cells, max_size=4) | st.tuples(real_keys | landmarks, st.integers(0, 40), cells),
    max_size=5,
)


def check_sheet(path):
    versions = outcome(lambda: read_versions(path, Rules())) or []
    for rules in [*versions, outcome(lambda: Rules.load(path))]:
        assert rules is None or Rules().replace(rules.to_dict()) == rules


@seeded
@given(sheets, st.sampled_from(",;\t"), st.booleans())
def test_any_sheet_is_refused_or_makes_sound_rules(file, rows, separator, headed):
    rows = [["key", "value", "B"], *rows] if headed else rows
    with file.with_suffix(".csv").open("w", encoding="utf-8", newline="") as out:
        csv.writer(out, delimiter=separator).writerows(rows)
    check_sheet(file.with_suffix(".csv"))
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell if str(cell).isprintable() else None for cell in row])
    book.save(file.with_suffix(".xlsx"))
    check_sheet(file.with_suffix(".xlsx"))


@settings(seeded, max_examples=30)
@given(st.integers(0, 10**6), st.integers(0, 20), st.binary(max_size=6) | texts.map(str.encode))
def test_a_damaged_sheet_is_refused_or_makes_sound_rules(file, start, length, noise):
    def damaged(data):
        return data[: start % len(data)] + noise + data[start % len(data) + length :]

    text, workbook = file.with_suffix(".csv"), file.with_suffix(".xlsx")
    for earlier in (text, workbook):  # too damaged, perhaps, to be saved over
        earlier.unlink(missing_ok=True)
    Rules().save(text)
    text.write_bytes(damaged(text.read_bytes()))
    check_sheet(text)
    Rules().save(workbook)
    with zipfile.ZipFile(workbook) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(workbook, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, damaged(part) if name.endswith("sheet1.xml") else part)
    check_sheet(workbook)
