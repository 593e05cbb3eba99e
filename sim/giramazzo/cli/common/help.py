"""`--help`, in the language in force. Typer's own has English words that cannot be replaced."""

import inspect
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand, TyperGroup

from giramazzo.invocation import program, through_start
from giramazzo.translation import _


def _paragraphs(command: Any) -> tuple[list[str], list[str]]:
    """A docstring's sentences, and its lines of examples, which are indented."""
    prose, _break, examples = inspect.cleandoc(command.help).partition("\n\n  ")
    return [" ".join(each.split()) for each in prose.split("\n\n")], examples.splitlines()


def help_texts(command: Any) -> Iterator[str]:
    """For the catalogue: all that is translated only when it is shown."""
    yield from _paragraphs(command)[0]
    for each in command.params:
        yield each.help
        if each.metavar and any(map(str.isupper, each.metavar[1:])) and each.metavar[1] != ",":
            yield each.metavar


def _rows(command: Any, kind: str) -> list[tuple[str, str]]:
    def typed(each: Any) -> str:
        flags = ", ".join([*each.opts, *each.secondary_opts]) if kind == "option" else ""
        return f"{flags} {_(each.metavar) if each.metavar else ''}".strip()

    return [(typed(each), _(each.help)) for each in command.params if each.param_type_name == kind]


def _tools_of_start() -> list[tuple[str, str]]:
    return [
        ("notebooks", _("Open the notebooks, in JupyterLab.")),
        ("python", _("Start a Python that finds giramazzo.")),
        ("dask", _("Start a cluster's scheduler or worker.")),
        ("test", _("Run the tests.")),
    ]


def _write_help(command: Any, formatter: Any) -> None:
    (prose, examples), commands = _paragraphs(command), getattr(command, "commands", {})
    arguments = _rows(command, "argument")
    words = [_("COMMAND") if commands else command.name, *dict(arguments), _("[OPTIONS]")]
    formatter.write_usage(program(), " ".join(words), _("Usage:") + " ")
    with formatter.indentation():
        for paragraph in prose:
            formatter.write_paragraph()
            formatter.write_text(_(paragraph))
    if examples:
        with formatter.section(_("Examples")):
            for line in examples:  # never wrapped, so that each can be pasted
                formatter.write(f"  {program()}{line.strip().removeprefix('giramazzo')}\n")
    for title, rows in {
        _("Commands"): [(name, _(_paragraphs(each)[0][0])) for name, each in commands.items()],
        _("Through start.py only"): _tools_of_start() if commands and through_start() else [],
        _("Arguments"): arguments,
        _("Options"): [*_rows(command, "option"), ("-h, --help", _("Show this help."))],
    }.items():
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows)
    if commands:
        hint = _("For a command's options: {giramazzo} COMMAND --help")
        formatter.write(f"\n{hint.format(giramazzo=program())}\n")


class TranslatedCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, formatter)


class TranslatedGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, formatter)
