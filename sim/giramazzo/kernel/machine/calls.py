"""Calling a policy's loop, or Python, by address. So the kernel is compiled once for all policies.

Both use numba's own convention for a function of (batch, parameters, replies, count): two pointers
for its result and its exception come first, and it returns a status.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from numba.core import types

from giramazzo.kernel.machine.compiling import primitive
from giramazzo.kernel.machine.cursors import WORDS
from giramazzo.kernel.machine.layout import Layout

LOOP = types.void(WORDS, WORDS, WORDS, types.int64)
_C_LOOP = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 5, ctypes.c_int64)


def address_of(loop: Any) -> int:
    result = loop.overloads[LOOP.args]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


class Callback:
    """A Python function that the kernel calls like a loop. It is passed only `count`."""

    def __init__(self, function: Callable[[int], None]) -> None:
        self.error: BaseException | None = None
        self._function = function
        self._pointer = _C_LOOP(self._call)
        self.address: int = ctypes.cast(self._pointer, ctypes.c_void_p).value or 0

    def _call(self, *args: Any) -> int:
        try:
            self._function(args[-1])
        except BaseException as error:
            self.error = error
            return 1
        return 0


def _define_call(*kinds: Any) -> Any:
    def codegen(context: Any, builder: Any, *args: Any) -> Any:
        address, batch, parameters, replies, count = args
        convention = context.call_conv
        shape = convention.get_function_type(types.void, LOOP.args)
        passed = [
            builder.extract_value(batch, 0),
            builder.inttoptr(parameters, context.get_value_type(WORDS)),
            builder.extract_value(replies, 0),
            context.cast(builder, count, kinds[-1], types.int64),
        ]
        loop = builder.inttoptr(address, shape.as_pointer())
        status, _ = convention.call_function(builder, loop, types.void, LOOP.args, passed)
        return status.is_ok

    return types.boolean, codegen


@primitive(_define_call)
def call(address: int, batch: Layout, parameters: int, replies: Layout, count: int) -> bool:
    """Whether the loop at `address` ran without an exception."""
    words = [cursor._memory.ctypes.data + 4 * cursor._offset for cursor in (batch, replies)]
    result, error = (ctypes.byref(ctypes.c_void_p()) for _ in range(2))
    status = _C_LOOP(address)(result, error, words[0], parameters, words[1], count)
    return status in (0, -2)  # numba's statuses for a result, and for None


def _define_no_alias(batch: Any, parameters: Any) -> Any:
    def codegen(_: Any, builder: Any, *__: Any) -> None:
        *read, replies = builder.function.args[2:5]
        for pointer, shape in zip(read, (batch, parameters), strict=True):
            pointer.attributes.dereferenceable = 4 * shape.layout._size
            pointer.attributes.align = 4
        replies.add_attribute("noalias")
        # Else LLVM uses half-width vectors on some processors. llvmlite's `add` refuses the name.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')

    return types.none, codegen


@primitive(_define_no_alias)
def assume_no_alias(batch: Any, parameters: Any) -> None:
    """Mark a loop's replies `noalias`, and its batch and parameters `dereferenceable`, for LLVM.

    It can then vectorise the loop, and hoist the rules and parameters out of a policy's `if`s.
    """
