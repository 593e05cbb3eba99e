"""The policies that installed packages offer by name. The built-in ones are found this way too."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any


@cache
def installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="giramazzo.policies")}


def is_installed(function: Any) -> bool:
    packages = {point.module.partition(".")[0] for point in installed().values()}
    packages.add("giramazzo")
    return str(function.__module__).partition(".")[0] in packages
