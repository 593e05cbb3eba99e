"""How functions are compiled, cached on disk, and registered with numba as primitives."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import register_jitable

from giramazzo.kernel.machine.disk_cache import DiskCache, digest as digest
from giramazzo.kernel.machine.internal_functions import InternalCompiler

F = TypeVar("F", bound=Callable[..., Any])
# From the arguments' types to the result's type and a function that emits its IR; None to refuse.
Definition = Callable[..., tuple[Any, Callable[..., Any]] | None]

JIT_OFF: bool = bool(numba.config.DISABLE_JIT)
# Without numba's runtime nothing counts references, and nothing can allocate.
BARE: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
BARE_INTERNAL: dict[str, Any] = {**BARE, "pipeline_class": InternalCompiler}


def step(function: F) -> F:
    """A step of the game, compiled once and called by others."""
    return cast(F, register_jitable(**BARE_INTERNAL)(function))


def inline(function: F) -> F:
    """A small function that is compiled into its callers, and stays callable from Python."""
    return cast(F, register_jitable(forceinline=True, **BARE_INTERNAL)(function))


def primitive(define: Definition) -> Callable[[F], F]:
    """An intrinsic: compiled code runs the IR that `define` emits, and Python runs the body."""

    def register(function: F) -> F:
        define_compiled(function, define, (types.VarArg(types.Any),))
        return function

    return register


def define_compiled(
    function: Callable[..., Any], define: Definition, *accepted: tuple[Any, ...]
) -> None:
    """Register the typing and lowering of `function`, for arguments of the `accepted` classes."""

    def generic(_: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        args = tuple(types.unliteral(arg) for arg in args)
        defined = None if keywords else define(*args)
        return signature(defined[0], *args) if defined else None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        defined = define(*sig.args)
        assert defined is not None
        made = defined[1](context, builder, *args)
        return context.get_dummy_value() if made is None else made

    members = {"generic": generic, "key": function}
    infer_global(function, types.Function(type(function.__name__, (AbstractTemplate,), members)))
    for classes in accepted:
        lower_builtin(function, *classes)(lower)


@cache
def source_digest(package: str) -> str:
    folder = Path(__file__).parents[2] / package
    return digest(*(path.read_bytes() for path in sorted(folder.rglob("*.py"))))


def compiled(function: F, sig: Any, *, version: str | None, variant: str = "", **options: Any) -> F:
    """Compile now, or load from the disk cache if a `version` names the code.

    The version covers the function and all that it calls, and a new one takes the old one's place
    on the disk. The `variant`s of one version are kept side by side.
    """
    if JIT_OFF:
        return function
    variant += f" {numba.config.BOUNDSCHECK}"
    if version is not None:
        # Code that different processes compiled must not share a symbol's name.
        function.__qualname__ = f"{function.__name__}_{digest(version.encode(), variant.encode())}"
    dispatcher = numba.njit(nogil=True, **options)(function)
    if version is not None:
        with suppress(RuntimeError, OSError):  # No folder is writable.
            dispatcher._cache = DiskCache(function, version, variant)
    dispatcher.compile(sig)
    dispatcher.disable_compile()
    return cast(F, dispatcher)


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce: Callable[[], None] | None = announce
        self.thread = threading.get_ident()

    def on_start(self, _: Any) -> None:
        if self.announce and threading.get_ident() == self.thread:
            self.announce()
            self.announce = None

    def on_end(self, _: Any) -> None:
        pass


def when_compiling(announce: Callable[[], None]) -> Any:
    """A context that calls `announce` once if this thread compiles; loading a cache does not."""
    return event.install_listener("numba:compile", _FirstCompile(announce))
