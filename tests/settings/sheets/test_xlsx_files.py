"""What only an .xlsx file can hold, and the files that LibreOffice saved."""

import datetime
import subprocess
import sys
import tracemalloc
import zipfile
from fnmatch import fnmatch
from pathlib import Path

import openpyxl
import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes
from giramazzo.settings.sheets import xlsx_reader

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
    def changed(old=b"", new=b"", where=TAB, added=None):
        """What the workbook changes, after a replacement in the parts that match `where`."""
        book.save(tmp_path / "plain.xlsx")
        with (
            zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
            zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as edited,
        ):
            parts = {name: plain.read(name) for name in plain.namelist()}
            chosen = {name: part for name, part in parts.items() if fnmatch(name, where)}
            assert any(old in part for part in chosen.values())
            parts |= {name: part.replace(old, new, 1) for name, part in chosen.items()}
            for name, part in (parts | (added or {})).items():
                edited.writestr(name, part)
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
    with pytest.raises(InputError, match="holds no setting"):  # its only value is empty
        load(b't="n"><v>30</v>', b't="str"><f>""</f><v></v>')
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


@pytest.mark.parametrize("name", ["strict", "empty-fill", "named-style", "line-break-key"])
def test_what_other_programs_save(name):
    path = SAVED / f"{name}.xlsx"
    assert xlsx_reader.read_workbook(path)[2] == {1: "cards.threes", 2: "25"}
    assert changes(Rules.load(path)) == {"cards.threes": 25}


def with_name(load, string, shared, cells=1):
    """Adds a row for the name, whose text is a shared or an inline string."""
    cell = '<c t="s"><v>0</v></c>' if shared else f'<c t="inlineStr"><is>{string}</is></c>'
    row = f'<row><c t="str"><v>name</v></c>{cell * cells}</row></sheetData>'
    strings = {"xl/sharedStrings2.xml": f"<sst><si>{string}</si></sst>"}
    return load(b"</sheetData>", row.encode(), added=strings)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize(
    ("string", "name"),
    [
        ("<t>Due_x000D_\nrighe_x0009_</t>", "Due righe"),
        ("<t>Pi_x00f9_ d_x2019_oro _xD83D__xDE00_</t>", "Più d’oro 😀"),
        ("<t>a_x005F_x000D_b</t>", "a_x000D_b"),
        ("<t>A &amp; B &lt;2&gt;</t>", "A & B <2>"),
        ("<r><t>Più </t></r><r><rPr><b/></rPr><t>oro</t></r><rPh><t>x</t></rPh>", "Più oro"),
    ],
)
def test_escaped_and_rich_text(load, string, name, shared):
    assert with_name(load, string, shared)["name"] == name


def test_a_name_that_looks_like_an_escape_survives(tmp_path):
    Rules().replace({"name": "a_x0041_x0042_"}).save(tmp_path / "a.xlsx")
    assert Rules.load(tmp_path / "a.xlsx").name == "a_x0041_x0042_"


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/sheet", "*"),
        (b"<fill>", b"<fill/><fill>", "xl/styles.xml"),
        (b"<font>", b'<font><family val="99"/><color rgb="red"/>', "xl/styles.xml"),
        (b"<a:", b"<<a:", "xl/theme/*"),
        (b"</sheets>", b'<sheet name="M" state="veryHidden" id=""/></sheets>', "xl/workbook.xml"),
        (b'<row r="2"', b'<row r="2.0"', TAB),
        (b'r="B2"', b'r="B2" s="99"', TAB),
        (b' r="B2"', b"", TAB),
        (b'Target="/xl/', b'Target="', "xl/_rels/*"),
    ],
)
def test_other_namespaces_styles_and_addresses(load, old, new, where):
    assert load(old, new, where) == {"cards.twos": 30}


def test_a_far_cell_is_refused_only_among_the_settings(book, load):
    book.create_sheet("Games")["XFD1048576"] = "far"
    book.create_chartsheet("Chart")
    book.active["A9000"] = " "
    assert load() == {"cards.twos": 30}
    book.active["A9000"] = "far"
    with pytest.raises(InputError, match=r"row 9000: .*2000 rows"):
        load()


def test_a_long_text_in_many_cells_costs_little(load):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="name cannot be"):
            with_name(load, f"<t>{'x' * 1_000_000}</t>", shared=True, cells=99)
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def test_too_many_parts(load):
    with pytest.raises(InputError, match="more than 1000 parts"):
        load(added={f"{number}.png": "" for number in range(1000)})


@pytest.mark.parametrize("days", [-1e20, 1e20])
def test_an_impossible_date_prints_no_panic(book, load, capfd, days):
    book.active["B2"] = days
    book.active["B2"].number_format = "[h]:mm:ss"
    with pytest.raises(InputError, match=r"row 2: cards\.twos is far out of range"):
        load()
    assert not capfd.readouterr().err


@pytest.mark.parametrize("cell", [b't="s"><v>999', b't="s"><v>x', b't="n"><v>x', b't="odd"><v>30'])
def test_a_broken_cell(load, cell):
    with pytest.raises(InputError, match="damaged"):
        load(b't="n"><v>30', cell)


def test_a_panic_in_the_library_is_damage(load, monkeypatch):
    def panic(*_):
        raise BaseException("index out of bounds")

    monkeypatch.setattr(xlsx_reader, "_grid", panic)
    with pytest.raises(InputError, match="damaged"):
        load()


@pytest.mark.parametrize("command", ["--help", "rules"])
def test_no_library_for_files_is_imported_without_a_file(command):
    python = [sys.executable, "-X", "importtime", "-m", "giramazzo", command]
    imported = subprocess.run(python, capture_output=True, text=True, check=True).stderr
    assert not [name for name in ("calamine", "openpyxl", "charset_n") if name in imported]
