"""A policy as its author writes it, and what its four decisions return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from giramazzo.policy.view import View


class Bid(NamedTuple):
    """An opening: the value of the card that is put up, and the gold that is bid for it."""

    card: int
    gold: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Policy:
    """A way to play: up to four plain functions of a `View`.

    turn: one of `view.legal`'s moves.
    free_card: whether to take `view.card`.
    opening: a `Bid`, or None to pass.
    raise_by: the gold to add to `view.bid`, or 0 to drop out.
    like: the policy, or its name, that makes the decisions which this one leaves out.
    parameters: numbers, or lists of numbers, that the functions read as `view.parameters.NAME`.
    prepare: a function of (rules, parameters) whose result takes the parameters' place in the view.
    name: what tables call it when it is passed as an object.
    """

    turn: Callable[[View], int] | None = None
    free_card: Callable[[View], bool] | None = None
    opening: Callable[[View], Bid | None] | None = None
    raise_by: Callable[[View], int] | None = None
    like: "Policy | str" = "greedy"
    parameters: Mapping[str, Any] = field(default_factory=dict, repr=False)
    prepare: Callable[[Any, Mapping[str, Any]], Mapping[str, Any]] | None = None
    name: str = "mine"
