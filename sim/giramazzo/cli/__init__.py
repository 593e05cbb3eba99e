"""The command line, which only parses and prints. Each command has a file, listed in `app`."""

from typing import NoReturn

from giramazzo.cli.common.exit_status import run_to_exit
from giramazzo.invocation import ON_COMMAND_LINE


def _command_line() -> None:
    # Imported only now, so that Ctrl-C is already being answered.
    from giramazzo.cli.app import obey

    ON_COMMAND_LINE.set(True)
    obey()


def main() -> NoReturn:
    run_to_exit(_command_line)
