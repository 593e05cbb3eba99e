"""The application: every view's routes, behind the guard."""

from starlette.applications import Starlette
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from giramazzo.translation import speaking
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.guard import Guard, Keys
from giramazzo.workbench_app.routes import Visit, action, resource, templates
from giramazzo.workbench_app.views import play, results, rules, sheets, studies, table, versions

_VIEWS = (rules, versions, sheets, studies, play, table, results)


def _shared_styles(_visit: Visit) -> Response:
    styles = (templates().get_template(each).render() for each in ("theme.css", "scorecard.css"))
    return Response("\n".join(styles), media_type="text/css")


def _set_language(visit: Visit) -> None:
    with speaking(visit["lang"]):  # which refuses any other
        visit.bench.prefer(lang=visit["lang"].strip().lower())


def site_of(bench: Bench, keys: Keys) -> ASGIApp:
    app = Starlette(
        routes=[
            resource("/", lambda _visit: RedirectResponse("/rules", 303)),
            resource("/shared.css", _shared_styles),
            action("/language", _set_language),
            *(route for view in _VIEWS for route in view.ROUTES),
            Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        ]
    )
    app.state.bench = bench
    return Guard(app, keys)
