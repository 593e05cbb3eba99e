"""The heavy libraries are extras. A missing one gets the command that installs it."""

import importlib
import re
import shutil
import sys
from importlib.util import find_spec
from types import ModuleType

from giramazzo.errors import InputError
from giramazzo.invocation import as_command
from giramazzo.translation import _


class MissingExtra(InputError, ImportError):
    """One message on the command line, and what Python code expects of a failed import."""


def _packages(extra: str) -> list[str]:
    """The names that pyproject.toml lists under the extra."""
    from importlib import metadata

    try:
        listed = metadata.requires("giramazzo") or []
    except metadata.PackageNotFoundError:
        return []
    marker = re.compile(rf"""extra == ["']{re.escape(extra)}["']""")
    return [re.split(r"[^\w.\[\],-]", line)[0] for line in listed if marker.search(line)]


def _installer() -> list[str]:
    """For the running Python, whose environment may have no pip of its own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    if shutil.which("uv"):
        return ["uv", "pip", "install", "--python", sys.executable]
    return ["python3", "-m", "pip", "--python", sys.executable, "install"]


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with one of giramazzo's extras."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        # The packages themselves are named, since pip could not find giramazzo by its name.
        packages = _packages(extra) or [module.partition(".")[0]]
        raise MissingExtra(
            _(
                "This needs {module}, from giramazzo's extra {extra}, which is not installed. "
                "Install it with:\n  {command}"
            ).format(
                module=error.name or module,
                extra=repr(extra),
                command=as_command([*_installer(), "--only-binary=:all:", *packages]),
            )
        ) from None
