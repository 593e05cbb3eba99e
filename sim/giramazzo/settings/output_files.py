"""Writing a file that the user named. docs/commands.md states the rule on overwriting."""

import os
import re
import shutil
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from giramazzo.atomic_write import FileHeld, discard, temporary_in, write_atomically, write_new
from giramazzo.errors import InputError, RunError, tell
from giramazzo.settings.error_wording import cause_of
from giramazzo.translation import _

# What the name of an edited file's copy gains, and that of a result which could not take its place.
COPY, NEW = "copy", "new"
# Any other ending names no format, as in `rules.v2`, and so it may stand on any file.
_FORMATS = re.compile(
    r"\.(toml|json[l5]?|[ct]sv|txt|ya?ml|ini|xml|x?html?|mht(ml)?|css|js|md|markdown|rst|tex|rtf"
    r"|pdf|e?ps|epub|f?od[tspg]|ot[ts]|(doc|dot|xls|xlt|ppt|pps)[xmb]?|pages|numbers|key"
    r"|gsheet|gdoc|py[cw]?|ipynb|sh|bat|cmd|ps1|exe|app|parquet|feather|pkl|pickle|np[yz]|h5"
    r"|pth?|onnx|db|sql(ite3?)?|zip|t?gz|bz2|xz|tar|7z|rar|png|jpe?g|gif|svg|bmp|tiff?|webp|heic"
    r"|mp[34]|wav|mov)"
)
PLAIN_JSON = (".json", ".txt")


class FileKind(NamedTuple):
    """One kind of file that giramazzo writes. Each sentence has the field `path`."""

    suffixes: Container[str]
    wrong_suffix: str  # this one also has `suffix`
    foreign: str
    # Whether a file is of this kind at all. An InputError says that it is not.
    recognises: Callable[[Path], bool]
    # Whether such a file, given with its bytes, is just as some release wrote it.
    is_unedited: Callable[[Path, bytes], bool]


def text_bytes(text: str) -> bytes:
    return text.replace("\n", os.linesep).encode()


def numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name}-{number}" for number in count(1))


def as_near(typed: Path, neighbour: Path) -> Path:
    """A path beside the one that was typed, spelt like it unless a link leads elsewhere."""
    short = typed.parent / neighbour.name
    return short if os.path.realpath(short) == str(neighbour) else neighbour


def keep_beside(path: Path, tag: str, content: bytes) -> Path:
    """As `mine-copy.toml` or `mine-copy-2.toml`: a free name, or one that has these very bytes."""
    names = numbered(f"{path.stem}-{tag}")
    while True:
        kept = path.with_name(next(names) + path.suffix)
        if not os.path.lexists(kept):
            with suppress(FileExistsError):
                write_new(kept, content)
                with suppress(OSError):
                    shutil.copymode(path, kept)
                return kept
        elif _holds(kept, content):
            return kept


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        alike = path.is_file() and not path.is_symlink() and path.stat().st_size == len(content)
        return alike and path.read_bytes() == content
    return False


def say_copied(path: Path, copy: Path) -> None:
    message = _("{path} had been edited by hand, so a copy of it is kept in {copy}")
    tell(message.format(path=path, copy=copy))


def held_message(path: object) -> str:
    return _(
        "{path} could not be replaced: another program, such as Excel or a virus scanner, "
        "may have it open."
    ).format(path=path)


def kept_message(kept: object) -> str:
    return _("The new result is kept in {kept}").format(kept=kept)


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    """Gives the file itself, so that a link keeps pointing at it."""
    try:
        yield Path(os.path.realpath(path))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _unwritable(path, cause_of(error)) from None


def _unwritable(path: Path, cause: str) -> InputError:
    message = _("{path}: This file cannot be written ({cause}). Choose another name or folder.")
    return InputError(message.format(path=path, cause=cause))


def _is_foreign(path: Path, kind: FileKind) -> bool:
    if not path.is_file():
        return path.exists()
    path.open("rb").close()  # one that cannot be read is refused for that reason
    try:
        return path.stat().st_size > 0 and not kind.recognises(path)
    except InputError:
        return True


def check_output(path: Path, kind: FileKind) -> None:
    """Before long work. It leaves nothing behind."""
    with _writing(path) as target:
        if target.is_dir():
            raise _unwritable(path, _("it is a folder"))
        if _is_foreign(path, kind):
            raise InputError(kind.foreign.format(path=path))
        # `tempfile` would try name after name on Windows, in a folder that denies writing.
        probe = temporary_in(next(each for each in target.parents if each.exists()))
        probe.touch(exist_ok=False)
        discard(probe)


def names_a_format(path: Path) -> bool:
    return bool(_FORMATS.fullmatch(path.suffix.lower()))


def check_suffix(path: Path, kind: FileKind) -> None:
    if names_a_format(path) and path.suffix.lower() not in kind.suffixes:
        raise InputError(kind.wrong_suffix.format(path=path, suffix=path.suffix))


def write_output(path: Path, kind: FileKind, content: bytes) -> None:
    """Whole or not at all. A result that cannot take the path is kept beside it."""
    with _writing(path) as target:
        target.parent.mkdir(parents=True, exist_ok=True)
        if _is_foreign(path, kind):
            why = _("Another file was put at {path} during the work, and it is left as it is.")
            why = why.format(path=path)
        else:
            earlier = target.read_bytes() if target.exists() else b""
            if earlier not in (b"", content) and not kind.is_unedited(path, earlier):
                say_copied(path, as_near(path, keep_beside(target, COPY, earlier)))
            try:
                return write_atomically(target.parent, {target.name: content})
            except FileHeld:
                why = held_message(path)
        kept = as_near(path, keep_beside(target, NEW, content))
    raise RunError(f"{why} {kept_message(kept)}")
