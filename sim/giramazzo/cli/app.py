"""The list of commands, and plain words for a command line that cannot be understood."""

import difflib
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer

from giramazzo.cli.audit import audit
from giramazzo.cli.common.options import for_typer
from giramazzo.cli.common.output import print_text
from giramazzo.cli.compare import compare
from giramazzo.cli.play import play
from giramazzo.cli.replay import replay
from giramazzo.cli.report import report
from giramazzo.cli.rules import rules
from giramazzo.cli.run import run
from giramazzo.cli.sweep import sweep
from giramazzo.cli.tournament import tournament
from giramazzo.cli.train import train
from giramazzo.cli.tune import tune
from giramazzo.errors import InputError
from giramazzo.version import __version__

# In the order of --help.
COMMANDS = (report, run, replay, compare, sweep, tune, audit, tournament, train, play, rules)
# Typer has no public name for it, and its home differs between releases.
_UsageError: Any = typer.BadParameter.__base__


def _print_version(asked: bool) -> None:
    if asked:
        print_text(f"giramazzo {__version__}")
        raise typer.Exit


def _giramazzo(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play the card game Giramazzo millions of times, to see how well it is balanced."""


def command_group() -> Any:
    app = typer.Typer(
        callback=_giramazzo,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
        epilog="For a command's options: giramazzo COMMAND --help",
    )
    for command in COMMANDS:
        app.command()(for_typer(command))
    return typer.main.get_command(app)


def _flags(command: Any) -> list[str]:
    return [flag for parameter in command.params for flag in parameter.opts] + ["--help"]


def _nearest(typed: str, known: list[str]) -> str:
    # Dashes would make any two options look alike.
    bare, names = typed.lower().strip("-"), {name.strip("-"): name for name in known}
    near = [name for name in names if len(bare) > 1 and name.startswith(bare)]
    near = near or difflib.get_close_matches(bare, names, 1)
    return f" Did you mean {names[near[0]]}?" if near else ""


def _in_plain_words(error: Any, group: Any, words: list[str]) -> str:
    first, command = words[0], group.commands.get(words[0])
    if command is None:
        if any(first.partition("=")[0] in _flags(each) for each in group.commands.values()):
            return f"Put the command before its options, as in: giramazzo run {first} ..."
        return (
            f"There is no {'option' if first.startswith('-') else 'command'} {first!r}."
            f"{_nearest(first, [*group.commands, *_flags(group)])} "
            f"The commands are {', '.join(group.commands)}."
        )
    flag, said = getattr(error, "option_name", None), error.format_message().rstrip(". ") + "."
    if flag and flag not in _flags(command):
        # A long option typed with one dash is reported by its first letter.
        flag = flag if flag in words else next((w for w in words if w.startswith(flag)), flag)
        flag = flag.partition("=")[0]
        said = f"{first} has no option {flag!r}.{_nearest(flag, _flags(command))}"
    elif "requires an argument" in said:
        said = f"{flag} needs a value after it."
    elif "extra argument" in said:
        extra = said.partition(" (")[2].removesuffix(").")
        said = (
            f"{first} did not expect {extra!r}. Each value needs its own option before it, as in "
            "--set cards.twos=30, and quotes around it if it holds spaces."
        )
    return f"{said} See: giramazzo {first} --help"


def obey() -> None:
    """Do what the command line says."""
    group, words = command_group(), sys.argv[1:] or ["--help"]
    if words[0] == "help":
        words = [*words[1:2], "--help"]
    try:
        with suppress(typer.Exit), group.make_context("giramazzo", list(words)) as context:
            group.invoke(context)
    except _UsageError as error:
        raise InputError(_in_plain_words(error, group, words)) from None
