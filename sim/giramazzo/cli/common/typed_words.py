"""What has to be read from the command line before Typer does: the language, and repetitions."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from giramazzo.errors import InputError
from giramazzo.translation import _


def values_of(words: Sequence[str], flags: Collection[str]) -> dict[str, list[str]]:
    """All that was typed after each of the `flags`. Typer keeps only the last."""
    found: dict[str, list[str]] = {}
    left = iter(words)
    for word in iter(lambda: next(left, "--"), "--"):
        flag, equals, value = word.partition("=")
        if flag in flags and (typed := value if equals else next(left, None)) is not None:
            found.setdefault(flag, []).append(typed)
    return found


def repetition_warnings(command: Any, words: Sequence[str]) -> Iterator[str]:
    """Raises InputError where a value was left out, so that an option took the next for it."""
    by_flag = {each.opts[0]: each for each in command.params if each.param_type_name == "option"}
    with_values = [flag for flag, each in by_flag.items() if not each.is_flag]
    opposites = [flag for each in by_flag.values() for flag in each.secondary_opts]
    for flag, values in values_of(words, with_values).items():
        if any(each.partition("=")[0] in (*by_flag, *opposites, "--help") for each in values):
            raise InputError(_("{flag} needs a value after it.").format(flag=flag))
        if len(set(values)) > 1 and not by_flag[flag].multiple:
            warning = _(
                "Warning: {flag} is given more than once. {last} is used, and not {others}."
            )
            others = ", ".join(repr(each) for each in dict.fromkeys(values) if each != values[-1])
            yield warning.format(flag=flag, last=repr(values[-1]), others=others)
