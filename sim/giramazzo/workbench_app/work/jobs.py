"""The studies that were asked for: waiting, going on, or done. They outlast the server."""

import threading
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal

from pydantic import Field

from giramazzo.api.common.default_folder import plain_name
from giramazzo.errors import InputError
from giramazzo.runner.fingerprints import digest_of
from giramazzo.translation import _, language, speaking
from giramazzo.workbench_app.folder import Folder, Record
from giramazzo.workbench_app.versions import OwnSettings, Version
from giramazzo.workbench_app.work.calls import PATHS, Call
from giramazzo.workbench_app.work.worker_process import Message, WorkerProcess

RESULTS = "results"
_GROUP = "jobs"
# Each uses every core. A second place lets a short job pass a long one.
_AT_ONCE = 2


class Job(Record):
    call: Call
    lang: str
    # The version as it was when the job was asked for.
    version: str
    name: str
    settings: OwnSettings
    # What else was chosen, in words.
    detail: str = ""
    asked: datetime = Field(default_factory=lambda: datetime.now(UTC))
    status: Literal["waiting", "running", "done", "failed", "stopped"] = "waiting"
    # Its answer in a sentence, or why it failed.
    headline: str = ""
    cures: list[dict[str, Any]] = Field(default_factory=list)

    @property
    def is_active(self) -> bool:
        return self.status in ("waiting", "running")

    @property
    def out(self) -> str:
        return str(self.call.arguments["out"])


class Jobs:
    def __init__(self, folder: Folder, lock: threading.RLock) -> None:
        self._folder, self._lock = folder, lock
        self._all = dict(folder.records(_GROUP, Job))
        self.workers: dict[str, WorkerProcess] = {}
        for job in self._all.values():
            job.status = "stopped" if job.is_active else job.status

    @property
    def listed(self) -> dict[str, Job]:
        """By id, the newest first."""
        return dict(sorted(self._all.items(), key=lambda each: each[1].asked, reverse=True))

    @property
    def active(self) -> dict[str, Job]:
        return {name: job for name, job in reversed(self.listed.items()) if job.is_active}

    def get(self, job_id: str) -> Job:
        if job_id not in self._all:
            raise InputError(_("That job is no longer in the list."))
        return self._all[job_id]

    def ask(self, call: Call, version: Version, detail: str = "") -> str:
        """The same question has the same id and folder, so it goes on where it was."""
        job_id = digest_of([call.model_dump_json(), language()])[:8]
        known = self._all.get(job_id)
        if not (known and known.is_active):
            place = "-".join(filter(None, [plain_name(version.name), call.function, job_id]))
            out = known.out if known else f"{RESULTS}/{place}"
            self._folder.inside(out)
            self._all[job_id] = Job(
                call=call.model_copy(update={"arguments": call.arguments | {"out": out}}),
                lang=language(),
                version=version.id,
                name=version.name,
                settings=version.settings,
                detail=detail,
            )
            self.resume(job_id)
        return job_id

    def _note(self, job_id: str, **news: Any) -> None:
        self._all[job_id] = self.get(job_id).model_copy(update=news)
        self._folder.save_record(_GROUP, job_id, self._all[job_id])

    def resume(self, job_id: str) -> None:
        if job_id not in self.workers:
            arguments = self.get(job_id).call.arguments
            for name in arguments.keys() & set(PATHS):
                self._folder.inside(str(arguments[name]))
            self._note(job_id, status="waiting", headline="")
            self.tick()

    def cancel(self, job_id: str) -> None:
        if worker := self.workers.pop(job_id, None):
            worker.stop()
        if self.get(job_id).is_active:
            self._note(job_id, status="stopped")

    def remove(self, job_id: str) -> None:
        """From the list. Its folder stays."""
        self.cancel(job_id)
        self._folder.delete_record(_GROUP, job_id)
        del self._all[job_id]

    def _on_message(self, job_id: str, message: Message) -> None:
        with self._lock:
            if self.workers.pop(job_id, None):
                failure = {"status": "failed", "headline": message.get("error")}
                self._note(job_id, **{"status": "done"} | message.get("done", failure))

    def tick(self) -> None:
        for job_id, job in self.active.items():
            if job_id not in self.workers and len(self.workers) < _AT_ONCE:
                request, job.status = {"study": job.call.model_dump()}, "running"
                with speaking(job.lang):
                    on_message = partial(self._on_message, job_id)
                    self.workers[job_id] = WorkerProcess(self._folder.path, request, on_message)

    def close(self) -> None:
        for worker in list(self.workers.values()):
            worker.stop()
