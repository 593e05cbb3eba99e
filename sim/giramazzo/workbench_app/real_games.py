"""The playtest logs in the workbench's folder, and the rules that their games were played by."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from giramazzo.api.common.default_folder import plain_name
from giramazzo.errors import InputError
from giramazzo.runner.fingerprints import digest_of
from giramazzo.settings import rules_text
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.output_files import text_bytes
from giramazzo.settings.playtest_log.table import read_table
from giramazzo.settings.rules import fingerprint
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.versions import Version

PLAYED = "played"
Rows = dict[int, dict[str, str]]


def _stamp(path: Path) -> tuple[Path, int, int]:
    return path, path.stat().st_mtime_ns, path.stat().st_size


@lru_cache(maxsize=64)
def _rows(stamp: tuple[Path, int, int]) -> Rows | None:
    with suppress(InputError), quietly():
        return read_table(stamp[0]).typed_rows()
    return None


def logs_in(folder: Folder) -> dict[str, Rows]:
    """By file, each one's rows as they are typed."""
    found = {each.name: _rows(_stamp(each)) for each in folder.files(".xlsx", ".csv")}
    return {name: rows for name, rows in found.items() if rows is not None}


def digest_of_log(folder: Folder, name: str) -> str:
    """It changes whenever a game does."""
    return digest_of(logs_in(folder).get(name))


def is_named_in_a_log(folder: Folder, version: Version) -> bool:
    file = version.history.file.casefold()
    cells = (row.get("version", "") for rows in logs_in(folder).values() for row in rows.values())
    return any(each.casefold() in (file, file.removesuffix(".toml")) for each in cells)


def as_played(folder: Folder, version: Version) -> str:
    """For a log's cell: a copy of the version, since the version itself may be edited later."""
    rules = version.rules
    name = f"{PLAYED}/{plain_name(version.name) or 'version'}-{fingerprint(rules)}"
    if not folder.inside(f"{name}.toml").exists():
        folder.write(f"{name}.toml", text_bytes(rules_text(rules)))
    return name
