"""Rules files and spreadsheets, in and out."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from starlette.responses import Response

from giramazzo.atomic_write import TEMPORARY_PREFIX
from giramazzo.errors import InputError
from giramazzo.settings import Rules, read_versions
from giramazzo.settings.sheets.xlsx_reader import MAX_WORKBOOK_BYTES
from giramazzo.translation import _, ngettext, number
from giramazzo.workbench_app.folder import OWN
from giramazzo.workbench_app.routes import Reply, Visit, action, resource
from giramazzo.workbench_app.versions import settings_of
from giramazzo.workbench_app.views.rules import sound_version
from giramazzo.workbench_app.views.versions import started

_KINDS = (".xlsx", ".csv", ".toml")
# Each column becomes a version, with a file and a chip of its own.
MOST_UPLOADED = 50


@contextmanager
def scratch_file(visit: Visit, name: str) -> Iterator[Path]:
    """Inside the folder, and named as the user's is, since messages and versions take that name."""
    plain = "".join(x for x in PureWindowsPath(name).name if x.isprintable() and x not in '<>:"|?*')
    with TemporaryDirectory(prefix=TEMPORARY_PREFIX, dir=visit.bench.folder.inside(OWN)) as place:
        try:
            yield Path(place, plain.strip(". ")[-60:] or "rules")
        except InputError as error:
            raise InputError(str(error).replace(f"{place}{os.sep}", "")) from None


def _download(visit: Visit) -> Response:
    version = sound_version(visit)
    suffix = next((each for each in _KINDS if each == f".{visit['kind']}"), _KINDS[0])
    stem = "".join(filter(str.isascii, Path(version.history.file).stem)).replace('"', "")
    with scratch_file(visit, (stem or "rules") + suffix) as file:
        version.rules.save(file)
        headers = {"content-disposition": f'attachment; filename="{file.name}"'}
        return Response(file.read_bytes(), headers=headers, media_type="application/octet-stream")


def _upload(visit: Visit) -> Reply:
    with scratch_file(visit, visit["name"]) as file:
        file.write_bytes(visit.upload)
        found = read_versions(file, Rules())
        if len(found) > MOST_UPLOADED:
            message = _(
                "{path}: This sheet holds {count} versions, and the workbench takes {most} at "
                "once. None was added. Split its columns of values among several files."
            )
            raise InputError(message.format(path=file.name, count=len(found), most=MOST_UPLOADED))
    with visit.bench.lock:
        versions = visit.bench.versions
        made = [
            versions.create(name, versions.rulebook, settings_of(rules), "file")
            for rules in found
            for name in [file.stem if rules.name == Rules().name else rules.name]
        ]
        said = ngettext(
            "The file is now the version “{name}”.", "The file gave {count} versions.", len(made)
        )
        return started(visit, made[-1], said.format(name=made[-1].name, count=number(len(made))))


ROUTES = [
    resource("/download", _download),
    action("/upload", _upload, upload=MAX_WORKBOOK_BYTES, is_slow=True),
]
