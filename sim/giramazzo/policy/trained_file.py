"""The file that `train` writes: a policy's name, and its parameters for each number of players."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from giramazzo.errors import InputError
from giramazzo.settings.text_files import read_text, write_text

FORMAT = 1
LARGEST_FITTED_FILE = 10_000_000
Parameters = Mapping[str, Any]


class Fitted(NamedTuple):
    policy: str
    by_players: dict[int, Parameters]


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
            return Fitted(str(stored["policy"]), {int(n): dict(values) for n, values in sets})
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{path} is not a policy that giramazzo train wrote, or it is damaged. Train it again."
        ) from None
    raise InputError(f"{path} was written by a newer giramazzo. Upgrade to read it.")


def check_fitted(path: Path, fitted: Fitted, declared: Parameters) -> None:
    """Parameters that the policy has gained since keep their declared values."""
    for values in fitted.by_players.values():
        for name, value in values.items():
            try:
                fits = np.shape(np.asarray(value, float)) == np.shape(declared[name])
            except (KeyError, ValueError, TypeError, OverflowError):
                fits = False
            if not fits:
                raise InputError(
                    f"{path}: its parameter {name} does not fit the policy {fitted.policy} as it "
                    "is now. Train it again."
                )


def write_fitted(path: Path, fitted: Fitted, notes: Mapping[str, Any]) -> None:
    """One parameter a line, after `notes` that say how they were made."""
    head = {"format": FORMAT, "policy": fitted.policy, **notes}
    sets = [
        f'  "{players}": {{\n'
        + ",\n".join(
            f"   {json.dumps(name)}: {json.dumps(np.asarray(v).tolist())}"
            for name, v in values.items()
        )
        + "\n  }"
        for players, values in sorted(fitted.by_players.items())
    ]
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    write_text(path, "\n".join(["{", *lines, ' "parameters": {', ",\n".join(sets), " }", "}", ""]))
