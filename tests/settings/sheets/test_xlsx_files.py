"""What only an .xlsx file can hold, and the files that LibreOffice saved."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes

SAVED = Path(__file__).parent / "saved"
TAB = "xl/worksheets/sheet1.xml"
WRITTEN = Rules().replace(
    {
        "name": "=1+1; più, 1/2",
        "tokens.points": 1200,
        "readings.gifts": "set_aside",
        "four_players.setup.extra_points.seat2": 3,
        "scoring.gold": {"at": [], "pay_points": []},
    }
)
EDITED = WRITTEN.replace(
    {"cards.twos": 30, "scoring.twos": {"at": [5, 7, 10, 12], "points": [2, 3, 4, 5]}}
)


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.append(["key", "value"])
    book.active.append(["cards.twos", 30])
    return book


@pytest.fixture
def load(book, tmp_path):
    def changed(old=b"", new=b""):
        """What the workbook changes, after a replacement in its first tab's XML."""
        book.save(tmp_path / "plain.xlsx")
        with (
            zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
            zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as edited,
        ):
            assert old in plain.read(TAB)
            for name in plain.namelist():
                part = plain.read(name)
                edited.writestr(name, part.replace(old, new, 1) if name == TAB else part)
        return changes(Rules.load(tmp_path / "a.xlsx"))

    return changed


@pytest.mark.parametrize(
    "name", ["written.xlsx", "written.csv", "one-column.xlsx", "edited.xlsx", "edited.csv"]
)
def test_what_libreoffice_saved(name):
    assert Rules.load(SAVED / name) == (EDITED if "edited" in name else WRITTEN)


def test_we_write_numbers_and_text_and_no_formula(tmp_path):
    WRITTEN.save(tmp_path / "a.xlsx")
    tab = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert {cell.data_type for row in tab for cell in row} == {"s", "n"}
    assert (tab["B2"].value, tab["B3"].value) == (WRITTEN.name, 55)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (datetime.date(2024, 2, 1), "a date"),
        (datetime.time(3, 5), "a date or a time"),
        ("=5*6", "a formula with no saved value"),
        ("#REF!", "formula's error"),
        (True, "not a whole number"),
        (1.125, "not a whole number"),
    ],
)
def test_a_cell_that_is_no_number(book, load, value, words):
    book.active["B2"] = value
    with pytest.raises(InputError, match=f"row 2: cards.twos is .*{words}"):
        load()


def test_a_formulas_saved_value(load):
    assert load(b"<v>30</v>", b"<f>0.1*3*100</f><v>30.000000000000004</v>") == {"cards.twos": 30}
    assert load(b't="n"><v>30</v>', b't="str"><f>""</f><v></v>') == {}
    with pytest.raises(InputError, match="no saved value"):  # from a program that cannot reckon
        load(b"<v>30</v>", b"<f>5*6</f><v>0</v>")


def test_a_merged_value_is_refused(book, load):
    book.active["A3"] = "cards.threes"
    book.active.merge_cells("B2:B3")
    with pytest.raises(InputError, match=r"row 2: .* merged"):
        load()


def test_the_tab_with_the_settings_is_found(book, load):
    log = book.create_sheet("Games", 0)
    log.append(["Name", "Points"])
    log["A5000"] = "more rows than rules may have"
    old = book.create_sheet("Old")
    old.append(["cards.twos", 20])
    with pytest.raises(InputError, match='"Sheet" and "Old" both hold settings'):
        load()
    old.sheet_state = "hidden"
    assert load() == {"cards.twos": 30}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'ref="A1:B2"', b'ref="A1:XFD1048576"'),
        (b'ref="A1:B2"', b'ref="A1"'),
        (b"</sheetData>", b'<row r="999999999999"><c r="XFD1048576" s="0"/></row></sheetData>'),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="D4:XFD1048576"/></mergeCells>'),
    ],
)
def test_declared_sizes_cost_nothing(load, old, new):
    assert load(old, new) == {"cards.twos": 30}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"<row", b" " * 20_000_000 + b"<row", "unpacks to more than 5 MB"),
        (b"</sheetData>", b'<row><c r="XFD1048576"><v>1</v></c></row></sheetData>', "2000 rows"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "damaged"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["swells", "far cell", "entities", "cut short"],
)
def test_a_workbook_past_the_limits(load, old, new, words):
    with pytest.raises(InputError, match=words):
        load(old, new)


def test_too_many_tabs(book, load):
    for _ in range(50):
        book.create_sheet()
    with pytest.raises(InputError, match="more than 50 tabs"):
        load()


def test_a_workbook_with_a_password(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(500))
    with pytest.raises(InputError, match="password"):
        Rules.load(tmp_path / "a.xlsx")
