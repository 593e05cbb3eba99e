"""Rules in sheets: what we write, and what people save."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes, read_versions

SUFFIXES = [".csv", ".tsv", ".txt", ".xlsx"]
ODD = Rules().replace(
    {
        "name": "Più rapida",
        "setup.extra_gold": [0, 2],
        "scoring.gold": {"at": [], "pay_points": []},
        "scoring.twos": {"at": [4, 8], "points": [1, 2]},
        "scoring.threes": {"at.tier6": 20, "points.tier6": 15},
        "two_players": {"cards.twos": 35, "setup.extra_points": [0, 1], "scoring.gold.at": []},
        "three_players.scoring.points": {"at": [], "pay_gold": []},
        "four_players.scoring.deck.at.tier1": 9,
    }
)


@pytest.fixture
def sheet(tmp_path):
    def saved(text, encoding="utf-8", name="prova.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


@pytest.fixture
def lines(tmp_path):
    Rules().save(tmp_path / "whole.csv")
    return (tmp_path / "whole.csv").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_overrides_head_starts_and_ladders_of_any_length_survive(tmp_path, suffix):
    ODD.save(tmp_path / f"odd{suffix}")
    assert Rules.load(tmp_path / f"odd{suffix}") == ODD


@pytest.mark.parametrize(
    "name", ["=1+1", "1/2", "007", "+39", "@a", "'a", "a;=1;'b", "Mar 3", "VERO", "#REF!", 'è, "b"']
)
def test_a_name_survives_and_is_no_formula_number_or_date(tmp_path, name):
    for suffix in SUFFIXES:
        Rules().replace({"name": name}).save(tmp_path / f"a{suffix}")
        assert Rules.load(tmp_path / f"a{suffix}").name == name
    text = (tmp_path / "a.csv").read_text(encoding="utf-8-sig")
    header, named, *rows = csv.reader(text.splitlines())
    assert header == ["key", "value", "meaning"]
    assert named[1][0] == "'" or named[1] in ("a;'=1;''b", 'è, "b"')
    assert all(re.fullmatch("[0-9]+|[a-z_]*", value) and meaning for _, value, meaning in rows)
    assert all(value or "?" in key for key, value, _ in rows)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ";\t")
def test_any_usual_encoding_separator_and_line_end(sheet, separator, encoding, line_end):
    text = "Chiave;Valore\nname;Più, sì\ncards.twos;30,00\n".replace(";", separator)
    rules = Rules.load(sheet(text.replace("\n", line_end), encoding))
    assert changes(rules) == {"name": "Più, sì", "cards.twos": 30}


@pytest.mark.parametrize(
    "text",
    [
        "cards.twos,30",
        "sep=;\nkey;value\ncards.twos;30",
        "sep=;\nkey,value\ncards.twos,30",
        "Regole;v2\nVersione;2\n;;\n;Impostazione;Valore;Note\n\n;CARTE\n; Cards . TWOS ;30;35",
        "meaning,value,key\nthe 2s,30,cards.twos",
        "cards.twos,30\nkey,value\nplay.laps,3",
        "name,value\ncards.twos,30",
        "Schlüssel;Wert\ncards.twos;30",
        "id,key,value,notes\n1,cards.twos,30,1/2",
        "key,value,why\ncards.twos,30,felt too slow\ncards.ones,,\n# play.laps,4",
        "key,value,v2\ncards.twos,30,\ncards.twos,30.0,",
        'key;value\ncards.twos;="30"',
        "key;value\ncards.twos;3,00E+01",
        '"key,value,meaning"\n"cards.twos,30,""a, b"""',
    ],
)
def test_other_ways_to_save_the_same(sheet, text):
    assert changes(Rules.load(sheet(text))) == {"cards.twos": 30}


@pytest.mark.parametrize("typed", ["1.200,00", "1,200.00", "1 200", "1\u202f200,0", "1'200"])
def test_thousands_that_cannot_be_a_fraction(sheet, typed):
    assert Rules.load(sheet(f"tokens.gold;{typed}"))["tokens.gold"] == 1200


def test_a_whole_sheet_sorted_with_its_header(sheet, lines):
    assert Rules.load(sheet("\n".join(sorted(lines, reverse=True)))) == Rules()


def test_the_tiers_row_tells_a_shortened_ladder_from_a_few_rows(sheet, lines):
    top = re.compile(r"(scoring\.twos\.\w+\.tier5),\d+")
    deleted = [line for line in lines if not top.match(line)]
    emptied = [top.sub(r"\1,", line) for line in lines]
    for kept in (deleted, emptied):
        assert changes(Rules.load(sheet("\n".join(kept)))) == {
            "scoring.twos.at": (5, 7, 10, 12),
            "scoring.twos.points": (2, 3, 4, 5),
        }
    few = "scoring.twos.at.tier1,4\nscoring.twos.points.tier1,2"
    assert changes(Rules.load(sheet(few))) == {"scoring.twos.at": (4, 7, 10, 12, 15)}
    assert Rules.load(sheet(few + "\nscoring.twos.tiers,Listed"))["scoring.twos.at"] == (4,)


@pytest.mark.parametrize(
    ("rows", "row", "words"),
    [
        ("cards.twos,30\n\nCards.Twos,31", 4, "30 in row 2"),
        ("cards.tows,30", 2, "Did you mean cards.twos?"),
        ("cards.twos,01/02/2024", 2, "a date"),
        ("cards.twos,3-mag", 2, "a date"),
        ("cards.twos,=30+1", 2, "no saved value"),
        ("cards.twos,#DIV/0!", 2, "formula's error"),
        ('cards.twos,"35,5"', 2, "not a whole number"),
        ("cards.twos,35,5,the 2s", 2, "slipped"),
        ("cards.twos,,30", 2, "slipped"),
        ("cards.twos,30,,31", 2, "no header"),
        ("cards.ones,50\ncards.twos;30", 3, "all in one cell"),
        ("cards.twos = 30", 2, "all in one cell"),
        (",30", 2, "names no setting"),
        ("play.laps,3\n,cards.twos,30", 3, "Move it to column A"),
        ("cards.twos,301", 2, "300 or less"),
        ("tokens.gold,1.200", 2, "thousands"),
        ('setup.extra_gold,"0,20"', 2, "brackets"),
        ("two_players\ncards.twos,30", 2, "each key in full"),
        ('play.laps,3,"a note\ncards.twos,30', 2, "quotation mark"),
        ("scoring.gold.tiers,2", 2, "add or delete"),
        ("scoring.gold.tiers,listed\nscoring.gold.at.tier2,5", 3, "gap"),
        ("scoring.gold.tiers,listed\nscoring.gold.at.tier1,5", 3, "number of tiers"),
        ('scoring.gold.at,"[1,2,3]"\nscoring.gold.at.tier1,10', 3, "row 2 gives the whole list"),
        ("cards.twos,30\nkey,notes,value", 3, "header differs"),
        ("\n" * 2000 + "cards.twos,30", 2002, "2000 rows"),
        ("cards.twos,30" + "," * 100 + "x", 2, "100 columns"),
        ("name," + "x" * 200_000, 2, "too long"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_ambiguous_gets_its_row_and_the_cause(sheet, rows, row, words):
    path = sheet("key,value,meaning\n" + rows)
    with pytest.raises(InputError) as caught:
        Rules.load(path)
    assert str(caught.value).startswith(f"{path}, row {row}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "", "holds no setting"),
        ("a.csv", "twos,30\ncards.ones,50", "row 1: There is no setting"),
        ("a.csv", "readings.gift,set_aside\ncards.ones,50", "row 1: There is no setting"),
        ("a.csv", "cards.twos,cards.threes\n30,25", "run across"),
        ("a.csv", "key,A,B\ncards.twos,30,31", "2 versions.*giramazzo compare"),
        ("a.csv", "x" * 2_000_001, "2 MB"),
        ("a.xlsx", "key,value", "not an .xlsx workbook"),
        ("a.XLS", "", "Save As"),
        ("a.ods", "", "LibreOffice"),
        ("a.numbers", "", "Export To"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_sheet_of_rules(sheet, name, text, words):
    with pytest.raises(InputError, match=words):
        Rules.load(sheet(text, name=name))


def test_toml_that_notepad_named_txt_is_still_toml(sheet):
    assert Rules.load(sheet("[cards]\ntwos = 30", name="a.toml.txt"))["cards.twos"] == 30


def test_each_column_is_a_version_on_top_of_the_base(sheet):
    base = Rules().replace({"cards.twos": 20, "scoring.gold.at": [5, 6, 7]})
    path = sheet(
        "chiave;Così;significato;2;Corta\nname;x;;x\ncards.twos;30;i 2\n"
        "scoring.gold.at.tier1;;;4;3\nscoring.gold.pay_points.tier1;;;;1\n"
        "scoring.gold.tiers;;;;listed"
    )
    assert [changes(version, base) for version in read_versions(path, base)] == [
        {"name": "Così", "cards.twos": 30},
        {"name": "2", "scoring.gold.at": (4, 6, 7)},
        {"name": "Corta", "scoring.gold.at": (3,), "scoring.gold.pay_points": (1,)},
    ]


@pytest.mark.parametrize(
    ("file", "text", "name"),
    [
        ("v2.csv", "key,value\ncards.twos,30", "v2"),
        ("v2.csv", "key,value\ncards.twos,30\nname,Mine", "Mine"),
        ("v2.toml", "cards.twos = 30", "v2"),
    ],
)
def test_a_file_with_one_version(sheet, file, text, name):
    base = Rules().replace({"cards.ones": 50})
    expected = base.replace({"name": name, "cards.twos": 30})
    assert read_versions(sheet(text, name=file), base) == [expected]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("key,A,B\ncards.twos,30,301", "row 2, column C: cards.twos is 301"),
        ("key,A,B\ncards.twos,30,trenta", "row 2, column C: .* not a whole number"),
        ("key,A,A\ncards.twos,30,31", "Columns B and C are both named"),
    ],
)
def test_a_bad_version_gets_its_column(sheet, text, words):
    with pytest.raises(InputError, match=words):
        read_versions(sheet(text), Rules())


def test_the_command_writes_and_reads_a_workbook(tmp_path):
    command = [sys.executable, "-m", "giramazzo", "rules"]
    path = tmp_path / "le mie règole.xlsx"
    subprocess.run([*command, "--set", "cards.twos=30", "--out", path], check=True)
    printed = subprocess.check_output([*command, "--rules", path, "--json"])
    assert json.loads(printed) == Rules().replace({"cards.twos": 30}).to_dict()


def test_the_examples_in_the_docs(sheet):
    page = (Path(__file__).parents[3] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    tables = re.findall(r"^\| key \|.*?\n\n", page, re.DOTALL | re.MULTILINE)
    few, own, short, versions = (
        read_versions(sheet(re.sub(r"\| ---.*", "", table)), Rules()) for table in tables
    )
    assert few[0]["scoring.threes.at"] == (4, 7, 10, 12, 15)
    assert own[0]["new_actions.swap.gold"] == -1
    assert short[0]["scoring.twos.points"] == (2, 5)
    assert [version.name for version in versions] == ["Fewer 3s", "Quick"]
