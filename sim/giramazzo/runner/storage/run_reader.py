"""Reading a stored run: its record, `run.json`, and the parts in `games/`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.parquet as pq

from giramazzo.errors import InputError
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage.locked_folder import Folder, entries, shown
from giramazzo.runner.storage.run_parts import NAME, footer_of, name_of
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.settings.text_files import typed_path

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1
RECORD, GAMES = "run.json", "games"
_LARGEST_RECORD = 10_000_000
_AGAIN = "Give the same `giramazzo run` command again"


def _with_checksum(record: dict[str, Any]) -> dict[str, Any]:
    content = {key: value for key, value in record.items() if key != "checksum"}
    return content | {"checksum": digest_of(content)}


def record_bytes(record: dict[str, Any]) -> bytes:
    return json.dumps(_with_checksum(record), indent=1).encode() + b"\n"


def read_record(folder: Path, label: str) -> dict[str, Any] | None:
    """None if there is none, or if the file is not one."""
    try:
        with (folder / RECORD).open("rb") as file:
            record = json.loads(file.read(_LARGEST_RECORD))
        if record["format"] <= FORMAT:
            sizes = record["inputs"]["games"], record["games_per_part"]
            sound = all(type(size) is int and size > 0 for size in sizes)
            return record if sound and isinstance(record["fingerprint"], dict) else None
    except (FileNotFoundError, IsADirectoryError):
        return None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    raise InputError(
        f"{label}: This run was stored by a newer giramazzo, in format {record['format']}. "
        "Upgrade giramazzo to use it."
    )


def starts_of(record: dict[str, Any]) -> range:
    """Where the parts start, counted from 0."""
    return range(0, record["inputs"]["games"], record["games_per_part"])


def files_of(folder: Path, starts: range) -> Iterator[tuple[str, int | None]]:
    """Each name in `games/`, with its part's number, or with None if it is no part of the run."""
    for entry in entries(folder / GAMES):
        match = NAME.fullmatch(entry.name) if entry.is_file() else None
        start = int(match[1]) - 1 if match else -1
        yield entry.name, starts.index(start) if start in starts else None


def whole_part(folder: Path, name: str) -> bytes | None:
    """None if it is damaged."""
    content = (folder / GAMES / name).read_bytes()
    return content if name == name_of(int(name.partition("-")[0]), content) else None


def whole_run(path: Folder) -> tuple[Path, dict[str, Any]]:
    """The folder and the summary of a finished run. It reads every part, to be sure of them."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise InputError(f"load needs the name of a folder, not {shortened(path)}.")
    try:
        folder = typed_path(path).resolve()
        folder = folder.parent if folder.name == RECORD and folder.is_file() else folder
        return folder, _summary(folder, shown(path))
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"{shown(path)}: This folder cannot be read ({cause_of(error)}). "
            "Check its name, and that you may read it."
        ) from None


def _summary(folder: Path, label: str) -> dict[str, Any]:
    record = read_record(folder, label)
    if record is None and (folder / RECORD).exists():
        raise InputError(
            f"{label}: Its {RECORD} is damaged, or is not giramazzo's. "
            "Play the run again, into another folder."
        )
    if record is None:
        raise InputError(
            f"{label}: There is no stored run here. Name a folder that `giramazzo run --out` wrote."
        )
    if record.get("checksum") != _with_checksum(record)["checksum"]:
        raise InputError(f"{label}: Its {RECORD} was changed or damaged. {_AGAIN}, to mend it.")
    if record["summary"] is None:
        raise InputError(f"{label}: This run is not finished. {_AGAIN}, to finish it.")
    starts, run = starts_of(record), record["fingerprint"].get("run")
    copies = bytearray(len(starts))
    for name, number in files_of(folder, starts):
        content = None if number is None else whole_part(folder, name)
        if number is not None and content is None:
            raise InputError(f"{label}: {GAMES}/{name} is damaged. {_AGAIN}, to mend it.")
        if number is None or copies[number] or footer_of(content).get("run") != run:
            raise InputError(
                f"{label}: {GAMES} holds {shortened(name)}, which is no part of this run. "
                "Move it away."
            )
        copies[number] = 1
    if 0 in copies:
        first = starts[copies.index(0)] + 1
        raise InputError(
            f"{label}: The part that starts at game {first:,} is missing. {_AGAIN}, to mend it."
        )
    return dict(record["summary"])


def stored_rows(folder: Path, summary: dict[str, Any]) -> "DataFrame":
    """The games behind a summary. The folder may have changed since that was read."""
    ignored = {"timing": None, "version": None}
    if whole_run(folder)[1] | ignored != summary | ignored:
        raise InputError(f"{shown(folder)}: This folder now holds another run. Load it again.")
    names = sorted(entry.path for entry in entries(folder / GAMES))
    rows: DataFrame = pq.read_table(names, partitioning=None).to_pandas()
    return rows
