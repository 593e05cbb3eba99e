"""A button for each study."""

from collections.abc import Callable
from typing import Any

from giramazzo.api.common.option_checks import box_minutes_from, playable_counts
from giramazzo.errors import InputError
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.setting_names import key_name
from giramazzo.settings import Rules
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import PLAYER_TABLES, parse_key
from giramazzo.settings.values import whole_number
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.common.vary_parser import axes_from
from giramazzo.translation import _, number
from giramazzo.workbench_app.form.layout import Form
from giramazzo.workbench_app.form.names import refusing_with_names, table_names
from giramazzo.workbench_app.frame import job_name
from giramazzo.workbench_app.routes import Reply, Visit, action, page
from giramazzo.workbench_app.views.results import results_of
from giramazzo.workbench_app.views.rules import sound_version
from giramazzo.workbench_app.work.calls import call_of

# What it adds to the call, and the same in words.
Chosen = tuple[dict[str, Any], str]
_QUICK = {"games": 2000, "retrain": False}
_WITH_A_BOX = ("report", "tune", "explain")
# The tables that go with each group of the form, for the cure to leave alone.
_KEPT = {"cards": ["cards", "tokens"], "events": ["events", "effects"]}


def _sweepable(rules: Rules) -> dict[str, dict[str, str]]:
    """By group, the name of each field that holds a number or a choice."""
    found: dict[str, dict[str, str]] = {}
    for group in Form(rules, {}, None).groups():
        for title, units in [("", group.units), *((x.title, x.units) for x in group.new_rules)]:
            found[title or group.title] = {
                each.name: each.label + f" ({each.text})" * (not unit.choices)
                for unit in units
                for row in unit.rows
                for each in row
                if unit.kind != "text" and each.text
            }
    return found


def _page(visit: Visit) -> dict[str, Any]:
    box = visit.bench.preferences.box_minutes or BoxMinutes()
    return {
        "job_name": job_name,
        "counts": {"": players_name(PLAYER_TABLES)}
        | {str(n): players_name(n) for n in PLAYER_TABLES},
        "last": visit.bench.preferences,
        "sweepable": _sweepable(visit.version.rules),
        "tables": table_names(),
        "box": [f"{each:g}" for each in box],
        "results": results_of(visit.bench),
    }


def _compare(visit: Visit, _counts: list[int]) -> Chosen:
    other, own = visit.bench.versions.get(visit["other"]), visit.version
    if other.settings == own.settings:
        message = _("“{name}” has just the same rules. Change something, or choose another.")
        raise InputError(message.format(name=other.name))
    said = _("against “{name}”").format(name=other.name)
    return {"rules": other.rules, "variants": own.rules}, said


def _sweep(visit: Visit, counts: list[int]) -> Chosen:
    key = parse_key(visit["setting"])
    vary, said = str(key), key_name(key)
    if not field_of(key.setting).choices:
        if not (visit["from"].strip() and visit["to"].strip()):
            raise InputError(_("Give the lowest and the highest value to try."))
        low, high = sorted(whole_number(key, visit[each]) for each in ("from", "to"))
        step = whole_number(key, visit["by"].strip() or max(-((low - high) // 6), 1))
        vary += f"={low}..{high}:{step}"
        said += ": " + _("from {low} to {high}").format(low=number(low), high=number(high))
    axes_from(vary, visit.version.rules, counts)
    return {"vary": vary}, said


def _cure(visit: Visit, _counts: list[int]) -> Chosen:
    kept = {name: title for name, title in table_names().items() if visit[f"keep-{name}"]}
    keep = [table for name in kept for table in _KEPT.get(name, [name])]
    said = _("leaving alone: {groups}").format(groups=", ".join(kept.values()))
    return ({"keep": keep}, said) if kept else ({}, "")


_OWN_CHOICES: dict[str, Callable[[Visit, list[int]], Chosen]] = {
    **dict.fromkeys(("report", "explain", "audit"), lambda _visit, _counts: ({}, "")),
    "compare": _compare,
    "sweep": _sweep,
    "tune": _cure,
}


def _start(visit: Visit) -> Reply:
    version, study, players = sound_version(visit), visit["study"], visit["players"] or None
    if study not in _OWN_CHOICES:
        raise InputError(_("The form has no such field."))
    with refusing_with_names():
        counts = playable_counts(version.rules, players)[0]
        own, said = _OWN_CHOICES[study](visit, counts)
    shared, details = visit.bench.options, [said]
    if study not in _WITH_A_BOX:
        shared.pop("box_minutes", None)
    if players:
        shared["players"] = counts
        details.append(players_name(counts))
    if visit["effort"] == "quick":
        shared |= _QUICK
        details.append(_("a quick look"))
    call = call_of(study, **{"rules": version.rules} | own | shared)
    visit.bench.prefer(effort=visit["effort"], players=visit["players"])
    visit.bench.jobs.ask(call, version, " · ".join(filter(None, details)))
    return Reply(_("Started. It goes on even if you close this tab."))


def _set_box(visit: Visit) -> Reply:
    try:
        box = box_minutes_from(f"{visit['shortest'].strip()}..{visit['longest'].strip()}")
    except InputError:
        raise InputError(_("Give two numbers of minutes, the smaller first.")) from None
    visit.bench.prefer(box_minutes=None if BoxMinutes(*box) == BoxMinutes() else box)
    return Reply(_("The figures and the studies now go by that length."))


ROUTES = [page("/studies", _page), action("/studies/start", _start), action("/box", _set_box)]
