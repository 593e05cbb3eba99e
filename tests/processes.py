"""The command as a real process, to be interrupted."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
# Seconds. It only keeps a broken test from hanging: a first run has to compile, on a busy machine.
PATIENCE = 600
SHORT_LEARNING = Path(__file__).with_name("short_learning")


def path_with(folder):
    """A PYTHONPATH that begins with it."""
    return os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))


@contextmanager
def started(*words, module="giramazzo", python=sys.executable, **options):
    command = [python, "-m", module, *map(str, words)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **streams | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process=None, every=0.005):
    limit = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < limit
        time.sleep(every)
    return found


def snapshot(folder):
    """Every file's bytes, and when it was written."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): (path.read_bytes(), path.stat().st_mtime_ns)
        for path in files
    }


def figures(result):
    return result.to_dict() | {"timing": None}
