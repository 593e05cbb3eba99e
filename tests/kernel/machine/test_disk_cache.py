"""The disk cache of compiled code: stale, damaged, shared, or nowhere to be written."""

import json
import os
import runpy
import shutil
import sys
from functools import partial
from pathlib import Path

import numba
import pytest

import giramazzo as gm
import giramazzo_policies
from giramazzo.kernel.machine import disk_cache
from giramazzo.kernel.machine.compiling import compiled, source_digest
from processes import PATIENCE, figures, started

MARK = 0x1122334455667788


class Small:
    """A function that compiles in a moment. What it adds is not in its file, as with a helper."""

    def __init__(self, folder):
        self.file, self.cache = folder / "small.py", folder / "la mia càche"
        self.file.write_text("def add(n):\n    return n + MORE\n")

    def answer(self, more=MARK, version="1", variant=""):
        """Its answer for 0, and whether the code came from the disk."""
        function = runpy.run_path(str(self.file), {"MORE": more}, "__main__")["add"]
        function.__globals__["MORE"] = more
        add = compiled(function, "int64(int64)", version=version, variant=variant, _nrt=False)
        return add(0), bool(add.stats.cache_hits)

    def files(self):
        return sorted(path for path in self.cache.rglob("*") if path.is_file())


@pytest.fixture
def small(tmp_path, monkeypatch):
    made = Small(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(made.cache))
    numba.config.reload_config()
    yield made
    monkeypatch.undo()
    numba.config.reload_config()


def test_an_upgrade_compiles_again_and_removes_the_old_files(small, monkeypatch):
    assert [small.answer(1), small.answer(2, variant="b")] == [(1, False), (2, False)]
    assert [small.answer(1), small.answer(2, variant="b")] == [(1, True), (2, True)]
    assert (small.answer(3, version="2"), len(small.files())) == ((3, False), 1)
    for more, upgraded in enumerate((disk_cache, disk_cache.numba, disk_cache.llvmlite), start=4):
        monkeypatch.setattr(upgraded, "__version__", "99")
        assert (small.answer(more, version="2"), len(small.files())) == ((more, False), 1)


DAMAGE = {
    "empty": lambda code: b"",
    "cut short": lambda code: code[: len(code) // 2],
    "garbage": lambda code: code[::-1],
    # It would still load, and give a wrong answer.
    "in the machine code": lambda code: code.replace(MARK.to_bytes(8, "little"), bytes(8)),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_mended(small, how):
    small.answer()
    (file,) = small.files()
    damaged = DAMAGE[how](file.read_bytes())
    if damaged == file.read_bytes():
        pytest.skip("this processor does not keep the number in one piece")
    file.write_bytes(damaged)
    assert [small.answer(), small.answer()] == [(MARK, False), (MARK, True)]


def test_a_file_that_can_be_neither_read_nor_replaced(small):
    small.answer()
    (file,) = small.files()
    file.unlink()
    file.mkdir()
    assert (small.answer(), small.files()) == ((MARK, False), [])


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is moved as on Linux")
def test_no_folder_is_writable(small, tmp_path, monkeypatch):
    for path in (small.cache, tmp_path / "__pycache__"):
        path.touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(small.cache))
    assert [small.answer(), small.answer()] == [(MARK, False)] * 2
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    assert [small.answer(), small.answer()] == [(MARK, False), (MARK, True)]


AT_ONCE = """
import pathlib, sys, time
from giramazzo.kernel.machine.compiling import compiled
def double(n):
    return 2 * n
pathlib.Path(sys.argv[1] + ".ready").touch()
while len(list(pathlib.Path().glob("*.ready"))) < 2:
    time.sleep(0.001)
found = compiled(double, "int64(int64)", version="1", _nrt=False)
print(found(21), len(found.stats.cache_hits))
"""


def test_two_first_runs_at_once(small, tmp_path):
    (tmp_path / "racing.py").write_text(AT_ONCE)
    racer = partial(started, module="racing", cwd=tmp_path)
    with racer("a") as one, racer("b") as other:
        said = [each.communicate(timeout=PATIENCE) for each in (one, other)]
    assert [(out[:3], err) for out, err in said] == [("42 ", "")] * 2
    assert len(small.files()) == 1
    with racer("a") as later:
        assert later.communicate(timeout=PATIENCE) == ("42 1\n", "")


def test_the_simulator_compiles_once_in_an_install_with_spaces_and_accents(tmp_path):
    home = tmp_path / "Programmi di Niccolò"
    for package in (gm, giramazzo_policies):
        source = Path(package.__file__).parent
        shutil.copytree(source, home / source.name, ignore=shutil.ignore_patterns("__pycache__"))
    environment = os.environ | {"PYTHONPATH": str(home), "NUMBA_CACHE_DIR": ""}
    expected = figures(gm.run(policies="greedy", games=500))
    for first in (True, False):
        with started("run", "--policies=greedy", "--games=500", "--json", env=environment) as run:
            out, err = run.communicate(timeout=PATIENCE)
        assert out and (json.loads(out) | {"timing": None}) == expected, err
        assert ("Compiling" in err) == first
    assert len(list(home.rglob("play.*.code"))) == 1


def test_the_version_follows_a_change_in_any_file(tmp_path):
    (tmp_path / "inner").mkdir()
    versions = set()
    for text in ("LAPS = 1", "LAPS = 2"):
        (tmp_path / "inner" / "helper.py").write_text(text)
        versions.add(source_digest.__wrapped__(tmp_path))
    assert len(versions) == 2
