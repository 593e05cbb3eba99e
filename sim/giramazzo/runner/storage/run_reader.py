"""Reading a stored run: its record, `run.json`, and the parts in `games/`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.parquet as pq

from giramazzo.errors import InputError
from giramazzo.invocation import our_command
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage.locked_folder import Folder, entries, shown
from giramazzo.runner.storage.run_parts import NAME, footer_of, name_of
from giramazzo.settings.error_wording import cause_of, shortened
from giramazzo.settings.text_files import expanded_path
from giramazzo.translation import _, number

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1
RECORD, GAMES = "run.json", "games"
_LARGEST_RECORD = 10_000_000


def _with_checksum(record: dict[str, Any]) -> dict[str, Any]:
    content = {key: value for key, value in record.items() if key != "checksum"}
    return content | {"checksum": digest_of(content)}


def is_sound(record: dict[str, Any] | None) -> bool:
    return record is not None and record.get("checksum") == _with_checksum(record)["checksum"]


def _refusal(sentence: str, folder: str, **fields: object) -> InputError:
    return InputError(sentence.format(folder=folder, run=our_command("run"), **fields))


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
    message = _(
        "{folder}: This run was stored by a newer giramazzo, in format {format}. "
        "Upgrade giramazzo to use it."
    )
    raise _refusal(message, label, format=record["format"])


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
        message = _("load needs the name of a folder, not {value}.")
        raise InputError(message.format(value=shortened(path)))
    try:
        folder = expanded_path(path).resolve()
        folder = folder.parent if folder.name == RECORD and folder.is_file() else folder
        return folder, _summary(folder, shown(path))
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        message = _(
            "{folder}: This folder cannot be read ({cause}). "
            "Check its name, and that you may read it."
        )
        raise _refusal(message, shown(path), cause=cause_of(error)) from None


def _finished_record(folder: Path, label: str) -> dict[str, Any]:
    record = read_record(folder, label)
    if record is None and (folder / RECORD).exists():
        message = _(
            "{folder}: Its {file} is damaged, or is not giramazzo's. "
            "Play the run again, into another folder."
        )
    elif record is None:
        message = _(
            "{folder}: There is no stored run here. Name a folder that `{run} --out` wrote."
        )
    elif not is_sound(record):
        message = _(
            "{folder}: Its {file} was changed or damaged. "
            "Give the same `{run}` command again, to mend it."
        )
    elif record["summary"] is None:
        message = _(
            "{folder}: This run is not finished. Give the same `{run}` command again, to finish it."
        )
    else:
        return record
    raise _refusal(message, label, file=RECORD)


def _summary(folder: Path, label: str) -> dict[str, Any]:
    record = _finished_record(folder, label)
    starts, run = starts_of(record), record["fingerprint"].get("run")
    copies = bytearray(len(starts))
    for name, place in files_of(folder, starts):
        content = None if place is None else whole_part(folder, name)
        if place is not None and content is None:
            message = _(
                "{folder}: {file} is damaged. Give the same `{run}` command again, to mend it."
            )
            raise _refusal(message, label, file=f"{GAMES}/{name}")
        if place is None or copies[place] or footer_of(content).get("run") != run:
            message = _(
                "{folder}: {games} holds {name}, which is no part of this run. Move it away."
            )
            raise _refusal(message, label, games=GAMES, name=shortened(name))
        copies[place] = 1
    if 0 in copies:
        message = _(
            "{folder}: The part that starts at game {game} is missing. "
            "Give the same `{run}` command again, to mend it."
        )
        raise _refusal(message, label, game=number(starts[copies.index(0)] + 1))
    return dict(record["summary"])


def stored_rows(folder: Path, summary: dict[str, Any]) -> "DataFrame":
    """The games behind a summary. The folder may have changed since that was read."""
    ignored = {"timing": None, "version": None}
    if whole_run(folder)[1] | ignored != summary | ignored:
        message = _("{folder}: This folder now holds another run. Load it again.")
        raise _refusal(message, shown(folder))
    names = sorted(entry.path for entry in entries(folder / GAMES))
    rows: DataFrame = pq.read_table(names, partitioning=None).to_pandas()
    return rows
