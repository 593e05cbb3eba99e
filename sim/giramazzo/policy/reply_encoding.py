"""From what a policy returns to the one word that the kernel checks.

Anything of the wrong sort becomes `NONSENSE`, or does not compile: a float is never rounded.
"""

from numbers import Integral
from typing import Any

import numpy as np

from giramazzo.kernel.auction import PER_GOLD
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import where, word
from giramazzo.kernel.machine.python_overloads import overload_by_type, unwrap_optional
from giramazzo.kernel.policy_calls import NONSENSE
from giramazzo.policy.definition import Bid

_LARGEST, _LARGEST_BID = 2**31 - 1, 2**29 - 1


def _nothing(_: None) -> int:
    return word(0)


def _whole(value: int) -> int:
    return where((value >= 0) & (value <= _LARGEST), value, NONSENSE)


@overload_by_type({"whole": _whole})
def _present_whole(value: Any) -> int:
    return _whole(int(value)) if isinstance(value, Integral | np.bool_) else NONSENSE


def _maybe_whole(value: Any) -> int:
    return word(0) if value is None else _present_whole(unwrap_optional(value))


@overload_by_type({"none": _nothing, "whole": _whole, "optional": _maybe_whole})
def number_reply(value: Any) -> int:
    return _maybe_whole(value)


def _widened(value: int) -> Any:
    return value + 0  # numba adds in 64 bits


@overload_by_type({"whole": _widened})
def _wide(value: Any) -> Any:
    return value


@inline
def uniform_bid(card: int, gold: int) -> Bid:
    """Replaces `Bid` in compiled code: numba cannot unify bids of 32-bit and 64-bit numbers."""
    return Bid(_wide(card), _wide(gold))


def _bid(bid: Bid) -> int:
    card, gold = number_reply(bid.card), number_reply(bid.gold)
    possible = (card >= 1) & (card <= 3) & (gold >= 0) & (gold <= _LARGEST_BID)
    possible |= (card == 0) & (gold == 0)
    return where(possible, gold * PER_GOLD + card, NONSENSE)


def _maybe_bid(value: Any) -> int:
    return word(0) if value is None else _present_bid(unwrap_optional(value))


@overload_by_type({"Bid": _bid})
def _present_bid(value: Any) -> int:
    return _bid(value) if isinstance(value, Bid) else NONSENSE


@overload_by_type({"none": _nothing, "Bid": _bid, "optional": _maybe_bid})
def opening_reply(value: Any) -> int:
    return _maybe_bid(value)


# By decision.
REPLIES = (number_reply, number_reply, opening_reply, number_reply)
