"""What every page has around it: the versions, the jobs that are going on, and the figures."""

from typing import Any, NamedTuple

from giramazzo.invocation import our_command
from giramazzo.translation import _, ngettext, number
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.sidebar import sidebar_of
from giramazzo.workbench_app.versions import Version
from giramazzo.workbench_app.work.jobs import Job
from giramazzo.workbench_app.work.worker_process import WorkerProcess


class JobProgress(NamedTuple):
    id: str
    title: str
    # None if that is not known.
    share: float | None
    status: str


def job_name(function: str) -> str:
    return {
        "report": _("Balance report"),
        "tune": _("The cure"),
        "explain": _("How to play it well"),
        "compare": _("Comparison"),
        "sweep": _("Sweep of a setting"),
        "audit": _("What matters most"),
        "playtests": _("Real games"),
        "replay": _("Review of a game"),
    }[function]


def _status(worker: WorkerProcess | None) -> str:
    if worker is None:
        return _("Waiting for its turn.")
    left = worker.seconds_left
    if left is None:
        said = _("Starting…")
    elif worker.is_overdue:
        said = _("It is taking longer than foreseen.")
    elif left < 50:
        said = _("Less than a minute left.")
    else:
        minutes = round(left / 60)
        said = ngettext("About {count} minute left.", "About {count} minutes left.", minutes)
        said = said.format(count=number(minutes))
    return f"{said} {worker.note}".strip()


def _subject(job: Job) -> str:
    """A log has games of any versions."""
    return str(job.call.arguments.get("log", job.name))


def frame_of(bench: Bench, version: Version) -> dict[str, Any]:
    going = [
        JobProgress(
            job_id,
            f"{job_name(job.call.function)} · {_subject(job)}",
            0 if worker is None else None if worker.is_overdue else worker.share,
            _status(worker),
        )
        for job_id, job in bench.jobs.active.items()
        for worker in [bench.jobs.workers.get(job_id)]
    ]
    return {
        "version": version,
        "versions": bench.versions.listed,
        "pinned": bench.pinned,
        "going": going,
        "sidebar": None if version.problem else sidebar_of(bench, version),
        "start_command": our_command("workbench", str(bench.folder.as_typed)),
    }
