"""A policy's parameters as memory beside the batch, so that changing them compiles nothing."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.kernel.machine.compiling import digest
from giramazzo.kernel.machine.layout import Layout, Many, new_memory
from giramazzo.kernel.machine.networks import network_layout, write_network
from giramazzo.kernel.rulebook import Rulebook
from giramazzo.policy.definition import Policy, parameters_for
from giramazzo.policy.network import layers_of, networks_in
from giramazzo.translation import _

# For each parameter: its name, whether it is whole, and its lengths.
Outline = tuple[tuple[str, bool, tuple[int, ...]], ...]


@cache
def _layout(outline: Outline, networks: tuple[tuple[str, tuple[int, ...]], ...]) -> type[Layout]:
    fields: dict[str, Any] = {name: network_layout(sizes) for name, sizes in networks}
    for name, whole, shape in outline:
        fields[name] = int if whole else float
        for length in reversed(shape):
            fields[name] = Annotated[Many[fields[name]], length]  # type: ignore[valid-type]
    name = f"Parameters_{digest(repr((outline, networks)).encode())}"
    return type(name, (Layout,), {"__annotations__": fields, "__slots__": ()})


def _as_array(value: Any) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:  # Lists of different lengths.
        return np.asarray(None)


def _fit(numbers: NDArray[Any]) -> bool:
    return numbers.dtype.kind in "biuf" and numbers.size > 0 and abs(numbers).max() < 2**31


def _checked(label: str, given: Mapping[Any, Any]) -> dict[str, NDArray[Any]]:
    arrays = {name: _as_array(value) for name, value in given.items()}
    for name in arrays:
        if not (isinstance(name, str) and name.isidentifier()) or name.startswith("_"):
            raise InputError(
                _("Policy {policy}: {name} cannot name a parameter. Use a plain word.").format(
                    policy=label, name=repr(name)
                )
            )
        if name in ("noise", "without"):
            raise InputError(
                _(
                    "Policy {policy}: {name} cannot name a parameter, since +{modifier}= is a "
                    "modifier of every policy. Use another word."
                ).format(policy=label, name=repr(name), modifier=name)
            )
    # All at once first, since training does this for every candidate.
    plain = all(numbers.dtype.kind in "biuf" and numbers.size for numbers in arrays.values())
    if arrays and not (plain and _fit(np.concatenate(list(arrays.values()), axis=None))):
        name = next(name for name, numbers in arrays.items() if not _fit(numbers))
        raise InputError(
            _(
                "Policy {policy}: the parameter {name} must be a number of at most two billion, "
                "or a list of such numbers."
            ).format(policy=label, name=name)
        )
    return arrays


def lay_out(label: str, policy: Policy, rules: Rulebook) -> Layout:
    """What the policy's functions see as `view.parameters` under these rules."""
    declared = _checked(label, parameters_for(policy, rules.players))
    networks = networks_in(policy.parameters)
    weights = {name: declared.pop(name) for name in networks}
    # Always floats, so that a training that moves them does not change their type.
    given: Mapping[str, Any] = {name: each.astype(float) for name, each in declared.items()}
    if policy.prepare:
        try:
            given = dict(policy.prepare(rules, given))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise InputError(
                _("Policy {policy}: its prepare function failed: {cause}").format(
                    policy=label, cause=cause
                )
            ) from error
    arrays = _checked(label, {name: given[name] for name in given if name not in networks})
    layout = _layout(
        tuple((name, each.dtype.kind != "f", each.shape) for name, each in arrays.items()),
        tuple((name, each._sizes) for name, each in networks.items()),
    )
    memory = new_memory(layout._size + 1)
    floats = memory.view(np.float32)
    for name, numbers in arrays.items():
        start = layout._fields[name][1]
        words: NDArray[Any] = floats if numbers.dtype.kind == "f" else memory
        words[start : start + numbers.size] = numbers.ravel()
    laid_out = layout(memory)
    for name, network in networks.items():
        write_network(getattr(laid_out, name), layers_of(network, weights[name]))
    return laid_out
