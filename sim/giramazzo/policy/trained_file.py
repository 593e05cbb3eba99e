"""The file that `train` writes: a policy's name, and its parameters for each number of players."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from giramazzo.errors import InputError
from giramazzo.settings.checksums import BLANK, checksum_holds, with_checksum
from giramazzo.settings.output_files import PLAIN_JSON, FileKind, text_bytes, write_output
from giramazzo.settings.text_files import read_text
from giramazzo.translation import _

FORMAT = 1
LARGEST_FITTED_FILE = 10_000_000
# Release 0.1 wrote these before the parameters, and no checksum.
_HEAD_OF_0_1 = {
    "format",
    "policy",
    "command",
    "version",
    "rules",
    "variety",
    "games",
    "seed",
    "checks",
}
Parameters = Mapping[str, Any]


class Fitted(NamedTuple):
    policy: str
    by_players: dict[int, Parameters]
    of_0_1: bool = False
    # By number of players, the weights of the critic that it goes on learning with.
    critics: Mapping[int, Any] = {}


def is_fitted(path: Path) -> bool:
    """Whether a file is one that `train` wrote, or was once: whatever its name."""
    try:
        text = read_text(path, "trained policy", LARGEST_FITTED_FILE)
    except InputError:
        return False
    try:
        return {"format", "policy"} <= set(json.loads(text).keys())
    except (ValueError, AttributeError, RecursionError):  # A damaged one still starts like one.
        return (
            text.lstrip().startswith("{") and '"format"' in text[:200] and '"policy"' in text[:200]
        )


def read_fitted(path: Path) -> Fitted:
    text = read_text(path, "trained policy", LARGEST_FITTED_FILE)
    try:
        stored = json.loads(text)
        newer = stored["format"] > FORMAT
        if not newer:
            sets = stored["parameters"].items()
            by_players: dict[int, Parameters] = {int(n): dict(values) for n, values in sets}
            critics = {int(n): np.array(w, float) for n, w in stored.get("critics", {}).items()}
            return Fitted(str(stored["policy"]), by_players, "checksum" not in stored, critics)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        message = _(
            "{path} is not a policy that giramazzo train wrote, or it is damaged. Train it again."
        )
        raise InputError(message.format(path=path)) from None
    message = _("{path} was written by a newer giramazzo. Upgrade to read it.")
    raise InputError(message.format(path=path))


def check_fitted(path: Path, fitted: Fitted, declared: Parameters) -> None:
    """Parameters that the policy has gained since keep their declared values."""
    for values in fitted.by_players.values():
        for name, value in values.items():
            try:
                fits = np.shape(np.asarray(value, float)) == np.shape(declared[name])
            except (KeyError, ValueError, TypeError, OverflowError):
                fits = False
            if not fits:
                message = _(
                    "{path}: its parameter {name} does not fit the policy {policy} as it is now. "
                    "Train it again."
                )
                raise InputError(message.format(path=path, name=name, policy=fitted.policy))


def _laid_out(head: Mapping[str, Any], by_players: Mapping[Any, Parameters]) -> str:
    """One parameter a line."""
    sets = [
        f'  "{players}": {{\n'
        + ",\n".join(
            f"   {json.dumps(name)}: {json.dumps(np.asarray(v).tolist())}"
            for name, v in values.items()
        )
        + "\n  }"
        for players, values in sorted(by_players.items())
    ]
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    return "\n".join(["{", *lines, ' "parameters": {', ",\n".join(sets), " }", "}", ""])


def _is_ours(path: Path) -> bool:
    """Somebody else's JSON may well have a format and a policy."""
    return is_fitted(path) and any(key in path.read_bytes() for key in (b"parameters", b"train"))


def _is_unedited(_path: Path, content: bytes) -> bool:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        stored = json.loads(content)
        if "checksum" in stored:
            return checksum_holds(content)
        head = {key: value for key, value in stored.items() if key in _HEAD_OF_0_1}
        again = _laid_out(head, stored["parameters"])
        return again.encode() == content.replace(b"\r\n", b"\n")
    return False


def trained_files() -> FileKind:
    return FileKind(
        PLAIN_JSON,
        _("{path}: A trained policy cannot be written as {suffix}. End the name in .json."),
        _("{path} exists, and is not a trained policy. Choose another name."),
        _is_ours,
        _is_unedited,
    )


def write_fitted(path: Path, fitted: Fitted, notes: Mapping[str, Any]) -> None:
    """`notes` say how the parameters were made."""
    head = {"format": FORMAT, "policy": fitted.policy, **notes, "checksum": BLANK}
    if fitted.critics:
        head["critics"] = {n: np.asarray(w).tolist() for n, w in sorted(fitted.critics.items())}
    text = with_checksum(_laid_out(head, fitted.by_players).encode()).decode()
    write_output(path, trained_files(), text_bytes(text))
