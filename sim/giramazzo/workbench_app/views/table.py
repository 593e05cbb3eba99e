"""To the table and back: the kit to print, and the log of real games."""

from datetime import date
from pathlib import Path
from typing import Any

from babel.dates import format_date
from starlette.responses import HTMLResponse, Response

from giramazzo.api.common.option_checks import playable_counts
from giramazzo.errors import InputError
from giramazzo.presentation.kit.page import kit_html
from giramazzo.settings import Rules
from giramazzo.settings.output_files import keep_beside, numbered
from giramazzo.settings.playtest_log.columns import ITALIAN, POINTS
from giramazzo.settings.playtest_log.reader import read_log
from giramazzo.settings.playtest_log.table import read_table
from giramazzo.settings.playtest_log.writer import append_game, write_empty_log
from giramazzo.settings.sheets.xlsx_reader import MAX_WORKBOOK_BYTES
from giramazzo.translation import _, language
from giramazzo.workbench_app.real_games import PLAYED, as_played, digest_of_log, logs_in
from giramazzo.workbench_app.routes import Reply, Visit, action, page, resource
from giramazzo.workbench_app.views.results import INERT, results_of
from giramazzo.workbench_app.views.rules import sound_version
from giramazzo.workbench_app.views.sheets import scratch_file
from giramazzo.workbench_app.work.calls import call_of

_NEW_LOG = "playtests"
_ROWS_SHOWN = 100


def _page(visit: Visit) -> dict[str, Any]:
    bench = visit.bench
    logs = logs_in(bench.folder)
    rows = list(logs.get(bench.log, {}).items())[::-1]
    return {
        "logs": list(logs),
        "log": bench.log,
        "rows": rows[:_ROWS_SHOWN],
        "has_more_rows": len(rows) > _ROWS_SHOWN,
        "points": POINTS,
        "played": f"{PLAYED}/",
        "today": format_date(date.today(), "dd/MM/y" if language() == "it" else "y-MM-dd"),
        "uses_pace": bench.preferences.uses_pace,
        "results": results_of(bench, ["playtests"]),
    }


def _kit(visit: Visit) -> Response:
    rules = sound_version(visit).rules
    html = kit_html(rules, playable_counts(rules, None)[0])
    return HTMLResponse(html.encode(errors="replace"), headers=INERT)


def _log(visit: Visit) -> Path:
    """The first game starts one."""
    bench = visit.bench
    if not bench.log:
        paths = (bench.folder.inside(f"{each}.xlsx") for each in numbered(_NEW_LOG))
        bench.prefer(log=write_empty_log(next(x for x in paths if not x.exists())).name)
    return bench.folder.inside(bench.log)


def _add_game(visit: Visit) -> Reply:
    version = visit.bench.versions.get(visit["played"])
    typed = {name: visit[name] for name in ITALIAN if name != "version"}
    typed["version"] = as_played(visit.bench.folder, version)
    append_game(_log(visit), typed, Rules())
    return Reply(_("The game is in the log."))


def _choose_log(visit: Visit) -> None:
    if visit["log"] in logs_in(visit.bench.folder):
        visit.bench.prefer(log=visit["log"])


def _new_log(visit: Visit) -> Reply:
    said = _("The log is {file}, in the workbench's folder. Any spreadsheet opens it.")
    return Reply(said.format(file=_log(visit).name))


def _upload_log(visit: Visit) -> Reply:
    with scratch_file(visit, visit["name"]) as file:
        file.write_bytes(visit.upload)
        if file.suffix.lower() not in (".xlsx", ".csv"):
            message = _("{path}: A log's name must end in .xlsx or .csv.")
            raise InputError(message.format(path=file.name))
        read_table(file)
    with visit.bench.lock:
        kept = keep_beside(visit.bench.folder.inside(file.name), "log", visit.upload)
        visit.bench.prefer(log=kept.name)
        return _new_log(visit)


def _checked_log(visit: Visit) -> str:
    if not visit.bench.log:
        raise InputError(_("There is no game in the log yet."))
    read_log(_log(visit), Rules())
    return visit.bench.log


def _compare(visit: Visit) -> Reply:
    bench, log = visit.bench, _checked_log(visit)
    call = call_of("playtests", log=log, about=digest_of_log(bench.folder, log))
    bench.jobs.ask(call, bench.versions.rulebook, log)
    return Reply(_("Started. It goes on even if you close this tab."))


def _use_pace(visit: Visit) -> Reply:
    if visit["use"]:
        games = read_log(visit.bench.folder.inside(_checked_log(visit)), Rules()).games
        if all(each.minutes is None for each in games):
            raise InputError(_("No game in the log has its minutes."))
    visit.bench.prefer(uses_pace=bool(visit["use"]))
    return Reply()


ROUTES = [
    page("/table", _page),
    resource("/kit", _kit),
    action("/table/add", _add_game),
    action("/table/choose", _choose_log),
    action("/table/new", _new_log),
    action("/table/upload", _upload_log, upload=MAX_WORKBOOK_BYTES, is_slow=True),
    action("/table/compare", _compare),
    action("/table/pace", _use_pace),
]
