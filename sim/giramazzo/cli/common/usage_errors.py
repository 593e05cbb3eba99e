"""Plain words for a command line that Typer could not understand."""

import difflib
from typing import Any

from giramazzo.invocation import our_command
from giramazzo.translation import _


def _flags(command: Any) -> list[str]:
    options = (each for each in command.params if each.param_type_name == "option")
    return [flag for each in options for flag in (*each.opts, *each.secondary_opts)] + ["--help"]


def _nearest(typed: str, known: list[str]) -> str:
    # Dashes would make any two options look alike.
    bare, names = typed.lower().strip("-"), {name.strip("-"): name for name in known}
    near = [name for name in names if len(bare) > 1 and name.startswith(bare)]
    near = near or difflib.get_close_matches(bare, names, 1)
    return " " + _("Did you mean {name}?").format(name=names[near[0]]) if near else ""


def _no_command(group: Any, first: str) -> str:
    if any(first.partition("=")[0] in _flags(each) for each in group.commands.values()):
        message = _("Put the command before its options, as in: {command} ...")
        return message.format(command=our_command("run", first))
    message = _("There is no command {typed}.{hint} The commands are {commands}.")
    if first.startswith("-"):
        message = _("There is no option {typed}.{hint} The commands are {commands}.")
    hint = _nearest(first, [*group.commands, *_flags(group)])
    return message.format(typed=repr(first), hint=hint, commands=", ".join(group.commands))


def _mistake(error: Any, command: Any, words: list[str]) -> str:
    flag, said = getattr(error, "option_name", None), error.format_message()
    if flag and flag not in _flags(command):
        # A long option typed with one dash is reported by its first letter.
        flag = flag if flag in words else next((w for w in words if w.startswith(flag)), flag)
        flag = flag.partition("=")[0]
        message = _("{command} has no option {typed}.")
        return message.format(command=words[0], typed=repr(flag)) + _nearest(flag, _flags(command))
    if "requires an argument" in said:
        return _("{flag} needs a value after it.").format(flag=flag)
    if flag:
        return _("{flag} takes no value.").format(flag=flag)
    if "extra argument" in said:
        return _(
            "{command} did not expect {typed}. Each value needs its own option before it, as in "
            "--set cards.twos=30, and quotes around it if it holds spaces."
        ).format(command=words[0], typed=repr(said.partition(" (")[2].rstrip(". ")[:-1]))
    return _("The command line could not be understood ({cause}).").format(cause=said.rstrip(". "))


def in_plain_words(error: Any, group: Any, words: list[str]) -> str:
    if words[0] not in group.commands:
        return _no_command(group, words[0])
    see = _("See: {command}").format(command=our_command(words[0], "--help"))
    return f"{_mistake(error, group.commands[words[0]], words)} {see}"
