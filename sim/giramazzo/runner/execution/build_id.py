"""Which giramazzo this is. It imports nothing heavy, so that a worker can say so at once."""

import hashlib
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from giramazzo import version

OURS = ("giramazzo", "giramazzo_policies")


@cache
def _sources() -> str:
    found = hashlib.sha256()
    for package in filter(None, map(find_spec, OURS)):
        for path in sorted(Path(str(package.origin)).parent.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".json"):
                found.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:8]


def build_id() -> str:
    """Two copies with one version number may still differ, so the sources count too."""
    python = ".".join(map(str, sys.version_info[:2]))
    return f"giramazzo {version.__version__} (build {_sources()}), Python {python}"
