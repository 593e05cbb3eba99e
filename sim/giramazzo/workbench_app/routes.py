"""How a view is served. A page is drawn whole from the bench; an action changes the bench and
says where to go. The script in the browser knows no more than that."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

import jinja2
from babel.dates import LOCALTZ, format_datetime
from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Route

from giramazzo.errors import InputError, RunError
from giramazzo.presentation.pages.rendering import environment
from giramazzo.presentation.text.names import players_name
from giramazzo.settings.error_wording import cause_of
from giramazzo.settings.playtest_log.versions import ALLOWED_FOLDER
from giramazzo.translation import _, language, ngettext, number, percent, speaking
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.frame import frame_of
from giramazzo.workbench_app.versions import Version

_LARGEST_FORM = 100_000


class _Posted(BaseModel):
    fields: dict[str, str] = {}
    # Of a form that saves as it is typed in: what each field showed before.
    was: dict[str, str] = {}
    # Whether this only continues the typing in the field that was sent last.
    goes_on: bool = False


@dataclass
class Visit:
    bench: Bench
    query: Mapping[str, str]
    fields: Mapping[str, str] = field(default_factory=dict)
    was: Mapping[str, str] = field(default_factory=dict)
    goes_on: bool = False
    upload: bytes = b""
    is_action: bool = False

    def __getitem__(self, name: str) -> str:
        """A field of the form, or else a part of the address. Empty if there is neither."""
        return self.fields.get(name, self.query.get(name, ""))

    @property
    def version(self) -> Version:
        return self.bench.versions.get(self["v"] or self.bench.preferences.last)


class Reply(NamedTuple):
    said: str = ""
    # A page to go to, in place of the open one.
    go: str = ""
    # An action that takes this one back.
    undo: str = ""


def link(path: str, version: Version, **more: object) -> str:
    return f"{path}?{urlencode({'v': version.id} | {k: x for k, x in more.items() if x})}"


def _when(moment: Any) -> str:
    return format_datetime(moment, "d MMM y, HH:mm", tzinfo=LOCALTZ, locale=language())


@cache
def templates() -> jinja2.Environment:
    found = environment(str(__package__))
    found.globals.update(ngettext=ngettext, link=link, language=language)
    found.filters.update(number=number, percent=percent, players=players_name, when=_when)
    return found


def _refusal(visit: Visit, message: str) -> Response:
    """A browser would log any status but 200 as an error of the page."""
    plain = message.replace(f"{visit.bench.folder.path}{os.sep}", "")
    return JSONResponse({"error": plain}) if visit.is_action else PlainTextResponse(plain, 409)


def _served(visit: Visit, view: Callable[[Visit], Response], is_locked: bool = True) -> Response:
    bench = visit.bench
    ALLOWED_FOLDER.set(bench.folder.path)
    with speaking(bench.preferences.lang):
        try:
            with bench.lock:
                bench.versions.refresh()
                if is_locked:
                    return view(visit)
            return view(visit)
        except (InputError, RunError) as error:
            return _refusal(visit, str(error))
        except OSError as error:
            message = _("The work could not be finished: {cause}.")
            return _refusal(visit, message.format(cause=cause_of(error)))


def resource(path: str, view: Callable[[Visit], Response]) -> Route:
    def endpoint(request: Request) -> Response:
        query = {**request.query_params, **request.path_params}
        return _served(Visit(request.app.state.bench, query), view)

    return Route(path, endpoint)


def page(path: str, view: Callable[[Visit], Mapping[str, Any]]) -> Route:
    """Its template is named as its path is."""

    def drawn(visit: Visit) -> Response:
        bench = visit.bench
        version = bench.versions.find(visit["v"] or bench.preferences.last)
        if not (version and version.is_there):
            return RedirectResponse(link(path, bench.versions.rulebook), 303)
        if not visit["v"]:
            return RedirectResponse(link(path, version), 303)
        template = templates().get_template(f"{path}.html".lstrip("/"))
        html = template.render(**frame_of(bench, version), path=path, **view(visit))
        return HTMLResponse(html.encode(errors="replace"))

    return resource(path, drawn)


async def _body(request: Request, most: int) -> bytes | None:
    """None as soon as it is known to be too large."""
    body = bytearray()
    if int(request.headers.get("content-length", 0)) > most:
        return None
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            return None
    return bytes(body)


def action(
    path: str, view: Callable[[Visit], Reply | None], *, upload: int = 0, is_slow: bool = False
) -> Route:
    """With `upload`, the body is a file of at most so many bytes. One that `is_slow` does not
    hold the bench's lock, and takes it where it needs to."""

    def done(visit: Visit) -> Response:
        return JSONResponse((view(visit) or Reply())._asdict())

    async def endpoint(request: Request) -> Response:
        visit = Visit(request.app.state.bench, dict(request.query_params), is_action=True)
        if (body := await _body(request, upload or _LARGEST_FORM)) is None:
            return Response(status_code=413)
        if upload:
            visit.upload = body
        else:
            try:
                posted = _Posted.model_validate_json(body or b"{}")
            except ValidationError:
                return Response(status_code=400)
            visit.fields, visit.was, visit.goes_on = posted.fields, posted.was, posted.goes_on
        return await run_in_threadpool(_served, visit, done, not is_slow)

    return Route(path, endpoint, methods=["POST"])
