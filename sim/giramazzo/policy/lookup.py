"""Finding a policy as the user names it: `greedy`, `FILE.toml`, `FILE.py:NAME`, `module:NAME`."""

import importlib
import os
import sys
import traceback
import types
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any

from giramazzo.errors import InputError
from giramazzo.kernel.machine.compiling import digest
from giramazzo.policy.definition import Policy, parameters_for
from giramazzo.policy.fault_messages import line_of_file
from giramazzo.policy.installed import installed
from giramazzo.policy.network import layers_of, networks_in, stored_weights
from giramazzo.policy.release_0_1 import as_in_0_1
from giramazzo.policy.toml_rules.reader import read_policy
from giramazzo.policy.trained_file import Fitted, is_fitted, read_fitted
from giramazzo.settings.error_wording import did_you_mean
from giramazzo.settings.text_files import expanded_path, read_text
from giramazzo.translation import _

LARGEST_POLICY_FILE = 1_000_000
# Replaces `find_here` in this thread, on a cluster's worker, which lacks the user's files.
finder: ContextVar[Callable[[str], tuple[str, Policy]] | None] = ContextVar("finder", default=None)


def find_policy(name: str) -> tuple[str, Policy]:
    """Its short name for tables, and the policy."""
    if elsewhere := finder.get():
        return elsewhere(name)
    return find_here(name)


def find_here(name: str) -> tuple[str, Policy]:
    if name in installed():
        return name, _checked(name, _imported(name, installed()[name].load))
    if _is_trained_file(name):
        path = expanded_path(name)
        found = read_fitted(path)
        base = find_policy(_trained_from(path, found))[1]
        return path.stem, (as_in_0_1(base) if found.of_0_1 else base).fitted(path)
    if name.lower().endswith(".toml"):
        written = read_policy(expanded_path(name))
        return written.name, written
    source, _colon, member = name.rpartition(":")
    if name.lower().endswith(".py"):
        source, member = name, ""
    if source.lower().endswith(".py"):
        module = _run_file(expanded_path(source))
    elif source and all(part.isidentifier() for part in source.split(".")):
        module = _imported(name, lambda: importlib.import_module(source))
    else:
        raise InputError(
            _(
                "There is no policy {name}.{hint} The names are {names}; your own is FILE.toml or "
                "FILE.py:NAME."
            ).format(
                name=repr(name),
                hint=did_you_mean(name.lower(), installed()),
                names=", ".join(sorted(installed())),
            )
        )
    offered = [key for key, value in vars(module).items() if isinstance(value, Policy)]
    if not member and len(offered) == 1:
        member = offered[0]
    if not member and offered:
        raise InputError(
            _("{source} holds several policies: {names}. Name one, as in {source}:{name}.").format(
                source=source, names=", ".join(offered), name=offered[-1]
            )
        )
    if not hasattr(module, member):
        lack = _("{source} has no policy named {name}.") if member else _("{source} has no policy.")
        fix = _("Add a line NAME = Policy(...).")
        if offered:
            fix = _("Write {source}:{name}.").format(source=source, name=offered[-1])
        raise InputError(f"{lack.format(source=source, name=repr(member))} {fix}")
    return member, _checked(name, getattr(module, member))


def widened(policy: Policy) -> Policy:
    """With room to learn new rules, if it is a built-in trained player or was trained from one."""
    if not policy._widening:
        return policy
    (name, widen), fitted = policy._widening, {}
    for players in policy._fitted:
        weights, networks = parameters_for(policy, players), networks_in(policy.parameters)
        wide = widen({key: layers_of(network, weights[key]) for key, network in networks.items()})
        fitted[players] = {key: stored_weights(layers) for key, layers in wide.items()}
    return replace(find_policy(name)[1], name=policy.name, _fitted=fitted, _critics=policy._critics)


def _is_trained_file(name: str) -> bool:
    return name.lower().endswith(".json") or is_fitted(expanded_path(name))


def _names_a_file(name: str) -> bool:
    return name.lower().endswith(".py") or ".py:" in name.lower()


def _trained_from(path: Path, found: Fitted) -> str:
    """The policy whose parameters a trained file holds."""
    name = found.policy
    if _is_trained_file(name):
        raise InputError(
            _("{path} is damaged: it names another trained file. Train it again.").format(path=path)
        )
    return str(path.parent / name) if _names_a_file(name) else name


def source_of(name: str, folder: Path) -> str:
    """What a trained file in `folder` calls this policy, so that the two can move together."""
    if name not in installed() and _is_trained_file(name):
        path = expanded_path(name)
        name = _trained_from(path, read_fitted(path))
    if not _names_a_file(name):
        return name
    try:
        return Path(os.path.relpath(expanded_path(name), folder)).as_posix()
    except ValueError:  # On another drive.
        return str(expanded_path(name).absolute())


def _checked(name: str, found: Any) -> Policy:
    if not isinstance(found, Policy):
        raise InputError(
            _("{name} is a {kind}, not a policy. Make one with Policy(turn=...).").format(
                name=name, kind=type(found).__name__
            )
        )
    return found


def _imported(name: str, load: Any) -> Any:
    try:
        return load()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(
            _("The policy {name} cannot be imported: {cause}").format(name=name, cause=cause)
        ) from error


def _run_file(path: Path) -> types.ModuleType:
    """Read afresh each time, so that an edit counts at once."""
    text = read_text(path, _("policy file"), LARGEST_POLICY_FILE)
    module = types.ModuleType(f"policy_file_{digest(str(path.resolve()).encode(errors='replace'))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(text, str(path), "exec"), vars(module))
    except SyntaxError as error:
        raise InputError(f"{line_of_file(path, error.lineno)}: {error.msg}.") from error
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        place = line_of_file(path, frames[-1].lineno) if frames else path
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
    return module
