"""Screening a workbook before calamine reads it, so that a small file cannot cost much.

calamine allocates the whole rectangle around a tab's cells, copies a shared string into every cell
that uses it, and reads a formula's error or a formula with no saved value as an empty cell.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from posixpath import normpath
from string import digits
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from giramazzo.errors import InputError
from giramazzo.settings.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Grid,
    Unusable,
    column_name,
    formula_error,
)
from giramazzo.settings.values import cleaned
from giramazzo.translation import _

MAX_UNPACKED_BYTES = 5_000_000  # pictures are not unpacked
MAX_PARTS = 1_000
MAX_TABS = 50
_MAX_TEXT = 500
_MAX_DATE = 10**7  # in days. calamine panics on some dates far beyond it.
_NEEDED = re.compile(rb"<(\w+:)?(workbook|\w*[sS]heet|sst|Relationships)\b")  # root elements
_COLUMNS = {column_name(column): column for column in range(1, MAX_COLUMNS + 1)}


def screened(data: bytes) -> tuple[io.BytesIO, list[Grid]]:
    """A copy of the workbook that is safe to read, and for each tab the cells left out of it."""
    parts = _unpacked(data)
    needed = (name for name, part in parts.items() if _NEEDED.search(part.replace(b"\0", b"")))
    trees = {name: fromstring(parts[name]) for name in needed}
    book = next(name for name, tree in trees.items() if tree.find("{*}sheets") is not None)
    _drop_macro_tabs(trees[book])
    tabs = _tab_parts(trees, PurePosixPath(book))
    if len(tabs) > MAX_TABS:
        raise _too_much(_("This workbook has more than {max_tabs} tabs.").format(max_tabs=MAX_TABS))
    _check_unpacked(sum(len(parts[name]) for name in tabs))  # several tabs can name one part
    # Programs that cannot calculate save 0 for every formula, and set this flag.
    uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', parts[book]))
    strings = [_text(string) for tree in trees.values() for string in tree.iterfind("{*}si")]
    shared = Element("sst")
    for text in strings:
        SubElement(SubElement(shared, "si"), "t").text = text
    trees["xl/sharedStrings.xml"] = shared  # calamine looks for no other name
    left_out: dict[str, Grid] = {name: {} for name in trees}
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, tree in trees.items():
            if tree.find("{*}sheetData") is not None:
                tree, left_out[name] = _screened_tab(tree, strings, uncalculated)
            if tree is shared or tree.find("{*}si") is None:
                archive.writestr(name, tostring(tree, "utf-8"))
    copy.seek(0)
    return copy, [left_out[name] for name in tabs]


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The XML parts. Sizes are counted as they unpack, since declared ones can lie."""
    parts: dict[str, bytes] = {}
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > MAX_PARTS:
            raise _too_much(
                _("This workbook has more than {max_parts} parts.").format(max_parts=MAX_PARTS)
            )
        for entry in archive.infolist():
            if not entry.filename.endswith((".xml", ".rels")):
                continue
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(entry) as file:
                part = parts[entry.filename] = file.read(MAX_UNPACKED_BYTES + 1)
            _check_unpacked(size := size + len(part))
            if b"<!DOCTYPE" in part.replace(b"\0", b""):  # its entities could expand without end
                raise zipfile.BadZipFile
    return parts


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise _too_much(
            _("This workbook unpacks to more than {size} MB.").format(
                size=MAX_UNPACKED_BYTES // 10**6
            )
        )


def _too_much(problem: str) -> InputError:
    return InputError(
        _("{problem} Copy the settings into a new workbook, or save their tab as CSV.").format(
            problem=problem
        )
    )


def _drop_macro_tabs(book: Element) -> None:
    """Old macro modules stay listed as tabs, with an empty link that calamine refuses."""
    for tabs in book.iterfind("{*}sheets"):
        tabs[:] = [tab for tab in tabs if _link_id(tab)]


def _link_id(tab: Element) -> str:
    return next((value for name, value in tab.items() if name.endswith("}id")), "")


def _tab_parts(trees: dict[str, Element], book: PurePosixPath) -> list[str]:
    """The name of each tab's part, in the order of the tabs."""
    links = trees[str(book.parent / "_rels" / f"{book.name}.rels")]
    targets = {link.get("Id"): normpath(book.parent / link.attrib["Target"]) for link in links}
    tabs = trees[str(book)].findall("{*}sheets/{*}sheet")
    return [targets[_link_id(tab)].lstrip("/") for tab in tabs]


def _screened_tab(tab: Element, strings: list[str], uncalculated: bool) -> tuple[Element, Grid]:
    copy, left_out = Element("worksheet"), Grid()
    kept = SubElement(SubElement(copy, "sheetData"), "row")  # each cell gets its full address
    copy.extend(tab.findall("{*}mergeCells"))
    space = tab.tag.removesuffix("worksheet")  # much faster to search with than {*}
    for row, column, cell in _cells(tab):
        kind, saved = cell.get("t") or "n", cell.findtext(space + "v", "").strip()
        if (inline := cell.find(space + "is")) is not None:
            kind, saved = "str", _text(inline)
        text = strings[int(saved)] if kind == "s" and saved else saved
        number = float(saved or 0) if kind == "n" else None
        if cell.find(space + "f") is not None and number == 0 and (uncalculated or not saved):
            left_out.setdefault(row, {})[column] = Unusable(
                _(
                    "{key} is a formula with no saved value. "
                    "Open the file in your spreadsheet and save it again."
                )
            )
        elif kind == "e" and saved:
            left_out.setdefault(row, {})[column] = formula_error(saved)
        elif saved and row <= MAX_ROWS and column <= MAX_COLUMNS:
            new = SubElement(kept, "c", r=f"{column_name(column)}{row}", t=kind)
            SubElement(new, "v").text = saved
            if abs(number or 0) < _MAX_DATE:
                new.set("s", cell.get("s", "0"))
        elif cleaned(text):
            left_out.setdefault(row, {})[column] = text  # for the refusal, if this tab is chosen
    return copy, left_out


def _cells(tab: Element) -> Iterator[tuple[int, int, Element]]:
    """All but the blank ones, with row and column. One with no address follows the one before."""
    row = 0
    for cells in tab.iterfind("{*}sheetData/{*}row"):
        row, column = int(float(cells.get("r", row + 1))), 0
        for cell in cells.iterfind("{*}c"):
            column += 1
            if name := cell.get("r", "").upper():
                letters = name.rstrip(digits)
                row, column = int(name[len(letters) :]), _COLUMNS.get(letters, MAX_COLUMNS + 1)
            if len(cell):
                yield row, column, cell


def _text(string: Element) -> str:
    """Plain or rich text as one run, cut short."""
    text = "".join(run.text or "" for run in string.findall("{*}t") + string.findall("{*}r/{*}t"))
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "..."
