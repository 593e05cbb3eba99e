"""Compiling a function that only other compiled functions call.

numba optimises each function and makes machine code of it, and then does so again inside every
caller. An internal one skips both, and is optimised once, in the function that Python calls.
"""

from typing import Any

from numba.core import codegen, compiler


class _WithoutEnvironments:
    """With no machine code there is nowhere to store a Python environment, so it cannot print."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def set_env(self, *_: Any) -> None:
        pass


class _InternalLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _: str) -> int:
        return 0


class InternalCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        library = _InternalLibrary(_WithoutEnvironments(target.codegen()), "internal")
        super().__init__(typing, target, library, *rest)
