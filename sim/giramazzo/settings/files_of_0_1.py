"""Whether a rules file is just as release 0.1 wrote it, which was without a checksum."""

import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from zipfile import ZipFile

from giramazzo.settings.keys import EXTRAS, Key, Value
from giramazzo.settings.rules import Rules
from giramazzo.settings.sheets.cells import Grid
from giramazzo.settings.sheets.csv_files import delimited_bytes
from giramazzo.settings.sheets.writer import sheet_rows
from giramazzo.translation import ENGLISH, speaking

# Digests of its sentences, in TOML and in a sheet.
_WORDING = {
    "f82f11109a462a96": "en",
    "51e5f3986926b467": "it",
    "1f2c994dc5a7faac": "en",
    "c11fa68e82ee2fd5": "it",
}
_HEADERS = (["key", "value"], ["parametro", "valore"])
_LABELS = r"^((Only with|Solo con) \d \w+\. |(Seat|Tier|Posto|Soglia) \d\. )+"


def _language(sentences: Iterable[str]) -> str | None:
    digest = hashlib.sha256("\n".join(sorted(set(sentences))).encode()).hexdigest()
    return _WORDING.get(digest[:16])


def _values(path: Path) -> dict[Key, Value]:
    values = Rules.load(path)._values.items()
    return {key: value for key, value in values if not key.rule and key.setting not in EXTRAS}


def is_toml_of_0_1(path: Path, text: str) -> bool:
    """Its comments are that release's, and its other lines are what its values would give."""
    lang = _language(line for line in text.splitlines() if line.startswith("#"))
    if lang is None:
        return False
    from giramazzo.settings.toml_writer import toml_text  # slow to import

    with speaking(lang):
        again = toml_text(_values(path))
    return _settings_in(text) == _settings_in(again)


def _settings_in(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def is_sheet_of_0_1(path: Path, content: bytes, tab: Grid) -> bool:
    """Its meanings are that release's, and with its values they give the same file again."""
    suffix = path.suffix.lower()
    found = [[str(row.get(column, "")) for column in (1, 2, 3)] for row in tab.values()]
    if not _language(re.sub(_LABELS, "", row[2]) for row in found):
        return False
    with speaking(ENGLISH):
        settings = sheet_rows(_values(path), suffix)[1:]
    header, *below = found
    if header[:2] not in _HEADERS or len(below) != len(settings):
        return False
    rows: list[Sequence[int | str]] = [header]
    rows += ([*ours[:2], row[2]] for ours, row in zip(settings, below, strict=True))
    if suffix != ".xlsx":
        return delimited_bytes(rows, suffix) == content
    from giramazzo.settings.sheets.xlsx_writer import workbook_bytes  # slow to import

    with speaking(ENGLISH):
        return _parts(workbook_bytes(rows, fitted=False)) == _parts(content)


def _parts(workbook: bytes) -> dict[str, int]:
    """Each part's CRC-32, but for those that say when and by what it was written."""
    with ZipFile(io.BytesIO(workbook)) as book:
        parts = book.infolist()
    return {each.filename: each.CRC for each in parts if not each.filename.startswith("docProps")}
