"""The saved games in the folder, and what the list remembers of each without playing it again."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from giramazzo.api.play_sitting import SAVED_GAMES
from giramazzo.errors import InputError
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.interactive.saved_games import Refusals, SavedGame, read_game, to_resume
from giramazzo.translation import _, language
from giramazzo.workbench_app.folder import Folder, Record

_GROUP = "games"


class GameRecord(Record):
    # The id of the version that it began under, if it began here.
    version: str = ""
    # Of the file that the rest is true of.
    digest: str = ""
    round: int = 0
    outcome: Literal["", "won", "shared", "lost", "unfinished"] = ""
    # The id of its job.
    review: str = ""


class GameFile(NamedTuple):
    name: str
    changed: datetime
    # Both are empty if it cannot be read, and `problem` says why.
    digest: str
    saved: SavedGame | None
    problem: str


def refusals() -> Refusals:
    return to_resume()._replace(
        foreign=_("{path}: This is not a saved game. It is left as it is."),
        damaged=_("{path}: This saved game is damaged: {cause}. It is left as it is."),
    )


def digest_at(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read(path: Path) -> GameFile:
    changed = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    try:
        saved = read_game(path, refusals())
    except InputError as error:
        return GameFile(path.name, changed, "", None, str(error).replace(str(path), path.name))
    return GameFile(path.name, changed, digest_at(path), saved, "")


class GameFiles:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._notes = folder, dict(folder.records(_GROUP, GameRecord))
        self._read: dict[Path, tuple[object, GameFile]] = {}

    def _paths(self) -> dict[str, Path]:
        paths = self._folder.files(".json", under=SAVED_GAMES)
        return {each.name: each for each in paths if each.name.isprintable()}

    def _file(self, path: Path) -> GameFile:
        """The page is drawn every second, so a file is read again only when it has changed."""
        found = path.stat()
        stamp = found.st_ino, found.st_mtime_ns, found.st_size, language()
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, _read(path)
        return self._read[path][1]

    def listed(self) -> list[GameFile]:
        """The last played first."""
        files = map(self._file, self._paths().values())
        return sorted(files, key=lambda each: each.changed, reverse=True)

    def get(self, name: str) -> GameFile:
        if (path := self._paths().get(name)) is None:
            raise InputError(_("That game is no longer in the folder."))
        return self._file(path)

    def note_of(self, file: GameFile) -> GameRecord:
        note = self._notes.get(digest_of(file.name), GameRecord())
        return note if note.digest == file.digest else GameRecord(version=note.version)

    def note(self, name: str, digest: str, **news: Any) -> None:
        """Under a digest of the name, which may be too long to add to."""
        old = self._notes.get(key := digest_of(name), GameRecord())
        kept = old if old.digest == digest else GameRecord(version=old.version, digest=digest)
        if (new := kept.model_copy(update=news)) != old:
            self._folder.save_record(_GROUP, key, new)
            self._notes[key] = new
