"""A policy's parameters as memory beside the batch, so that changing them compiles nothing."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import numpy as np

from giramazzo.errors import InputError
from giramazzo.kernel.machine.compiling import digest
from giramazzo.kernel.machine.layout import Layout, Many, new_memory
from giramazzo.kernel.rulebook import Rulebook
from giramazzo.policy.definition import Policy, parameters_for

# For each parameter: its name, whether it is whole, and its lengths.
Outline = tuple[tuple[str, bool, tuple[int, ...]], ...]


@cache
def _layout(outline: Outline) -> type[Layout]:
    fields: dict[str, Any] = {}
    for name, whole, shape in outline:
        fields[name] = int if whole else float
        for length in reversed(shape):
            fields[name] = Annotated[Many[fields[name]], length]  # type: ignore[valid-type]
    name = f"Parameters_{digest(repr(outline).encode())}"
    return type(name, (Layout,), {"__annotations__": fields, "__slots__": ()})


def _numbers(label: str, name: Any, value: Any) -> np.ndarray[Any, Any]:
    try:
        numbers = np.asarray(value)
    except ValueError:
        numbers = np.asarray(None)
    if not (isinstance(name, str) and name.isidentifier()) or name.startswith("_"):
        raise InputError(f"Policy {label}: {name!r} cannot name a parameter. Use a plain word.")
    if numbers.dtype.kind not in "biuf" or not numbers.size or not (abs(numbers) < 2**31).all():
        raise InputError(
            f"Policy {label}: the parameter {name} must be a number of at most two billion, "
            "or a list of such numbers."
        )
    return numbers.astype(np.float32 if numbers.dtype.kind == "f" else np.int32)


def lay_out(label: str, policy: Policy, rules: Rulebook) -> Layout:
    """What the policy's functions see as `view.parameters` under these rules."""
    given: Mapping[str, Any] = {
        # Always fractions, so that a training that moves them does not change their type.
        name: _numbers(label, name, value).astype(np.float64)
        for name, value in parameters_for(policy, rules.players).items()
    }
    if policy.prepare:
        try:
            given = dict(policy.prepare(rules, given))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(f"Policy {label}: its prepare function failed: {cause}") from error
    arrays = {name: _numbers(label, name, value) for name, value in given.items()}
    layout = _layout(tuple((n, a.dtype.kind == "i", a.shape) for n, a in arrays.items()))
    memory = new_memory(layout._size + 1)
    for name, numbers in arrays.items():
        start = layout._fields[name][1]
        memory[start : start + numbers.size] = numbers.ravel().view(np.int32)
    return layout(memory)
