"""Run giramazzo straight from this folder, with nothing installed but Python.

    python3 start.py report           any giramazzo command (on Windows: py start.py report)
    python3 start.py notebooks        the notebooks, in JupyterLab
    python3 start.py python           a Python that finds giramazzo
    python3 start.py dask             a cluster's scheduler or worker
    python3 start.py test             the tests
    python3 start.py test --lowest    the same, on the lowest versions that pyproject.toml allows

Further arguments go to the program that is started. The first run installs what is needed into
.venv (or .venv-lowest), beside this file, and nowhere else.
"""

import os
import sys


def without_lang(arguments: "list[str]") -> "tuple[str, list[str]]":
    """The language that is asked for, and the other arguments."""
    lang, others, words = os.environ.get("GIRAMAZZO_LANG", ""), [], iter(arguments)
    for word in words:
        if word == "--lang" or word.startswith("--lang="):
            lang = word.partition("=")[2] or next(words, lang)
        else:
            others.append(word)
    return lang.strip().lower(), others


def either(english: str, italian: str) -> str:
    """Every message is given in both, since the catalogue needs libraries yet to be installed."""
    return italian if without_lang(sys.argv[1:])[0] == "it" else english


def say(message: str) -> None:
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


DOWNLOADS = "https://www.python.org/downloads/"
# This file keeps to syntax that Python 3.6 can parse, so that it gets as far as this message.
if sys.version_info < (3, 11):  # noqa: UP036
    say(
        either(
            f"Giramazzo needs Python 3.11 or later, and this is Python {sys.version.split()[0]}. "
            f"Install a newer one from {DOWNLOADS} and run this again.",
            f"Giramazzo richiede Python 3.11 o successivo, e questo è il {sys.version.split()[0]}. "
            f"Installane uno più recente da {DOWNLOADS} e ripeti il comando.",
        )
    )
    sys.exit(2)

import hashlib
import re
import runpy
import signal
import subprocess
import time
import tomllib
from pathlib import Path
from typing import IO, NoReturn

PROJECT = Path(__file__).resolve().parent
SOURCES = (PROJECT / "sim", PROJECT / "policies")
# The commands that are not giramazzo's own: the extra that each needs, and what Python is given.
TOOLS = {
    "notebooks": ("lab", ["-m", "jupyterlab", f"--notebook-dir={PROJECT / 'notebooks'}"]),
    "python": ("", []),
    "dask": ("cluster", ["-m", "dask"]),
    "test": ("test", ["-m", "pytest", "-n", "2"]),
}


class SetupError(Exception):
    """The environment could not be made. The message says what to do."""


class Venv:
    """Where things are in a virtual environment."""

    def __init__(self, *, lowest: bool = False) -> None:
        self.lowest = lowest
        self.folder = PROJECT / (".venv-lowest" if lowest else ".venv")
        programs, suffix = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
        self.python = self.folder / programs / f"python{suffix}"
        self.giramazzo = self.folder / programs / f"giramazzo{suffix}"
        # Written only after an install has finished, so one that was cut off is done again.
        self.record = self.folder / "giramazzo-installed.txt"


def succeeds(*command: str | Path) -> bool:
    try:
        return (
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
        )
    except OSError:
        return False


def fingerprint(venv: Venv) -> str:
    """What an install depends on. The folder counts, since the install points into it."""
    digest = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes())
    digest.update(os.fsencode(PROJECT))
    # A system upgrade can put another version of Python behind the same link.
    digest.update(os.fsencode(venv.python.resolve()))
    return digest.hexdigest()


def installed(venv: Venv) -> list[str]:
    """The extras that are there, with "" for giramazzo itself. Nothing if it is out of date."""
    if not (venv.record.is_file() and venv.python.exists() and venv.giramazzo.exists()):
        return []
    digest, *extras = venv.record.read_text(encoding="ascii", errors="replace").split(" ")
    return ["", *extras] if digest == fingerprint(venv) else []


def wait_for_lock(file: IO[bytes]) -> None:
    """Let one install run at a time. The system frees the lock however its holder ends."""
    waiting = False
    while True:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            if not waiting:
                say(
                    either(
                        "Waiting for another start.py to finish installing...",
                        "Aspetto che un altro start.py finisca di installare...",
                    )
                )
            waiting = True
            time.sleep(0.5)
            continue
        except OSError:
            pass  # some network drives have no locks, and that should not stop an install
        return


def make_environment(venv: Venv) -> None:
    """Keep one that works, whoever made it. One that does not is mended, never deleted."""
    works = "import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    if succeeds(venv.python, "-c", works):
        return
    for link in venv.python.parent.glob("python*"):
        if link.is_symlink():  # venv would leave a link to a Python that is gone or too old
            link.unlink()
    succeeds(sys.executable, "-m", "venv", "--without-pip", venv.folder)
    if not succeeds(venv.python, "-c", works):
        raise SetupError(
            either(
                f"Python could not make an environment in {venv.folder}. See that the disk has "
                "free space, delete that folder and run this again. On Debian or Ubuntu, first "
                "run: sudo apt install python3-venv",
                f"Python non è riuscito a creare un ambiente in {venv.folder}. Controlla che sul "
                "disco ci sia spazio, elimina quella cartella e ripeti il comando. Su Debian o "
                "Ubuntu, prima esegui: sudo apt install python3-venv",
            )
        )


def find_pip(venv: Venv) -> list[str | Path]:
    own: list[str | Path] = [venv.python, "-m", "pip"]
    if succeeds(*own, "--version"):
        return own
    if succeeds(venv.python, "-m", "ensurepip") and succeeds(*own, "--version"):
        return own
    # Debian ships Python without ensurepip, but another installer can fill the environment.
    borrowed: list[str | Path] = [sys.executable, "-m", "pip", "--python", venv.python]
    if succeeds(*borrowed, "--version"):
        return borrowed
    apt = f"sudo apt install python3.{sys.version_info.minor}-venv"
    raise SetupError(
        either(
            "This Python comes without its installer, pip. On Debian or Ubuntu, run\n"
            f"    {apt}\nand then this command again.",
            "A questo Python manca pip, che installa le librerie. Su Debian o Ubuntu, esegui\n"
            f"    {apt}\ne poi ripeti questo comando.",
        )
    )


def lowest_pins() -> list[str]:
    """Each `name>=version` of pyproject.toml, as `name==version`."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    bounds = (re.match(r"([\w.-]+).*?>=([\w.]+)", each) for listed in lists for each in listed)
    return [f"{bound[1]}=={bound[2]}" for bound in bounds if bound]


def remedy(pip_said: str, venv: Venv) -> str:
    """By cause. The network comes before wheels, since without it pip finds no wheel either."""
    if re.search(r"Errno 28\b|WinError 112\b|No space left|quota exceeded", pip_said):
        return either(
            "The disk is full. Free about 2 GB and run this again.",
            "Il disco è pieno. Libera circa 2 GB e ripeti il comando.",
        )
    if "Long Path support" in pip_said:
        return either(
            "A path is too long for Windows. Move the project to a folder with a short name, "
            "such as C:\\giramazzo, and run this again.",
            "Un percorso è troppo lungo per Windows. Sposta il progetto in una cartella dal nome "
            "breve, come C:\\giramazzo, e ripeti il comando.",
        )
    if re.search(r"(?i)connection|timed out|ProxyError|SSLError|incomplete-download", pip_said):
        return either(
            "The libraries could not be downloaded. Check the internet connection, or try "
            "another network, and run this again.",
            "Non è stato possibile scaricare le librerie. Controlla la connessione a internet, o "
            "prova un’altra rete, e ripeti il comando.",
        )
    if re.search(r"No matching distribution|ResolutionImpossible", pip_said):
        # The newest Python for which every library has a wheel, on Intel Macs too.
        python = "3.11" if venv.lowest else "3.13"
        return either(
            "A library has no ready-made version (a wheel) for this Python on this computer. "
            f"Install Python {python} (64-bit) from {DOWNLOADS}, delete the folder {venv.folder} "
            "and run this again with that Python. If you have it already, update the system.",
            "Una libreria non ha una versione già pronta (wheel) per questo Python su questo "
            f"computer. Installa Python {python} (a 64 bit) da {DOWNLOADS}, elimina la cartella "
            f"{venv.folder} e ripeti il comando con quel Python. Se lo usi già, aggiorna il "
            "sistema operativo.",
        )
    return either(
        f"Run this again. If it still fails, delete the folder {venv.folder} and try once more.",
        f"Ripeti il comando. Se ancora non va, elimina la cartella {venv.folder} e riprova.",
    )


def run_pip(venv: Venv, extra: str) -> None:
    # Wheels only: to build a library takes compilers, and an older release with a wheel will do.
    options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    if venv.lowest:
        pins = venv.folder / "giramazzo-lowest.txt"
        pins.write_text("\n".join(lowest_pins()), encoding="ascii")
        options += ["--constraint", str(pins)]
    pip = subprocess.run(
        [*find_pip(venv), "install", *options, "-e", f".[{extra}]" if extra else "."],
        cwd=PROJECT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    # Standard output is kept for giramazzo's own, which may be JSON for another program.
    sys.stderr.write(pip.stdout)
    if pip.returncode != 0:
        say(either("\nThe install failed.", "\nL’installazione non è riuscita."))
        raise SetupError(remedy(pip.stdout, venv))


def install(venv: Venv, extra: str) -> None:
    venv.folder.mkdir(exist_ok=True)
    with (venv.folder / "giramazzo-install.lock").open("ab") as lock:
        wait_for_lock(lock)
        before = installed(venv)
        if extra in before:
            return
        say(
            either(
                f"Installing what is needed into {venv.folder} (once; a minute or two)...",
                f"Installo ciò che serve in {venv.folder} (una volta sola; un paio di minuti)...",
            )
        )
        if not before:  # an extra that fails to install leaves the rest in use
            venv.record.unlink(missing_ok=True)
        make_environment(venv)
        run_pip(venv, extra)
        extras = filter(None, [*before, extra])
        venv.record.write_text(" ".join([fingerprint(venv), *extras]), encoding="ascii")


def python_as_typed() -> str:
    """Launchers (py, pyenv, Python for macOS) put a long path in place of the name typed."""
    if len(Path(sys.orig_argv[0]).parts) == 1:
        return sys.orig_argv[0]
    minor = sys.version_info.minor
    names = ["py", "python"] if os.name == "nt" else ["python3", "python", f"python3.{minor}"]
    is_this = ["-S", "-c", "import sys; sys.exit(sys.executable != sys.argv[1])", sys.executable]
    return next((name for name in names if succeeds(name, *is_this)), sys.executable)


def set_variables(venv: Venv, lang: str) -> None:
    """For the program, and for every process that it starts: workers, notebook kernels."""
    # By its path, since importing it would import the package and its libraries.
    invocation = runpy.run_path(str(SOURCES[0] / "giramazzo" / "invocation.py"))
    typed = invocation["as_command"]([python_as_typed(), sys.argv[0]])
    os.environ[invocation["STARTED_AS"]] = typed
    # The install's .pth file says the same, but iCloud Drive hides it and Python then skips it.
    paths = [*map(str, SOURCES), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # This environment's kernel, even if the user has another of the same name.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    if lang:
        os.environ["GIRAMAZZO_LANG"] = lang
    if venv.lowest:  # two releases of numba would keep replacing each other's compiled code
        os.environ["NUMBA_CACHE_DIR"] = str(venv.folder / "numba-cache")


def hand_over(program: Path, *arguments: str) -> NoReturn:
    """Become the program, so that Ctrl-C and the exit status are its own."""
    if os.name != "nt":
        os.execv(program, [str(program), *arguments])
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call([str(program), *arguments]))


def start(arguments: list[str]) -> None:
    # What follows `python` belongs to the user's own script, a --lang too.
    lang, words = ("", arguments) if arguments[:1] == ["python"] else without_lang(arguments)
    name = words[0] if words else ""
    venv = Venv(lowest=name == "test" and "--lowest" in words)
    extra, for_python = TOOLS.get(name, ("", []))
    if extra not in installed(venv):
        install(venv, extra)
    set_variables(venv, lang if name in TOOLS else "")
    if name == "test":
        os.chdir(PROJECT)
        words = [word for word in words if word != "--lowest"]
    if name in TOOLS:
        hand_over(venv.python, *for_python, *words[1:])
    else:
        hand_over(venv.giramazzo, *(arguments or ["--help"]))


def main(arguments: list[str]) -> int:
    try:
        start(arguments)
    except KeyboardInterrupt:
        say(
            either(
                "Interrupted. The same command carries on with the install.",
                "Interrotto. Lo stesso comando riprende l’installazione.",
            )
        )
        return 130
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(
            either(
                f"Giramazzo could not be set up ({error}). Keep the whole project in a folder "
                "that you can write to, on a disk with free space.",
                f"Non è stato possibile preparare Giramazzo ({error}). Tieni tutto il progetto "
                "in una cartella in cui puoi scrivere, su un disco con spazio libero.",
            )
        )
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
