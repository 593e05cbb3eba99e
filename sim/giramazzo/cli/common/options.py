"""Options as Typer takes them. Each stays text, which the Python function checks."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

from giramazzo.api.common.signatures import options_of, own_parameters

if TYPE_CHECKING:
    from giramazzo.settings import Rules


def option(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning, show_default=False)


# Python has `Rules` and `to_dict` in place of these three.
RulesFile = Annotated[
    list[str] | None,
    option(
        "--rules",
        "FILE",
        "A rules file. Without one, the rulebook's rules. Several apply in order.",
    ),
]
Sets = Annotated[
    list[str] | None,
    option("--set", "KEY=VALUE", "Change one setting, such as cards.twos=30. Can be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for other programs.")]
# Python takes more than text for this, and names it in its own signatures.
Vary = Annotated[
    list[str] | None,
    option(
        "--vary",
        "KEY=VALUES",
        "A setting and its values: cards.threes=20..40, 20..40:5 or 20,25,40. With += they are "
        "shifts, as in scoring.threes.at+=-2..2. Repeatable.",
    ),
]


def rules_in_force(files: list[str] | None, sets: list[str] | None) -> "Rules":
    from giramazzo.settings import read_rules

    return read_rules(files or (), sets or ())


def for_typer(command: Callable[..., None]) -> Callable[..., None]:
    """The command with a flag for each of its `**options`. It is given those that were typed."""
    flags = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in own_parameters(command)]
    for name, _kind, (metavar, meaning, _default, repeatable) in options_of(command):
        if meaning:
            word = name.replace("_", "-")
            flag = option(f"--{word}" if metavar else f"--{word}/--no-{word}", metavar, meaning)
            kind = (list[str] if repeatable else str) if metavar else bool | None
            text: Any = Annotated[kind, flag]
            flags.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=text))

    @wraps(command)
    def called(**typed: Any) -> None:
        command(**{name: value for name, value in typed.items() if value not in (None, [])})

    vars(called)["__signature__"] = Signature(sorted(flags, key=lambda x: x.name == "as_json"))
    called.__annotations__ = {each.name: each.annotation for each in flags}
    return called
