"""A study's tables as one workbook."""

import csv
import io
import math
import time

import numpy as np
import openpyxl
from python_calamine import CalamineWorkbook

import giramazzo as gm
from giramazzo.presentation.pages import workbook
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.workbook import tables_workbook
from giramazzo.translation import speaking


def tabs(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    every = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return {tab.name: tab.to_python() for tab in every}


def test_it_has_every_table_of_the_page_with_numbers_as_numbers(tmp_path):
    result = gm.sweep(
        vary="cards.twos=30,35", players=2, policies="greedy", games=100, out=tmp_path
    )
    found = tabs((tmp_path / "tables.xlsx").read_bytes())
    assert [name for name, _title in found.pop("Contents")[1:]] == list(result.tables)
    assert list(found) == list(result.tables)
    assert 'href="tables.xlsx"' in result.page.read_text(encoding="utf-8")
    for name, rows in found.items():
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig") as file:
            header, *lines = csv.reader(file)
        assert rows[0] == header
        assert [row[-3:] for row in rows[1:]] == [[x and float(x) for x in y[-3:]] for y in lines]


def test_the_first_tab_gives_the_titles_in_the_language_in_force():
    with speaking("it"):
        found = tabs(tables_workbook([Sheet("goals", "Obiettivi", [])]))
    assert list(found) == ["Indice", "goals"]
    assert found["Indice"][1:] == [["goals", "Obiettivi"]]


def test_text_stays_text_and_what_is_unknown_is_empty():
    texts = ["=1+1", "1,5", "007", " <più> & ", "a\nb", "_x0041_"]
    rows = [(text, 0.5, math.nan, None) for text in [*texts, "bell\a\ud800"]]
    content = tables_workbook([Sheet("t", "", ["name"], [*rows, (np.int64(3), 1e-9, math.inf, 2)])])
    assert tabs(content)["t"][1:] == [
        *([text, 0.5, "", ""] for text in [*texts, "bell\ufffd\ufffd"]),
        [3, 1e-9, "", 2],
    ]
    assert openpyxl.load_workbook(io.BytesIO(content))["t"]["A2"].data_type == "s"


def test_tabs_have_names_and_lengths_that_excel_takes(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    names = ["a/b?", "A_B_", "History", "x" * 40, "x" * 41]
    long = Sheet("long", "", [], [(n, n, n) for n in range(3)])
    found = tabs(tables_workbook([*(Sheet(name, "", []) for name in names), long]))
    assert list(found) == [
        "Contents",
        "a_b_",
        "A_B__2",
        "History_2",
        "x" * 31,
        "x" * 29 + "_2",
        "long",
        "long_2",
    ]
    assert found["long_2"] == [["mean", "low", "high"], [2, 2, 2]]


def test_the_same_tables_give_the_same_bytes_at_another_time():
    sheets = [Sheet("t", "", [], [(1.0, 2.0, 3.0)])]
    first = tables_workbook(sheets)
    time.sleep(2)  # A zip file's clock ticks every two seconds.
    assert tables_workbook(sheets) == first
