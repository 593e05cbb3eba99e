"""All that one workbench holds, and the thread that keeps its work going."""

import threading
from contextlib import suppress
from typing import Any, Self

from giramazzo.translation import ENGLISH, MARKS, speaking
from giramazzo.workbench_app.folder import Folder, Record
from giramazzo.workbench_app.play.games import Games
from giramazzo.workbench_app.real_games import digest_of_log, logs_in
from giramazzo.workbench_app.versions import RULEBOOK_ID, Version, Versions
from giramazzo.workbench_app.work.figures import Figures
from giramazzo.workbench_app.work.jobs import Jobs

_TICK = 0.2  # seconds


class Preferences(Record):
    lang: str = ENGLISH
    # The ids of the version that was last edited, and of the one that changes are shown from.
    last: str = RULEBOOK_ID
    pinned: str = RULEBOOK_ID
    # The length that the box promises, unless it is the rulebook's.
    box_minutes: tuple[float, float] | None = None
    # The playtest log's file, and whether the minutes go by it.
    log: str = ""
    uses_pace: bool = False
    # As they were last chosen for a study.
    effort: str = "full"
    players: str = ""


class Bench:
    """Hold `lock` to use any part of it."""

    def __init__(self, folder: Folder, lang: str | None) -> None:
        self.folder, self.lock, self._closed = folder, threading.RLock(), threading.Event()
        self.preferences = dict(folder.records("", Preferences)).get("preferences", Preferences())
        if lang or self.preferences.lang not in MARKS:
            self.prefer(lang=lang or ENGLISH)
        self.versions, self.jobs = Versions(folder), Jobs(folder, self.lock)
        self.figures, self.games = Figures(folder, self.lock), Games(folder)

    def prefer(self, **choices: Any) -> None:
        if (chosen := self.preferences.model_copy(update=choices)) != self.preferences:
            self.folder.save_record("", "preferences", chosen)
            self.preferences = chosen

    @property
    def pinned(self) -> Version:
        found = self.versions.find(self.preferences.pinned)
        return found if found and found.is_there else self.versions.rulebook

    @property
    def log(self) -> str:
        """The chosen one, or else any. Empty if the folder has none."""
        logs = logs_in(self.folder)
        return self.preferences.log if self.preferences.log in logs else next(iter(logs), "")

    @property
    def options(self) -> dict[str, Any]:
        """For `call_of`, in the figures and in every study."""
        log = self.preferences.uses_pace and self.log
        paced = {"playtests": log, "about": digest_of_log(self.folder, log)} if log else {}
        box = self.preferences.box_minutes
        return ({"box_minutes": box} if box else {}) | paced

    def _schedule(self) -> None:
        while not self._closed.wait(_TICK):
            # A process that cannot be started now is tried again.
            with self.lock, speaking(self.preferences.lang), suppress(OSError):
                if not self._closed.is_set():
                    self.jobs.tick()
                    # A study or a game has the judges learn too, and the user is waiting for it.
                    self.figures.tick(may_firm_up=not (self.jobs.active or self.games.is_learning))

    def __enter__(self) -> Self:
        threading.Thread(target=self._schedule, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._closed.set()
        self.jobs.close()
        self.figures.close()
        self.games.close()
