"""A policy as its author writes it, and what its four decisions return."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.trained_file import Parameters, check_fitted, read_fitted
from giramazzo.policy.view import View

Decision = TypeVar("Decision", bound=Callable[[View], Any])


class Bid(NamedTuple):
    """An opening: the value of the card that is put up, and the gold that is bid for it.

    `Bid(0, 0)` passes, as None does.
    """

    card: int
    gold: int


def branch_free(decision: Decision) -> Decision:
    """Marks a decision that chooses with `where`, `min` and `max`, and never with an `if`, `and` or
    `or` on what differs between games. It is then vector code however long it is."""
    decision.branch_free = True  # type: ignore[attr-defined]
    return decision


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
    # Internal: by number of players, the parameters that training found.
    _fitted: Mapping[int, Parameters] = field(default_factory=dict, repr=False)
    # Internal: whether the policies that it relies on play as they did in release 0.1.
    _of_0_1: bool = field(default=False, repr=False)
    # Internal: by number of players, the weights of the critic that it learnt with.
    _critics: Mapping[int, Any] = field(default_factory=dict, repr=False)
    # Internal: what takes its place to learn new actions, events and scoring groups, as
    # `module:NAME`, and the function that makes that one's first layers from its own.
    _widening: tuple[str, Callable[[Any], Parameters]] | None = field(default=None, repr=False)

    def fitted(self, path: str | os.PathLike[str]) -> "Policy":
        """This policy with the parameters in a file that `giramazzo train` wrote."""
        found = read_fitted(Path(path))
        check_fitted(Path(path), found, self.parameters)
        by_players = {**self._fitted, **found.by_players}
        critics = {n: each for n, each in self._critics.items() if n not in found.by_players}
        critics |= found.critics
        return replace(self, _fitted=by_players, _critics=critics, name=Path(path).stem)


def own_decisions(policy: Policy) -> list[int]:
    return [number for number, name in enumerate(DECISIONS) if getattr(policy, name) is not None]


def parameters_for(policy: Policy, players: int) -> Parameters:
    """Fitted for this number of players if it was trained for it; otherwise as declared."""
    return {**policy.parameters, **policy._fitted.get(players, {})}


def refitted(policy: Policy, players: int, parameters: Parameters, critic: Any = None) -> Policy:
    changed = {**parameters_for(policy, players), **parameters}
    critics = policy._critics if critic is None else {**policy._critics, players: critic}
    return replace(policy, _fitted={**policy._fitted, players: changed}, _critics=critics)
