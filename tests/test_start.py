"""start.py installs when it has to, and only then. A stand-in takes the place of pip."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of start.py in a project of its own, which notes what it installs and runs."""
    (tmp_path / "pyproject.toml").write_text("[project]")
    spec = importlib.util.spec_from_file_location("start", shutil.copy(START, tmp_path))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    pip = tmp_path / "stand_in.py"
    pip.write_text(
        "import pathlib, sys\n"
        "print(sys.argv[-1], file=open('installs', 'a'))\n"
        f"pathlib.Path({str(module.GIRAMAZZO)!r}).touch()\n"
        "sys.exit(pathlib.Path('offline').exists())\n"
    )
    module.real_find_pip, module.find_pip = module.find_pip, lambda: [sys.executable, pip]
    module.ran = []
    module.hand_over = lambda *command: module.ran.append(command)
    module.installs = lambda: (tmp_path / "installs").read_text().split()
    monkeypatch.chdir(tmp_path)
    return module


def test_it_installs_once_and_again_when_the_project_changes(start, capfd):
    start.main(["report", "--games", "5"])
    start.main(["rules"])
    assert start.ran == [(start.GIRAMAZZO, "report", "--games", "5"), (start.GIRAMAZZO, "rules")]
    assert start.installs() == ["."]
    Path("pyproject.toml").write_text("[project]\n# changed")
    start.main(["rules"])
    assert start.installs() == [".", "."]
    out, err = capfd.readouterr()
    assert (out, err.count("Installing")) == ("", 2)


def test_the_tests_bring_their_extra_which_serves_other_commands_too(start, capfd):
    for arguments in (["rules"], ["test", "-x"], ["rules"]):
        start.main(arguments)
    assert start.installs() == [".", ".[test]"]
    assert (start.PYTHON, "-m", "pytest", "-n", "2", "-x") in start.ran


def test_a_failed_install_is_done_again(start, capfd):
    Path("offline").touch()
    assert start.main(["rules"]) == 1
    assert "The install failed" in capfd.readouterr().err
    assert start.ran == []
    Path("offline").unlink()
    start.main(["rules"])
    assert start.installs() == [".", "."]


def test_an_environment_that_is_already_there_is_kept(start, capfd):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", start.VENV], check=True)
    (start.VENV / "mine").write_text("kept")
    start.main(["rules"])
    assert (start.VENV / "mine").read_text() == "kept"
    assert start.ran == [(start.GIRAMAZZO, "rules")]


def test_without_ensurepip_it_borrows_a_pip_or_says_how_to_get_one(start):
    start.succeeds = lambda *command: "--python" in command
    assert start.real_find_pip() == [sys.executable, "-m", "pip", "--python", start.PYTHON]
    start.succeeds = lambda *command: False
    with pytest.raises(start.SetupError, match=r"apt install python3\.\d+-venv"):
        start.real_find_pip()


def test_an_old_python_is_told_so():
    old = f"import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path({str(START)!r})"
    done = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs Python 3.11 or later" in done.stderr
