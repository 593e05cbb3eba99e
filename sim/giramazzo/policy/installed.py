"""The policies that installed packages offer by name. The built-in ones are found this way too."""

import sys
import sysconfig
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any


@cache
def installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="giramazzo.policies")}


def is_installed(function: Any) -> bool:
    packages = {point.module.partition(".")[0] for point in installed().values()}
    packages.add("giramazzo")
    return str(function.__module__).partition(".")[0] in packages


@cache
def _is_library(file: str, depth: int) -> bool:
    path = Path(file).resolve()
    in_python = path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())
    # Wherever pip installs packages, it leaves a record of each beside them.
    root = path.parents[: depth + 1 + (path.name == "__init__.py")][-1]
    is_packaged = any(part in ("site-packages", "dist-packages") for part in path.parts)
    return in_python or is_packaged or any(root.glob("*.dist-info"))


def is_users(module: str | None) -> bool:
    """Whether a module is the user's own: a policy file, one beside it, or a notebook."""
    if module == "__main__":
        return True
    if str(module).partition(".")[0] in ("giramazzo", "giramazzo_policies"):
        return False
    file = getattr(sys.modules.get(str(module)), "__file__", None)
    is_source = isinstance(file, str) and file.endswith(".py")
    return is_source and not _is_library(file, str(module).count("."))
