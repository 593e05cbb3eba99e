"""A policy for people: who makes each of its decisions, and its parameters."""

import inspect
from collections.abc import Iterator
from typing import Any

import numpy as np

from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.definition import Policy
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.translation import _, number


def _made_by(policy: Policy, decision: str) -> str:
    function = getattr(policy, decision)
    if function is None:
        like = policy.like.name if isinstance(policy.like, Policy) else policy.like
        return _("As {policy} does.").format(policy=like)
    said = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
    return said or _("By a function of its own.")


def _value(value: Any) -> str:
    try:
        numbers = np.asarray(value, float)
    except (TypeError, ValueError):  # Playing it says what is wrong.
        return str(value)[:60]
    if numbers.size > 6:
        return _("{count} numbers").format(count=number(numbers.size))
    return "; ".join(map(plain_number, numbers.ravel().tolist()))


def policy_blocks(policy: Policy) -> Iterator[Block]:
    rows = [[decision, _made_by(policy, decision)] for decision in DECISIONS]
    title = _("Policy {name}").format(name=policy.name)
    yield TextTable(title, "", [_("Decision"), _("How it is made")], rows, labels=2)
    if policy.parameters:
        rows = [[str(name), _value(value)] for name, value in policy.parameters.items()]
        yield TextTable(_("Parameters as declared"), "", [_("Name"), _("Value")], rows)
    if policy._fitted:
        counts = ", ".join(map(number, sorted(policy._fitted)))
        yield Line(
            _("Trained values take their place with {counts} players.").format(counts=counts)
        )
