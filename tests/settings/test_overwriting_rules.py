"""Saving rules over a file: ours is replaced, an edited one is copied, and any other refused."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules
from processes import posix_only

TESTS = Path(__file__).parents[1]
OF_0_1 = sorted((TESTS / "data" / "rules-0.1").glob("[ei]*"))
MINE = Rules().replace({"name": "Più giramazzo_0000000000000000", "four_players.cards.twos": 30})


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_copied(path, capsys):
    edited, copy = path.read_bytes(), path.with_stem(f"{path.stem}-copy")
    Rules().save(path)
    assert Rules.load(path) == Rules()
    assert copy.read_bytes() == edited
    assert str(copy) in capsys.readouterr().err


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("suffix", [".toml", ".csv", ".tsv", ".txt", ".XLSX", "", ".v2"])
def test_our_own_file_is_replaced_with_no_copy(tmp_path, capsys, suffix, lang):
    MINE.save(path := tmp_path / f"mine{suffix}", lang=lang)
    assert Rules.load(path) == MINE
    Rules().save(path)
    assert (list(tmp_path.iterdir()), Rules.load(path)) == ([path], Rules())
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("old", OF_0_1, ids=lambda path: path.name)
def test_so_is_one_of_release_0_1(tmp_path, old):
    Rules().save(shutil.copy(old, tmp_path))
    assert list(files(tmp_path)) == [old.name]


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        (".toml", b"twos = 30", b"twos = 31"),
        (".toml", b"[cards]", b"# Try fewer.\n[cards]"),
        (".toml", b"twos = 30", b"tows = 3 0"),
        (".csv", b",55,", b",54,"),
        (".csv", b"\r\n", b",a note\r\n"),
        (".csv", b"\r\n", b"\n"),
        (".csv", b",55,", b",lots,"),
        ("it.toml", b"twos = 35", b"twos = 31"),
        ("it.toml", b"[cards]", b"# Meno.\n[cards]"),
        ("en.toml", b"twos = 35", b"twos = 35 # Fewer?"),
        ("en.csv", b"\r\n", b",a note\r\n"),
        ("en.csv", b"in the box", b"in my box"),
    ],
)
def test_an_edited_text_is_copied_first(tmp_path, capsys, source, before, after):
    path = tmp_path / f"mine{source}"
    if source.startswith("."):
        MINE.save(path)
    else:
        shutil.copy(OF_0_1[0].with_name(source), path)
    assert before in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(before, after))
    assert_copied(path, capsys)


def test_a_sheet_without_its_last_row_is_an_edited_one(tmp_path, capsys):
    MINE.save(path := tmp_path / "mine.csv")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    assert_copied(path, capsys)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        lambda book: book.active.cell(3, 9, "a note"),
        lambda book: book.create_sheet("Evenings").append(["Anna won"]),
        lambda book: book.copy_worksheet(book.active),
        lambda book: setattr(book.active["B3"], "comment", openpyxl.comments.Comment("?", "me")),
    ],
)
def test_an_edited_workbook_is_copied_first(tmp_path, capsys, edit, old):
    MINE.save(path := tmp_path / "mine.xlsx")
    edit(book := openpyxl.load_workbook(OF_0_1[0].with_name("it.xlsx") if old else path))
    book.save(path)
    assert_copied(path, capsys)


@pytest.mark.parametrize("name", ["written.csv", "written.xlsx", "one-column.xlsx"])
def test_so_is_one_that_a_spreadsheet_saved(tmp_path, capsys, name):
    saved = TESTS / "settings" / "sheets" / "saved" / name
    assert_copied(Path(shutil.copy(saved, tmp_path)), capsys)


def test_a_copy_replaces_nothing_and_is_not_made_twice(tmp_path):
    (tmp_path / "mine-copy.toml").write_bytes(b"my notes")
    for text in (b"cards.twos = 1", b"cards.twos = 2", b"cards.twos = 1"):
        (tmp_path / "mine.toml").write_bytes(text)
        Rules().save(tmp_path / "mine.toml")
    assert files(tmp_path) | {"mine.toml": b""} == {
        "mine.toml": b"",
        "mine-copy.toml": b"my notes",
        "mine-copy-2.toml": b"cards.twos = 1",
        "mine-copy-3.toml": b"cards.twos = 2",
    }


@posix_only
def test_a_link_is_judged_by_the_file_that_it_leads_to(tmp_path):
    (notes := tmp_path / "notes.md").write_text("# Notes")
    (link := tmp_path / "link.toml").symlink_to(notes)
    with pytest.raises(InputError, match="not a rules file"):
        Rules().save(link)
    assert notes.read_text() == "# Notes"


@pytest.mark.parametrize(("lang", "tab"), [("en", "Rules"), ("it", "Regole")])
def test_the_tab_is_named_in_the_sheets_language(tmp_path, lang, tab):
    MINE.save(path := tmp_path / "mine.xlsx", lang=lang)
    assert openpyxl.load_workbook(path).sheetnames == [tab]
    assert Rules.load(TESTS / "data" / "rules-0.1" / f"{lang}.xlsx")["cards.twos"] == 35
