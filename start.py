"""Run giramazzo straight from this folder, with nothing installed but Python.

    python3 start.py report     any giramazzo command (on Windows: py start.py report)
    python3 start.py test       the tests; further arguments go to pytest

The first run installs what is needed into .venv, beside this file, and nowhere else.
"""

import sys

# This file keeps to syntax that Python 3.6 can parse, so that it gets as far as this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        "Giramazzo needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ". "
        "Install a newer one from https://www.python.org/downloads/ and run this again.\n"
    )
    sys.exit(2)

import hashlib
import os
import signal
import subprocess
import time
from pathlib import Path
from typing import IO, NoReturn

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
GIRAMAZZO = PROGRAMS / ("giramazzo.exe" if os.name == "nt" else "giramazzo")
# Written only after an install has finished, so one that was cut off is done again.
INSTALLED = VENV / "giramazzo-installed.txt"
LOCK = VENV / "giramazzo-install.lock"


class SetupError(Exception):
    """The environment could not be made. The message says what to do."""


def say(message: str) -> None:
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


def succeeds(*command: str | Path) -> bool:
    try:
        return (
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
        )
    except OSError:
        return False


def fingerprint(with_tests: bool) -> str:
    """What an install depends on. The folder counts, since the install points into it."""
    digest = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes())
    digest.update(os.fsencode(PROJECT))
    # A system upgrade can put another version of Python behind the same link.
    digest.update(os.fsencode(PYTHON.resolve()))
    return digest.hexdigest() + (" with tests" if with_tests else "")


def is_installed(with_tests: bool) -> bool:
    if not (INSTALLED.is_file() and PYTHON.exists() and GIRAMAZZO.exists()):
        return False
    done = INSTALLED.read_text(encoding="ascii", errors="replace")
    return done in (fingerprint(with_tests), fingerprint(with_tests=True))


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
                say("Waiting for another start.py to finish installing...")
            waiting = True
            time.sleep(0.5)
            continue
        except OSError:
            pass  # some network drives have no locks, and that should not stop an install
        return


def make_environment() -> None:
    """Keep a .venv that works, whoever made it. One that does not is mended, never deleted."""
    works = "import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"
    if succeeds(PYTHON, "-c", works):
        return
    for link in PROGRAMS.glob("python*"):
        if link.is_symlink():  # venv would leave a link to a Python that is gone or too old
            link.unlink()
    succeeds(sys.executable, "-m", "venv", "--without-pip", VENV)
    if not succeeds(PYTHON, "-c", works):
        raise SetupError(
            f"Python could not make an environment in {VENV}. Delete that folder and run this "
            "again. On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def find_pip() -> list[str | Path]:
    own: list[str | Path] = [PYTHON, "-m", "pip"]
    if succeeds(*own, "--version"):
        return own
    if succeeds(PYTHON, "-m", "ensurepip") and succeeds(*own, "--version"):
        return own
    # Debian ships Python without ensurepip, but another installer can fill the environment.
    borrowed: list[str | Path] = [sys.executable, "-m", "pip", "--python", PYTHON]
    if succeeds(*borrowed, "--version"):
        return borrowed
    raise SetupError(
        "This Python comes without its installer, pip. On Debian or Ubuntu, run\n"
        f"    sudo apt install python3.{sys.version_info.minor}-venv\n"
        "and then this command again."
    )


def install(with_tests: bool) -> None:
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as lock:
        wait_for_lock(lock)
        if is_installed(with_tests):
            return
        say(f"Installing giramazzo and its libraries into {VENV} (once; a minute or two)...")
        INSTALLED.unlink(missing_ok=True)
        make_environment()
        wanted = ".[test]" if with_tests else "."
        command = [*find_pip(), "install", "--quiet", "--disable-pip-version-check", "-e", wanted]
        # Standard output is kept for giramazzo's own, which may be JSON for another program.
        pip = subprocess.run(command, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        if pip.returncode != 0:
            raise SetupError(
                "The install failed, for the reason above. Check the internet connection and run "
                f"this again. If it still fails, delete the folder {VENV} and try once more."
            )
        INSTALLED.write_text(fingerprint(with_tests), encoding="ascii")


def hand_over(program: Path, *arguments: str) -> NoReturn:
    """Become the program, so that Ctrl-C and the exit status are its own."""
    if os.name != "nt":
        os.execv(program, [str(program), *arguments])
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call([str(program), *arguments]))


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        if not is_installed(with_tests=testing):
            install(with_tests=testing)
        if testing:
            os.chdir(PROJECT)
            hand_over(PYTHON, "-m", "pytest", "-n", "2", *arguments[1:])
        hand_over(GIRAMAZZO, *(arguments or ["--help"]))
    except KeyboardInterrupt:
        say("Interrupted. The same command carries on with the install.")
        return 130
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(
            f"Giramazzo could not be set up ({error}). "
            "Keep the whole project in a folder that you can write to, on a disk with free space."
        )
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
