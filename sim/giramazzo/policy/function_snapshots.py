"""A policy's function and the helpers that it calls: their digest, and copies to compile."""

import enum
import pickle
import types
from collections.abc import Callable, Iterator
from functools import cache, partial, wraps
from typing import Any, TypeVar, cast

from giramazzo.kernel.machine.compiling import digest
from giramazzo.kernel.machine.python_overloads import callable_when_compiled
from giramazzo.policy.definition import Bid, Policy
from giramazzo.policy.installed import is_installed, is_users
from giramazzo.policy.reply_encoding import uniform_bid

F = TypeVar("F", bound=Callable[..., Any])
# The classes that can be compiled are enumerations and named tuples.
_DEFINE_A_CLASS = ("__module__", "__qualname__", "__members__", "_fields", "_field_defaults")
# Stored runs hold digests of TOML policies, in which the classes of a rule have this module name.
_STORED_MODULE_NAMES = {
    "giramazzo.policy.toml_rules.rule_tables": "giramazzo.policy.written.tables"
}
# Installed functions by their version, so that a helper of several decisions is compiled once.
_snapshots: dict[tuple[types.FunctionType, str], types.FunctionType] = {}


def once_if_installed(examine: F) -> F:
    """A user's function may be edited between two runs, so it is examined again each time."""
    remembered = cache(examine)

    @wraps(examine)
    def either(function: Any, *more: Any) -> Any:
        fixed = isinstance(function, types.FunctionType) and is_installed(function)
        return (remembered if fixed else examine)(function, *more)

    return cast(F, either)


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)


def _names_in(function: types.FunctionType) -> list[str]:
    return sorted({name for code in _codes(function.__code__) for name in code.co_names})


def _is_helper(value: Any) -> bool:
    """A plain function that numba does not know yet: not ours, and not numpy's."""
    package = str(getattr(value, "__module__", "")).partition(".")[0]
    return isinstance(value, types.FunctionType) and package not in ("giramazzo", "numpy", "numba")


def _used_by(function: types.FunctionType) -> dict[str, Any]:
    known = function.__globals__
    used = {name: known[name] for name in _names_in(function) if name in known}
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return used | dict(zip(function.__code__.co_freevars, cells, strict=True))


def _reached_from(function: Any) -> list[types.FunctionType]:
    found = [function] if _is_helper(function) else []
    for caller in found:
        found += [
            value for value in _used_by(caller).values() if _is_helper(value) and value not in found
        ]
    return list(dict.fromkeys(found))


def _held_by(value: Any) -> list[Any] | None:
    """What a container holds. pickle would know a function in it by name alone, or not at all."""
    if isinstance(value, tuple | list):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, set | frozenset):  # Their order differs between processes.
        return sorted(value, key=repr)
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, types.MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, Policy):  # Stored runs hold digests without its later internal fields.
        return [(k, v) for k, v in vars(value).items() if k == "_fitted" or not k.startswith("_")]
    is_plain = is_users(type(value).__module__) and hasattr(value, "__dict__")
    return list(vars(value).items()) if is_plain else None


def _fingerprint(
    value: Any, attributes: list[str], met: list[types.FunctionType], inside: tuple[int, ...] = ()
) -> bytes:
    """A function counts by its name here. The user's own are added to `met`, to be read in turn."""
    if isinstance(value, types.ModuleType):
        read = [getattr(value, name) for name in attributes if name in vars(value)]
        plain = [part for part in read if not isinstance(part, types.ModuleType)]
        return b"".join([value.__name__.encode(), *(_fingerprint(part, [], met) for part in plain)])
    if isinstance(value, types.CodeType):
        return value.co_name.encode()
    if isinstance(value, types.FunctionType):
        if _is_helper(value) and is_users(value.__module__) and value not in met:
            met.append(value)
        return value.__qualname__.encode()
    # pickle knows a class, and a member of an enumeration, by name alone.
    if isinstance(value, enum.Enum):
        return repr(value).encode()
    if isinstance(value, type):
        described = [getattr(value, name, ()) for name in _DEFINE_A_CLASS]
        described[0] = _STORED_MODULE_NAMES.get(value.__module__, value.__module__)
        own = vars(value).values() if is_users(value.__module__) else ()
        methods = [each for each in own if isinstance(each, types.FunctionType)]
        return repr([described, [_fingerprint(each, [], met) for each in methods]]).encode()
    if id(value) in inside:
        return b"itself"
    if (held := _held_by(value)) is not None:
        parts, inside = (type(value), *held), (*inside, id(value))
        return digest(*(_fingerprint(part, attributes, met, inside) for part in parts)).encode()
    try:
        return pickle.dumps(value)
    except Exception:
        return repr(value).encode()


def version_of(function: Any) -> str:
    """Changes whenever the function, a helper of it, or a constant that they read does."""
    met = _reached_from(function)
    parts = [] if met else [_fingerprint(function, [], met)]
    for each in met:
        names = _names_in(each)
        for code in _codes(each.__code__):
            parts += [code.co_code, repr((code.co_names, code.co_varnames)).encode()]
            parts += [_fingerprint(constant, names, met) for constant in code.co_consts]
        values = [*_used_by(each).values(), each.__defaults__, each.__kwdefaults__]
        parts += [_fingerprint(value, names, met) for value in values]
    return digest(*parts)


@once_if_installed
def calls(function: Any, other: Callable[..., Any]) -> bool:
    """Whether it or a helper names the other function, by itself or in its module."""
    return any(
        value is other
        or (other.__name__ in _names_in(each) and getattr(value, other.__name__, None) is other)
        for each in _reached_from(function)
        for value in _used_by(each).values()
    )


@once_if_installed
def uses_other_luck(function: Any) -> bool:
    """Whether it draws from Python's or numpy's generator, which no seed of ours can repeat."""
    for each in _reached_from(function):
        for value in _used_by(each).values():
            if isinstance(value, types.ModuleType):
                source = value.__name__
                source += ".random" * (source == "numpy" and "random" in _names_in(each))
            else:
                source = type(getattr(value, "__self__", value)).__module__
            if source in ("random", "secrets") or source.startswith("numpy.random"):
                return True
    return False


def snapshot(function: Any) -> Callable[..., Any]:
    """A copy that compiled code can call. numba caches by function, so a user's is copied anew."""
    reached = _reached_from(function)
    shared = {each: (each, version_of(each)) for each in reached if is_installed(each)}
    copies = {each: _snapshots[key] for each, key in shared.items() if key in _snapshots}
    fresh = [each for each in reached if each not in copies]
    for each in fresh:
        cells = tuple(types.CellType() for _ in each.__code__.co_freevars)
        copies[each] = types.FunctionType(
            each.__code__, dict(each.__globals__), each.__name__, each.__defaults__, cells or None
        )
    for each in fresh:
        copy = copies[each]
        cell_of = dict(zip(each.__code__.co_freevars, copy.__closure__ or (), strict=True))
        for name, value in _used_by(each).items():
            value = copies[value] if _is_helper(value) else uniform_bid if value is Bid else value
            if name in cell_of:
                cell_of[name].cell_contents = value
            else:
                copy.__globals__[name] = value
        callable_when_compiled(copy)
    _snapshots.update({key: copies[each] for each, key in shared.items()})
    # One of ours is known to the compiler already.
    return copies.get(function) or cast(Callable[..., Any], function)
