"""The learner's functions are compiled when they are first needed, and cached on disk."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

from giramazzo.kernel.machine.compiling import BARE, compiled, source_digest

F = TypeVar("F", bound=Callable[..., Any])
_compiling = Lock()
_PARTS: list[Callable[[], Any]] = []


def part(function: F, signature: Any) -> Callable[[], F]:
    made: list[F] = []

    def dispatcher() -> F:
        with _compiling:
            if not made:
                version = source_digest("kernel") + source_digest("studies/train/policy_gradient")
                made.append(compiled(function, signature, version=version, **BARE))
        return made[0]

    _PARTS.append(dispatcher)
    return dispatcher


def compiled_as(signature: str) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        dispatcher = part(function, signature)
        return cast(F, wraps(function)(lambda *arguments: dispatcher()(*arguments)))

    return decorate


def compile_learner() -> None:
    for dispatcher in _PARTS:
        dispatcher()
