"""Screening a workbook before calamine reads it, so that a small file cannot cost much.

calamine allocates the whole rectangle around a tab's cells, copies a shared string into every cell
that uses it, and reads a formula's error or a formula with no saved value as an empty cell.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from giramazzo.errors import InputError
from giramazzo.settings.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Grid,
    Unusable,
    column_name,
    column_number,
    formula_error,
)
from giramazzo.settings.values import cleaned

MAX_UNPACKED_BYTES = 5_000_000  # pictures are not unpacked
MAX_PARTS = 1_000
MAX_TABS = 50
_MAX_TEXT = 500
_MAX_DATE = 10**7  # in days. calamine panics on some dates far beyond it.
_UNSAVED = Unusable(
    "a formula with no saved value. Open the file in your spreadsheet and save it again."
)


def screened(data: bytes) -> tuple[io.BytesIO, list[Grid]]:
    """A copy of the workbook that is safe to read, and for each tab the cells left out of it."""
    parts = _unpacked(data)
    trees = {name: fromstring(part) for name, part in parts.items()}
    book = next(name for name, tree in trees.items() if tree.find("{*}sheets") is not None)
    tabs = _tab_parts(trees, PurePosixPath(book))
    if len(tabs) > MAX_TABS:
        raise _too_much(f"has more than {MAX_TABS} tabs")
    _check_unpacked(sum(len(parts[name]) for name in tabs))  # several tabs can name one part
    # Programs that cannot calculate save 0 for every formula, and set this flag.
    uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', parts[book]))
    strings = [_text(string) for tree in trees.values() for string in tree.iterfind("{*}si")]
    left_out: dict[str, Grid] = {name: {} for name in trees}
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, tree in trees.items():
            if tree.find("{*}si") is not None:
                tree = Element("sst")
                for string in trees[name].iterfind("{*}si"):
                    SubElement(SubElement(tree, "si"), "t").text = _text(string)
            elif tree.find("{*}sheetData") is not None:
                tree, left_out[name] = _screened_tab(tree, strings, uncalculated)
            archive.writestr(name, tostring(tree, "utf-8"))
    copy.seek(0)
    return copy, [left_out[name] for name in tabs]


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The XML parts. Sizes are counted as they unpack, since declared ones can lie."""
    parts: dict[str, bytes] = {}
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > MAX_PARTS:
            raise _too_much(f"has more than {MAX_PARTS} parts")
        for entry in archive.infolist():
            if not re.fullmatch(r"(?!customXml|docProps|__MACOSX).*\.(xml|rels)", entry.filename):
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
        raise _too_much(f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")


def _too_much(what: str) -> InputError:
    return InputError(
        f"This workbook {what}. Copy the settings into a new workbook, or save their tab as CSV."
    )


def _tab_parts(trees: dict[str, Element], book: PurePosixPath) -> list[str]:
    """The name of each tab's part, in the order of the tabs."""
    links = trees[str(book.parent / "_rels" / f"{book.name}.rels")]
    targets = {link.get("Id"): str(book.parent / link.attrib["Target"]) for link in links}
    tabs = trees[str(book)].findall("{*}sheets/{*}sheet")
    ids = (value for tab in tabs for name, value in tab.items() if name.endswith("}id"))
    return [targets[each].lstrip("/") for each in ids]


def _screened_tab(tab: Element, strings: list[str], uncalculated: bool) -> tuple[Element, Grid]:
    copy, left_out = Element("worksheet"), Grid()
    kept = SubElement(SubElement(copy, "sheetData"), "row")  # each cell gets its full address
    copy.extend(tab.findall("{*}mergeCells"))
    for row, column, cell in _cells(tab):
        kind, saved = cell.get("t", "n"), cell.findtext("{*}v", "").strip()
        if (inline := cell.find("{*}is")) is not None:
            kind, saved = "str", _text(inline)
        number = float(saved or 0) if kind == "n" else None
        if cell.find("{*}f") is not None and number == 0 and (uncalculated or not saved):
            left_out.setdefault(row, {})[column] = _UNSAVED
        elif kind == "e" and saved:
            left_out.setdefault(row, {})[column] = formula_error(saved)
        elif row <= MAX_ROWS and column <= MAX_COLUMNS:
            new = SubElement(kept, "c", r=f"{column_name(column)}{row}", t=kind)
            SubElement(new, "v").text = saved
            if abs(number or 0) < _MAX_DATE:
                new.set("s", cell.get("s", "0"))
        elif text := cleaned(strings[int(saved)] if kind == "s" and saved else saved):
            left_out.setdefault(row, {})[column] = text  # for the refusal, if this tab is chosen
    return copy, left_out


def _cells(tab: Element) -> Iterator[tuple[int, int, Element]]:
    """With row and column. One that has no address follows the one before it."""
    row = 0
    for cells in tab.iterfind("{*}sheetData/{*}row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells.iterfind("{*}c"):
            if address := re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", "").upper()):
                row, column = int(address[2]), column_number(address[1])
            else:
                column += 1
            yield row, column, cell


def _text(string: Element) -> str:
    """Plain or rich text as one run, cut short."""
    text = "".join(run.text or "" for run in string.findall("{*}t") + string.findall("{*}r/{*}t"))
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "..."
