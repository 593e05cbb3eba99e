"""The rules' form, and its edits."""

import re
from itertools import count
from pathlib import Path
from typing import Any

from giramazzo.api.common.default_folder import plain_name
from giramazzo.errors import InputError
from giramazzo.presentation.text.setting_names import key_name
from giramazzo.settings import Rules
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import PLAYER_TABLES, Key, parse_key
from giramazzo.settings.new_rule_names import MAX_RULE_NAME, check_rule_name
from giramazzo.settings.rules import has_rule
from giramazzo.translation import _, number
from giramazzo.workbench_app.form.layout import Form
from giramazzo.workbench_app.form.names import refusing_with_names
from giramazzo.workbench_app.form.typing_in import applied, without
from giramazzo.workbench_app.form.units import keys_of, saved_texts, unit_of
from giramazzo.workbench_app.routes import Reply, Visit, action, link, page
from giramazzo.workbench_app.versions import Version, settings_of

_LONGEST_TEXT = 1000
# A new rule starts as one that works, so that it can be said back at once.
_STARTS: dict[str, dict[str, Any]] = {
    "new_actions": {"gold": 1},
    "new_events": {"cards": 4, "gold": 1},
    "new_scoring": {"counts": "sets", "at": [3], "points": [2]},
}


def copied_sentence(copy: Path | None) -> str:
    said = _("The file had been edited by hand, so a copy of it is kept in {copy}.")
    return said.format(copy=copy) if copy else ""


def sound_version(visit: Visit) -> Version:
    if (version := visit.version).problem:
        raise InputError(version.problem)
    return version


def _players(visit: Visit) -> int | None:
    return next((each for each in PLAYER_TABLES if str(each) == visit["players"]), None)


def _form(visit: Visit) -> dict[str, Any]:
    version, players = visit.version, _players(visit)
    return {
        "players": players,
        "groups": list(Form(version.rules, version.history.typed, players).groups()),
        "is_new_here": len(visit.bench.versions.listed) == 1,
    }


def _save(visit: Visit, rules: Rules, typed: dict[str, str], *notices: str) -> Reply:
    """The rulebook stays as it is: its first edit starts a version."""
    version, versions, found = sound_version(visit), visit.bench.versions, applied(rules, typed)
    settings, go, said = settings_of(found.rules), "", list(notices)
    if version.is_rulebook:
        if not (settings or found.typed):
            return Reply()
        names = (_("Version {number}").format(number=number(each)) for each in count(1))
        taken = [each.name for each in (*versions.listed, *versions.deleted)]
        version = versions.create(next(x for x in names if x not in taken), version, {})
        go = link("/rules", version, players=_players(visit))
        words = _("The rulebook stays as it is. Your changes are saved in “{name}”.")
        said.append(words.format(name=version.name))
    version.history.typed = found.typed
    field, earlier = next(iter(visit.was), ""), version.steps
    amends = visit.goes_on and not notices and field == version.typing_in != ""
    said.append(copied_sentence(versions.change(version, settings, amends=amends)))
    if all(version.steps[-1] is not each for each in earlier):
        version.typing_in = field
    visit.bench.prefer(last=version.id)
    return Reply(" ".join(filter(None, said)), go)


def _edit(visit: Visit) -> Reply:
    """Only the fields that were typed in are sent, so another tab's edits stay."""
    version, notices = visit.version, []
    typed = {str(parse_key(name)): text[:_LONGEST_TEXT] for name, text in visit.fields.items()}
    for name, text in typed.items():
        now = (saved_texts(version.rules, unit_of(name)) | version.history.typed)[name]
        if now not in (visit.was.get(name, now), text):
            notice = _("“{setting}” had just been set to {value} elsewhere. Undo brings that back.")
            notices.append(notice.format(setting=key_name(parse_key(name)), value=now))
    return _save(visit, version.rules, version.history.typed | typed, *notices)


def _typed_but(version: Version, unit: Key) -> dict[str, str]:
    return {name: text for name, text in version.history.typed.items() if unit_of(name) != unit}


def _reset(visit: Visit) -> Reply:
    version, unit = visit.version, parse_key(visit["unit"])
    with refusing_with_names():
        rules = without(version.rules, keys_of(unit))
    return _save(visit, rules, _typed_but(version, unit))


def _forget_typing(visit: Visit) -> Reply:
    version = visit.version
    return _save(visit, version.rules, _typed_but(version, parse_key(visit["unit"])))


def _remove_tier(visit: Visit) -> Reply:
    version, key = visit.version, parse_key(visit["field"])
    emptied = {str(each._replace(item=key.item)): "" for each in keys_of(unit_of(str(key)))}
    return _save(visit, version.rules, version.history.typed | emptied)


def _rule_name(rules: Rules, table: str, title: str) -> str:
    stem = re.sub("^[^a-z]+", "", plain_name(title).replace("-", "_"))[: MAX_RULE_NAME - 3]
    for place in count(1):
        name = (stem or "rule") + f"_{place}" * (place > 1)
        try:
            check_rule_name(table, name)
        except InputError:
            continue
        if not has_rule(rules, f"{table}.{name}"):
            break
    return name


def _add_rule(visit: Visit) -> Reply:
    version, table, title = visit.version, visit["table"], visit["title"].strip()
    if table not in _STARTS or not title:
        raise InputError(_("Give the new rule a title first."))
    rule = Key(f"{table}.{_rule_name(version.rules, table, title)}", _players(visit))
    start = {f"{rule}.{key}": value for key, value in (_STARTS[table] | {"title": title}).items()}
    with refusing_with_names():
        reply = _save(visit, version.rules.replace(start), version.history.typed)
    address = reply.go or link("/rules", version, players=_players(visit))
    return reply._replace(go=f"{address}#rule-{rule}")


def _remove_rule(visit: Visit) -> Reply:
    version, rule = visit.version, str(parse_key(visit["rule"]).rule)
    typed = {x: text for x, text in version.history.typed.items() if parse_key(x).rule != rule}
    reply = _save(visit, version.rules.replace({rule: OFF}), typed, _("The rule is taken out."))
    return reply._replace(undo=link("/rules/undo", version, step=len(version.steps)))


def _reset_all(visit: Visit) -> Reply:
    reply = _save(visit, Rules(), {}, _("Every setting is the rulebook's."))
    return reply._replace(undo=link("/rules/undo", visit.version, step=len(visit.version.steps)))


def _step(visit: Visit, back: int) -> Reply:
    """From the step that the page showed, or it would take back another tab's edit, unseen."""
    version = sound_version(visit)
    if version.is_rulebook or visit["step"] != str(len(version.steps)):
        raise InputError(_("These rules have just been changed elsewhere. Look at them first."))
    return Reply(copied_sentence(visit.bench.versions.step(version, back)))


ROUTES = [
    page("/rules", _form),
    action("/rules/edit", _edit),
    action("/rules/reset", _reset),
    action("/rules/reset-all", _reset_all),
    action("/rules/forget", _forget_typing),
    action("/rules/remove-tier", _remove_tier),
    action("/rules/add", _add_rule),
    action("/rules/remove", _remove_rule),
    action("/rules/undo", lambda visit: _step(visit, 1)),
    action("/rules/redo", lambda visit: _step(visit, -1)),
]
