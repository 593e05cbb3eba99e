"""The list of commands, and what is done with a command line."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from giramazzo.cli.audit import audit
from giramazzo.cli.common.help import TranslatedCommand, TranslatedGroup
from giramazzo.cli.common.options import for_typer
from giramazzo.cli.common.output import print_text
from giramazzo.cli.common.typed_words import repetition_warnings, values_of
from giramazzo.cli.common.usage_errors import in_plain_words
from giramazzo.cli.compare import compare
from giramazzo.cli.explain import explain
from giramazzo.cli.play import play
from giramazzo.cli.playtests import playtests
from giramazzo.cli.replay import replay
from giramazzo.cli.report import report
from giramazzo.cli.rules import rules
from giramazzo.cli.run import run
from giramazzo.cli.sweep import sweep
from giramazzo.cli.tournament import tournament
from giramazzo.cli.train import train
from giramazzo.cli.tune import tune
from giramazzo.cli.workbench import workbench
from giramazzo.errors import InputError, tell
from giramazzo.invocation import STARTED_AS, as_command
from giramazzo.translation import DEFAULT_VARIABLE, NOT_GIVEN, language, speaking
from giramazzo.version import __version__

# In the order of --help.
COMMANDS = (
    *(workbench, report, explain, run, replay, compare, sweep, tune),
    *(audit, tournament, train, play, rules, playtests),
)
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
        cls=TranslatedGroup,
    )
    for command in COMMANDS:
        app.command(cls=TranslatedCommand)(for_typer(command))
    return typer.main.get_command(app)


def _started_as() -> str:
    """`giramazzo` where the shell finds this very program by that name."""
    if Path(sys.argv[0]).name == "__main__.py":
        return as_command([sys.orig_argv[0], "-m", "giramazzo"])
    found = shutil.which("giramazzo")
    is_this = found and Path(found).resolve().parent == Path(sys.argv[0]).resolve().parent
    return "giramazzo" if is_this else as_command(sys.argv[:1])


def _command_first(words: list[str]) -> list[str]:
    """`--lang` may also stand first, or with no command. `help run` is `run --help`."""
    if words[:1] in (["--help"], ["-h"]):
        return words[:1]
    if words and words[0].partition("=")[0] == "--lang" and values_of(words, ["--lang"]):
        size = 1 if "=" in words[0] else 2
        rest = _command_first(words[size:])
        return rest if rest[0].startswith("-") else [rest[0], *words[:size], *rest[1:]]
    if words[:1] in ([], ["help"], ["aiuto"]):
        return [*(word for word in words[1:2] if not word.startswith("-")), "--help"]
    return words


def obey() -> None:
    """Do what the command line says."""
    group, words = command_group(), sys.argv[1:]
    typed_langs = values_of(words, ["--lang"]).get("--lang", [NOT_GIVEN])
    with speaking(typed_langs[-1]):
        # For what is said after the command has failed.
        os.environ[DEFAULT_VARIABLE] = language()
    os.environ.setdefault(STARTED_AS, _started_as())
    words = _command_first(words)
    if command := group.commands.get(words[0]):
        for warning in repetition_warnings(command, words[1:]):
            tell(warning)
    try:
        with suppress(typer.Exit), group.make_context("giramazzo", list(words)) as context:
            group.invoke(context)
    except _UsageError as error:
        raise InputError(in_plain_words(error, group, words)) from None
