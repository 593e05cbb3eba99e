"""start.py installs when it has to, and only then. A stand-in takes the place of pip."""

import ast
import importlib.util
import os
import shlex
import shutil
import socket
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from processes import PATIENCE, posix_only

PROJECT = Path(__file__).parents[1]
START = PROJECT / "start.py"
PIP = """
import pathlib, sys
print(*sys.argv[1:], file=open("installs", "a"))
if pathlib.Path("failure").exists():
    sys.exit(pathlib.Path("failure").read_text())
pathlib.Path(sys.argv[1]).touch()
"""


def copy_into(project):
    shutil.copy(PROJECT / "pyproject.toml", project)
    spec = importlib.util.spec_from_file_location("start", shutil.copy(START, project))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of start.py in a project of its own, which notes what it installs and runs."""
    module = copy_into(tmp_path)
    module.SOURCES = (PROJECT / "sim", PROJECT / "policies")
    module.real_find_pip = module.find_pip
    module.find_pip = lambda venv: [sys.executable, "-c", PIP, venv.giramazzo]
    module.ran = []
    module.hand_over = lambda *command: module.ran.append(command)
    module.pip_lines = lambda: Path("installs").read_text().splitlines()
    module.installs = lambda: [line.split()[-1] for line in module.pip_lines()]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(sys, "argv", ["start.py"])
    monkeypatch.setattr(sys, "orig_argv", ["python3", "start.py"])
    return module


def test_it_installs_once_and_again_when_the_project_changes(start, capfd):
    start.main(["report", "--games", "5"])
    start.main(["rules"])
    giramazzo = start.Venv().giramazzo
    assert start.ran == [(giramazzo, "report", "--games", "5"), (giramazzo, "rules")]
    assert start.installs() == ["."]
    Path("pyproject.toml").write_text("[project]\n# changed")
    start.main(["rules"])
    assert start.installs() == [".", "."]
    assert all("--only-binary=:all:" in line for line in start.pip_lines())
    out, err = capfd.readouterr()
    assert (out, err.count("Installing")) == ("", 2)


def test_each_tool_brings_its_extra_once_which_serves_other_commands_too(start, tmp_path):
    for words in 2 * ["rules", "test -x", "--lang it notebooks --no-browser", "dask worker"]:
        start.main(words.split())
    start.main(["python", "mine.py", "--lang", "fr"])
    assert start.installs() == [".", ".[test]", ".[lab]", ".[cluster]"]
    assert [words for program, *words in start.ran[-4:] if program == start.Venv().python] == [
        ["-m", "pytest", "-n", "2", "-x"],
        ["-m", "jupyterlab", f"--notebook-dir={tmp_path / 'notebooks'}", "--no-browser"],
        ["-m", "dask", "worker"],
        ["mine.py", "--lang", "fr"],
    ]
    assert os.environ["GIRAMAZZO_LANG"] == "it"


def test_the_lowest_versions_are_pyprojects_in_an_environment_of_their_own(start):
    start.main(["test", "--lowest", "-x"])
    assert start.ran == [(start.Venv(lowest=True).python, "-m", "pytest", "-n", "2", "-x")]
    assert not start.Venv().folder.exists()
    (file,) = start.Venv(lowest=True).folder.glob("*lowest.txt")
    assert f"--constraint {file}" in start.pip_lines()[0]
    pins = dict(line.split("==") for line in file.read_text().splitlines())
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    del extras["dev"]
    for listed in (project["dependencies"], *extras.values()):
        for each in map(Requirement, listed):
            assert each.name == "giramazzo" or f">={pins[each.name]}" in str(each.specifier)


NO_WHEEL = "ERROR: No matching distribution found for numba<0.70,>=0.62"


@pytest.mark.parametrize(
    ("pip_said", "english", "italian"),
    [
        (NO_WHEEL, "Install Python 3.13", "Installa Python 3.13"),
        (f"WARNING: Retrying after connection broken\n{NO_WHEEL}", "internet", "altra rete"),
        ("OSError: [Errno 28] No space left on device", "disk is full", "disco è pieno"),
        ("OSError: [WinError 112] Spazio su disco insufficiente", "disk is full", "disco è pieno"),
        ("HINT: does not have Windows Long Path support enabled", "too long", "troppo lungo"),
        ("Something else", "delete the folder", "elimina la cartella"),
    ],
)
def test_a_failed_install_says_what_to_do_and_is_done_again(
    start, capfd, pip_said, english, italian
):
    Path("failure").write_text(pip_said)
    for lang, advice in (("en", english), ("it", italian)):
        os.environ["GIRAMAZZO_LANG"] = lang
        assert start.main(["rules"]) == 1
        said = capfd.readouterr().err
        assert pip_said in said
        assert advice in said.splitlines()[-1]
        assert ("The install failed" in said) == (lang == "en")
    assert start.ran == []
    Path("failure").unlink()
    start.main(["rules"])
    assert start.installs() == [".", ".", "."]


def test_pip_itself_without_a_network_is_understood(start):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in [name for name in os.environ if name.upper().startswith("PIP_")]:
            del os.environ[name]
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        pip = {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "PIP_RETRIES": "1"}
        done = subprocess.run(
            [sys.executable, "start.py"],
            env=os.environ | pip | {"no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
        )
    assert (done.returncode, done.stdout) == (1, "")
    assert "Check the internet connection" in done.stderr


def test_an_extra_that_fails_to_install_leaves_the_commands_working(start):
    start.main(["rules"])
    Path("failure").write_text(NO_WHEEL)
    assert start.main(["notebooks"]) == 1
    start.main(["rules"])
    assert start.ran == 2 * [(start.Venv().giramazzo, "rules")]


def test_an_environment_that_is_already_there_is_kept(start):
    venv = start.Venv()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv.folder], check=True)
    (venv.folder / "mine").write_text("kept")
    start.main(["rules"])
    assert (venv.folder / "mine").read_text() == "kept"
    assert start.ran == [(venv.giramazzo, "rules")]


def test_without_ensurepip_it_borrows_a_pip_or_says_how_to_get_one(start):
    venv = start.Venv()
    start.succeeds = lambda *command: "--python" in command
    assert start.real_find_pip(venv) == [sys.executable, "-m", "pip", "--python", venv.python]
    start.succeeds = lambda *command: False
    with pytest.raises(start.SetupError, match=r"apt install python3\.\d+-venv"):
        start.real_find_pip(venv)


@pytest.mark.parametrize(
    ("default", "words", "said"),
    [
        ("", [], "needs Python 3.11 or later"),
        ("", ["report", "--lang", "it"], "richiede Python 3.11"),
        ("", ["--lang=it"], "richiede Python 3.11"),
        ("IT", [], "richiede Python 3.11"),
        ("it", ["--lang", "en"], "needs Python 3.11 or later"),
    ],
)
def test_an_old_python_is_told_so_in_the_language_asked_for(default, words, said):
    ast.parse(START.read_text(encoding="utf-8"), feature_version=(3, 6))
    old = f"import runpy, sys; sys.version_info = (3, 9, 0); runpy.run_path({str(START)!r})"
    done = subprocess.run(
        [sys.executable, "-c", old, *words],
        env=os.environ | {"GIRAMAZZO_LANG": default},
        capture_output=True,
    )
    assert done.returncode == 2
    assert said.encode() in done.stderr


def test_every_message_has_its_italian():
    def calls(*names):
        return [each for each in nodes if getattr(getattr(each, "func", 0), "id", 0) in names]

    def fields(text):
        parts = ast.walk(text)
        return {ast.unparse(each) for each in parts if isinstance(each, ast.FormattedValue)}

    nodes = list(ast.walk(ast.parse(START.read_text(encoding="utf-8"))))
    (remedy,) = (each for each in nodes if getattr(each, "name", None) == "remedy")
    messages = [call.args[0] for call in calls("say", "SetupError")]
    messages += [each.value for each in ast.walk(remedy) if isinstance(each, ast.Return)]
    assert len(messages) > 10
    for text in map(ast.unparse, messages):
        assert text.startswith(("either(", "remedy(")) or text == "str(error)"
    for english, italian in (call.args for call in calls("either")):
        assert ast.unparse(italian) not in ("''", ast.unparse(english))
        assert fields(english) == fields(italian)


@pytest.fixture(scope="module")
def without_pth(tmp_path_factory):
    """A project installed with these libraries, but with no .pth file to lead to its source."""
    project = tmp_path_factory.mktemp("start") / "l'oro mio"
    project.mkdir()
    module = copy_into(project)
    for source in module.SOURCES:
        source.symlink_to(PROJECT / source.name)
    venv = module.Venv()
    module.make_environment(venv)
    # Python does not read the .pth files of a folder that is added in this way.
    (packages,) = venv.folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    script = f'#!/bin/sh\nexec {shlex.quote(str(venv.python))} -m giramazzo "$@"\n'
    venv.giramazzo.write_text(script)
    venv.giramazzo.chmod(0o755)
    venv.record.write_text(f"{module.fingerprint(venv)} test")
    return project


def typed(line, folder):
    """In a shell whose `python3` is the Python of these tests."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    environment.pop("PYTHONPATH", None)
    streams = {"capture_output": True, "text": True, "timeout": PATIENCE}
    return subprocess.run(line, shell=True, cwd=folder, env=environment, **streams)


CHILDREN = """
import subprocess, sys
FIND = "from giramazzo.policy.installed import installed; installed()['greedy'].load()"

def test_a_subprocess():
    subprocess.run([sys.executable, "-c", FIND], check=True)

def test_a_dask_worker():
    from distributed import Client
    with Client(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        client.submit(exec, FIND, {}).result()

def test_a_notebook_kernel():
    from jupyter_client.manager import run_kernel
    with run_kernel() as kernel:
        assert kernel.execute_interactive(FIND, timeout=100)["content"]["status"] == "ok"
"""


@posix_only
def test_nothing_depends_on_the_pth_file(without_pth):
    assert "No module named" in typed(".venv/bin/giramazzo rules", without_pth).stderr
    assert typed("python3 start.py rules", without_pth).returncode == 0
    (without_pth / "children.py").write_text(CHILDREN)
    done = typed("python3 start.py test -n 0 children.py", without_pth)
    assert "3 passed" in done.stdout, done


@posix_only
@pytest.mark.parametrize(
    ("folder", "line", "printed"),
    [
        (".", "python3 start.py", "python3 start.py"),
        ("..", "python l*/start.py", 'python "l\'oro mio/start.py"'),
        # As a launcher starts it.
        (".", '"$(command -v python3)" start.py', "python3 start.py"),
    ],
)
def test_a_printed_command_begins_as_it_was_typed_and_works(without_pth, folder, line, printed):
    advice = typed(f"{line} run --oops", without_pth / folder).stderr.partition("See: ")[2]
    assert advice.strip() == f"{printed} run --help"
    assert f"Usage: {printed} run" in typed(advice, without_pth / folder).stdout
