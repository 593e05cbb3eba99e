"""Letting compiled policies use Python classes and functions as they are written."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from numba.core import types
from numba.extending import (
    models,
    overload,
    overload_attribute,
    overload_method,
    register_jitable,
    register_model,
)

from giramazzo.kernel.machine.compiling import BARE_INTERNAL, primitive
from giramazzo.kernel.machine.internal_functions import InternalCompiler
from giramazzo.kernel.machine.vectors import LANES_TYPE, MASK_TYPE

_COLOUR = re.compile(r"\x1b\[[^m]*m?")
C = TypeVar("C")
F = TypeVar("F", bound=Callable[..., Any])
_INLINED: dict[str, Any] = {"jit_options": {"forceinline": True, **BARE_INTERNAL}, "strict": False}
# What a policy's code is compiled with: it fails where Python would, and may use lists.
AS_IN_PYTHON: dict[str, Any] = {"error_model": "python", "boundscheck": True, "_nrt": True}


class _FacadeType(types.Type):  # type: ignore[misc]
    def __init__(self, hidden: Any) -> None:
        self.hidden = hidden
        super().__init__(f"View({hidden})")


@register_model(_FacadeType)
class _FacadeModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, facade: _FacadeType) -> None:
        super().__init__(manager, facade, [("hidden", facade.hidden)])


def _define_facade(hidden: Any) -> Any:
    def codegen(context: Any, builder: Any, value: Any) -> Any:
        return builder.insert_value(context.get_constant_undef(_FacadeType(hidden)), value, 0)

    return _FacadeType(hidden), codegen


# For a function that wraps a value in the facade, and for one that gives it back.
wraps = primitive(_define_facade)
unwraps = primitive(lambda of: (of.hidden, lambda _, builder, it: builder.extract_value(it, 0)))


def facade(cls: type[C]) -> type[C]:
    """Compiled code sees the class's public properties and methods, and not the value it wraps.

    Each is compiled only if a policy uses it. There is one facade: the view.
    """
    for name, member in vars(cls).items():
        if name.startswith("_"):
            continue
        if isinstance(member, property):
            overload_attribute(_FacadeType, name, **_INLINED)(_typed_as(member.fget))
        else:
            overload_method(_FacadeType, name, **_INLINED)(_typed_as(member))
    return cls


def _typed_as(function: Any) -> Any:
    if function.__code__.co_argcount == 1:
        return lambda self: function
    return lambda self, argument: function


def overload_by_type(bodies: dict[str, Callable[..., Any]]) -> Callable[[F], F]:
    """Compiled code runs the body for the sort of the function's one argument.

    The sorts are `none`, `optional`, `whole`, the name of a named tuple's class, and `other`.
    """

    def register(function: F) -> F:
        def typed(value: Any) -> Any:
            return bodies.get(_sort_of(value))

        overload(function, **_INLINED)(typed)
        return function

    return register


def of_a_literal(function: F) -> F:
    """For a function of text or a whole number, which leaves a number as it is. Compiled code has
    no text, so the compiler works out the result for text that is written in place."""

    def typed(value: Any) -> Any:
        if isinstance(value, types.StringLiteral):
            result = function(value.literal_value)
            return lambda value: result
        return (lambda value: value) if isinstance(value, types.Integer) else None

    overload(function, prefer_literal=True, **_INLINED)(typed)
    return function


def _sort_of(value: Any) -> str:
    if value in (LANES_TYPE, MASK_TYPE):
        return "whole"
    if isinstance(value, types.BaseNamedTuple):
        return str(value.instance_class.__name__)
    sorts = {types.NoneType: "none", types.Optional: "optional", types.Integer: "whole"}
    sorts[types.Boolean] = "whole"
    return next((sort for kind, sort in sorts.items() if isinstance(value, kind)), "other")


def _define_present(optional: Any) -> Any:
    def codegen(context: Any, builder: Any, value: Any) -> Any:
        return context.make_helper(builder, optional, value).data

    return optional.type, codegen


@primitive(_define_present)
def unwrap_optional(optional: Any) -> Any:
    """The value of something that is known not to be None."""
    return optional


def callable_when_compiled(function: F) -> F:
    prints = "print" in function.__code__.co_names
    options = AS_IN_PYTHON if prints else {**AS_IN_PYTHON, "pipeline_class": InternalCompiler}
    register_jitable(forceinline=True, **options)(function)
    return function


def first_cause(error: BaseException) -> str:
    """The line of a compiler's long message that says most about what it could not do."""
    lines = [_COLOUR.sub("", line.strip()) for line in str(error).splitlines()]
    telling = ("Untyped global", "Unknown attribute", "Cannot unify", "Can't unify", "Unsupported")
    for starts in (telling, ("Use of", "No implementation", "Invalid use", "Cannot")):
        for line in reversed(lines):
            if line.startswith(starts):
                return line.split(" of type View(")[0].split(" found for signature")[0][:160]
    return next((line for line in lines[1:] if line), type(error).__name__)[:160]
