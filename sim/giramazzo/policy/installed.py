"""The policies that installed packages offer by name. The built-in ones are found this way too."""

import site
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
def _is_library(file: str) -> bool:
    folders = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    return any(Path(file).resolve().is_relative_to(Path(each).resolve()) for each in folders)


def is_users(module: str | None) -> bool:
    """Whether a module is the user's own: a policy file, one beside it, or a notebook."""
    if module == "__main__":
        return True
    if str(module).partition(".")[0] in ("giramazzo", "giramazzo_policies"):
        return False
    file = getattr(sys.modules.get(str(module)), "__file__", None)
    return isinstance(file, str) and file.endswith(".py") and not _is_library(file)
