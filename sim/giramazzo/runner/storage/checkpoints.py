"""What a study has finished so far, kept in its folder until its page is complete."""

import json
import re
from contextlib import suppress
from typing import Any

from giramazzo.atomic_write import FileHeld, write_atomically
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage.locked_folder import LockedFolder, entries

FORMAT = 1
_KEPT = re.compile(r"[0-9a-f]{32}\.json")


class Checkpoints:
    """One file a result, named by a digest of all that decides it. Hold `locked` to use it."""

    def __init__(self, locked: LockedFolder, command: str) -> None:
        self.locked, self.name = locked, f".giramazzo-{command}-so-far"
        self.kept_this_time: set[str] = set()
        self._held = False

    def recall(self, key: str) -> Any:
        """None if there is no such result, or if it is damaged."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            kept = json.loads((self.locked.path / self.name / f"{key}.json").read_bytes())
            if kept["format"] == FORMAT and kept["checksum"] == digest_of([key, kept["result"]]):
                return kept["result"]
        return None

    def keep(self, key: str, result: Any) -> None:
        kept = {"format": FORMAT, "checksum": digest_of([key, result]), "result": result}
        file = {f"{self.name}/{key}.json": json.dumps(kept).encode()}
        with self.locked.storing():
            try:
                if not self._held:
                    write_atomically(self.locked.path, file, durable=False)
            except FileHeld:  # The study can end without them, and should not wait for each.
                self._held = True
        self.kept_this_time.add(key)

    def clear(self) -> None:
        folder = self.locked.path / self.name
        with suppress(OSError):
            for entry in entries(folder):
                if _KEPT.fullmatch(entry.name):
                    (folder / entry.name).unlink()
            folder.rmdir()
