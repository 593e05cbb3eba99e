"""The versions: one's name, note and history, and all of them in a list."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.settings.rules import fingerprint
from giramazzo.translation import _, number
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.form.differences import Difference, differences
from giramazzo.workbench_app.real_games import is_named_in_a_log
from giramazzo.workbench_app.routes import Reply, Visit, action, link, page
from giramazzo.workbench_app.sidebar import Column, columns_of, figure_labels, question_of
from giramazzo.workbench_app.versions import OwnSettings, Step, Version, rules_of
from giramazzo.workbench_app.views.rules import copied_sentence, sound_version

_LONGEST_NOTE, _STEPS_SHOWN = 5000, 30


class HistoryRow(NamedTuple):
    place: int
    step: Step
    why: str
    differences: Sequence[Difference]
    # Only for the step that is unfolded.
    effect: Sequence[Column]


def _between(before: OwnSettings, after: OwnSettings) -> list[Difference]:
    return list(differences(rules_of(before), rules_of(after)))


def _effect(bench: Bench, place: str, before: OwnSettings, after: OwnSettings) -> list[Column]:
    question = question_of(bench, after, before)
    bench.figures.subscribe(place, question, firmly=False)
    return columns_of(bench, question)


def _history(visit: Visit) -> Iterator[HistoryRow]:
    version, steps = visit.version, visit.version.steps
    reasons = {
        "start": _("Started"),
        "edit": _("Edited"),
        "outside": _("Edited outside the workbench"),
        "restore": _("Brought back"),
        "cure": _("Made from a cure"),
        "file": _("Read from a file"),
    }
    befores = [version.history.origin, *(each.settings for each in steps)]
    for place in range(len(steps))[::-1][: None if visit["all"] else _STEPS_SHOWN]:
        pair, is_open = (befores[place], steps[place].settings), visit["step"] == str(place + 1)
        effect = _effect(visit.bench, f"{version.id}/{place}", *pair) if is_open else []
        yield HistoryRow(
            place + 1, steps[place], reasons[steps[place].why], _between(*pair), effect
        )


def _page(visit: Visit) -> dict[str, Any]:
    bench, version, versions = visit.bench, visit.version, visit.bench.versions
    parent = versions.find(version.history.parent) or versions.rulebook
    other = versions.find(visit["other"])
    base = other.settings if other else version.history.origin
    changed = _between(base, version.settings)
    effect = _effect(bench, f"{version.id}/all", base, version.settings) if changed else []
    return {
        "parent": parent,
        "other": other,
        "changed": changed,
        "effect": effect,
        "labels": figure_labels(),
        "history": [] if version.is_rulebook else list(_history(visit)),
        "fingerprint": fingerprint(version.rules),
        "counts": {x.id: len(_between({}, x.settings)) for x in versions.listed},
        "deleted": versions.deleted,
        "folder": bench.folder.path,
    }


def _own(visit: Visit) -> Version:
    if (version := visit.version).is_rulebook:
        raise InputError(_("The rulebook stays as it is. Duplicate it to make your own version."))
    return version


def _describe(visit: Visit) -> Reply:
    version, versions, said = _own(visit), visit.bench.versions, []
    if "note" in visit.fields:
        if len(visit["note"]) > _LONGEST_NOTE:
            message = _("A note can have up to {most} characters.")
            raise InputError(message.format(most=number(_LONGEST_NOTE)))
        notes = [visit["note"]]
        if version.history.note not in (visit.was.get("note", version.history.note), *notes, ""):
            notes.insert(0, version.history.note)
            said.append(_("The note had just been changed elsewhere, so both texts are kept."))
        version.history.note = "\n\n".join(notes)
        versions.save(version)
    if "name" in visit.fields:
        if not visit["name"].strip():
            raise InputError(_("A version needs a name."))
        is_free = not is_named_in_a_log(visit.bench.folder, version)
        copy = versions.rename(sound_version(visit), visit["name"], with_file=is_free)
        said.append(copied_sentence(copy))
    return Reply(" ".join(said).strip())


def started(visit: Visit, version: Version, said: str = "", path: str = "/rules") -> Reply:
    visit.bench.prefer(last=version.id)
    usual = _("You are now editing “{name}”.").format(name=version.name)
    return Reply(said or usual, link(path, version))


def _duplicate(visit: Visit) -> Reply:
    source = sound_version(visit)
    name = _("Copy of {name}").format(name=source.name)
    copy = visit.bench.versions.create(name, source, source.settings)
    return started(visit, copy, path="/versions")


def _pin(visit: Visit) -> None:
    visit.bench.prefer(pinned=visit.bench.versions.get(visit["pinned"]).id)


def _restore(visit: Visit) -> Reply:
    """As a further step, so that it can be undone like any other."""
    version = _own(visit)
    steps = {str(place): each for place, each in enumerate(version.steps, start=1)}
    if visit["step"] not in steps:
        raise InputError(_("These rules have just been changed elsewhere. Look at them first."))
    version.history.typed = {}
    copy = visit.bench.versions.change(version, steps[visit["step"]].settings, "restore")
    said = _("The rules are back as they were then.")
    return Reply(f"{said} {copied_sentence(copy)}".strip())


def _delete(visit: Visit) -> Reply:
    version, versions = _own(visit), visit.bench.versions
    versions.delete(version)
    said = _("“{name}” is deleted.").format(name=version.name)
    return Reply(said, link("/versions", versions.listed[-1]), link("/versions/undelete", version))


def _undelete(visit: Visit) -> Reply:
    version = visit.bench.versions.find(visit["v"]) or visit.version
    if not version.is_there:
        visit.bench.versions.undelete(version)
    return Reply(_("“{name}” is back.").format(name=version.name), link("/versions", version))


ROUTES = [
    page("/versions", _page),
    action("/versions/describe", _describe),
    action("/versions/duplicate", _duplicate),
    action("/versions/pin", _pin),
    action("/versions/restore", _restore),
    action("/versions/delete", _delete),
    action("/versions/undelete", _undelete),
]
