"""The jobs' results: their list, their files, and a version from a cure."""

from collections.abc import Container, Sequence
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import FileResponse, PlainTextResponse, Response

from giramazzo.errors import InputError
from giramazzo.presentation.pages.page import PAGE
from giramazzo.settings import Rules
from giramazzo.settings.rules import replaced_for
from giramazzo.translation import _, number
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.form.differences import Difference, differences
from giramazzo.workbench_app.frame import job_name
from giramazzo.workbench_app.routes import Reply, Visit, action, resource
from giramazzo.workbench_app.versions import OwnSettings, Version, rules_of, settings_of
from giramazzo.workbench_app.views.versions import started
from giramazzo.workbench_app.work.jobs import RESULTS, Job

# A page of ours has no script. One that somebody has put in the folder may run none.
_INERT = (
    "sandbox allow-same-origin allow-downloads allow-modals; default-src 'none'; "
    "style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'"
)
INERT = {"content-security-policy": _INERT}


class Result(NamedTuple):
    id: str
    job: Job
    title: str
    # None if it has been deleted.
    version: Version | None
    # Empty if there is no page.
    address: str
    cures: Sequence[Sequence[Difference]]

    @property
    def is_outdated(self) -> bool:
        return bool(self.version and self.version.settings != self.job.settings)


def _cured(job: Job, cure: OwnSettings) -> Rules:
    """One that was found for one number of players is kept to them: it may harm the others."""
    (players, *others), rules = job.call.arguments.get("players", [None]), rules_of(job.settings)
    return rules.replace(cure) if others or not players else replaced_for(rules, cure, players)


def _result(bench: Bench, job_id: str, job: Job) -> Result:
    version, rules = bench.versions.find(job.version), rules_of(job.settings)
    has_page = job.status == "done" and (bench.folder.path / job.out / PAGE).is_file()
    return Result(
        job_id,
        job,
        job_name(job.call.function),
        version if version and version.is_there else None,
        quote(f"/{job.out}/{PAGE}") if has_page else "",
        [list(differences(rules, _cured(job, each))) for each in job.cures],
    )


def results_of(bench: Bench, functions: Container[str] | None = None) -> list[Result]:
    """The newest first, without those that are going on."""
    return [
        _result(bench, job_id, job)
        for job_id, job in bench.jobs.listed.items()
        if not job.is_active and (functions is None or job.call.function in functions)
    ]


def _file(visit: Visit) -> Response:
    folder = visit.bench.folder
    parts = visit["path"].replace("\\", "/").split("/")
    path = folder.path.joinpath(RESULTS, *parts)
    if any(each.startswith(".") for each in parts) or not (folder.holds(path) and path.is_file()):
        return PlainTextResponse(_("There is no such result."), 404)
    return FileResponse(path, headers=INERT, filename=None if path.suffix == ".html" else path.name)


def _adopt_cure(visit: Visit) -> Reply:
    job, versions = visit.bench.jobs.get(visit["job"]), visit.bench.versions
    cures = {str(place): each for place, each in enumerate(job.cures, start=1)}
    if visit["cure"] not in cures:
        raise InputError(_("That job is no longer in the list."))
    cured = _cured(job, cures[visit["cure"]])
    name = _("Cure {number} of {name}").format(number=number(int(visit["cure"])), name=job.name)
    parent = versions.find(job.version) or versions.rulebook
    version = versions.create(name, parent, settings_of(cured), "cure")
    version.history.origin = job.settings
    versions.save(version)
    return started(visit, version)


def _cancel(visit: Visit) -> Reply:
    visit.bench.jobs.cancel(visit["job"])
    return Reply(_("Cancelled. Under Studies you can let it go on from where it was."))


ROUTES = [
    resource(f"/{RESULTS}/{{path:path}}", _file),
    action("/jobs/cure", _adopt_cure),
    action("/jobs/cancel", _cancel),
    action("/jobs/resume", lambda visit: visit.bench.jobs.resume(visit["job"])),
    action("/jobs/remove", lambda visit: visit.bench.jobs.remove(visit["job"])),
]
