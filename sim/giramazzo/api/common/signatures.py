"""Spelling out a function's `**options`, so that `help`, notebooks and `--help` list each one."""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, ParamSpec, TypeVar, get_args

from giramazzo.api.common.option_declarations import Option
from giramazzo.translation import speaking

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def own_parameters(function: Callable[..., Any]) -> list[Parameter]:
    return [each for each in signature(function).parameters.values() if each.name != "options"]


def options_of(function: Callable[..., Any]) -> Iterator[tuple[str, Any, Option]]:
    """The name, the type and the declaration of each of its `**options: Unpack[...]`."""
    (option_list,) = get_args(function.__annotations__["options"])
    for name, annotated in option_list.__annotations__.items():
        kind, option = get_args(annotated)
        yield name, getattr(kind, "__forward_arg__", kind), option


def public(function: Callable[_Arguments, _Answer]) -> Callable[_Arguments, _Answer]:
    """The function gets every option, given or by default, and speaks the language of `lang`."""
    options = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=option.default, annotation=kind)
        for name, kind, option in options_of(function)
    ]
    whole: Signature = signature(function).replace(parameters=own_parameters(function) + options)

    @wraps(function)
    def called(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Answer:
        try:
            bound = whole.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{function.__name__}() {error}") from None
        bound.apply_defaults()
        with speaking(bound.arguments["lang"]):
            return function(*bound.args, **bound.kwargs)

    vars(called)["__signature__"] = whole
    return called
