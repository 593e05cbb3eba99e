"""What may follow a policy's name: `+noise=0.2`, `+without=sell_hand`, `+PARAMETER=number`."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from giramazzo.errors import InputError
from giramazzo.kernel.move_masks import PASS, moves_of
from giramazzo.policy.definition import Policy
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.settings.error_wording import did_you_mean
from giramazzo.settings.number_parser import PARAMETER, parse_number
from giramazzo.translation import _

_LAST = re.compile(r"\+\s*(\w+)\s*=([^+/\\:]*)$")
_BARRABLE = [name for name in names_of(RULEBOOK_CATALOGUE.actions) if moves_of(name) != PASS]


@dataclass(frozen=True)
class Modifiers:
    noise: float = 0.0
    barred: int = 0
    parameters: dict[str, float] = field(default_factory=dict)
    barred_new: tuple[str, ...] = ()


def split_modifiers(typed: str) -> tuple[str, list[tuple[str, str]]]:
    """From the end, since a file's path may hold a plus."""
    found: list[tuple[str, str]] = []
    while match := _LAST.search(typed[-200:]):
        found.insert(0, (match[1], match[2].strip()))
        typed = typed[: -len(match[0])].rstrip()
    return typed, found


def _unknown(typed: str, word: str, problem: str, known: Iterable[str]) -> InputError:
    near, fix = did_you_mean(word, known), _("Use {names}.").format(names=", ".join(known))
    return InputError(f"{typed}: {problem.format(word=repr(word))}{near} {fix}")


def _value(typed: str, key: str, text: str) -> float:
    value = number.real() if (number := parse_number(text, PARAMETER)) else np.nan
    if key == "noise" and not 0 <= value <= 1:
        raise InputError(
            _("{typed}: noise must be a share from 0 to 1, such as 0.2.").format(typed=typed)
        )
    if not abs(value) < 2**31:
        raise InputError(
            _("{typed}: {key} must be a number of at most two billion.").format(
                typed=typed, key=key
            )
        )
    return value


def read_modifiers(
    typed: str, given: list[tuple[str, str]], policy: Policy, new_actions: Collection[str]
) -> Modifiers:
    numbers = [name for name, value in policy.parameters.items() if np.isscalar(value)]
    barred, values = 0, dict[str, float]()
    for key, text in given:
        if key == "without":
            if text not in (actions := [*_BARRABLE, *new_actions]):
                raise _unknown(typed, text, _("{word} is not an action."), actions)
            barred |= moves_of(text)
        elif key not in ("noise", *numbers):
            problem = _("{word} is not a modifier of this policy.")
            raise _unknown(typed, key, problem, ["noise", "without", *numbers])
        elif key in values:
            raise InputError(
                _("{typed}: {key} is given twice. Keep one.").format(typed=typed, key=key)
            )
        else:
            values[key] = _value(typed, key, text)
    new = tuple(text for key, text in given if key == "without" and text in new_actions)
    return Modifiers(values.pop("noise", 0.0), barred, values, new)
