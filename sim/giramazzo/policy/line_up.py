"""Who plays: a line-up as typed becomes contestants, and the orders in which they sit."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.kernel.batch_runner import Seating
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.definition import Policy, refitted
from giramazzo.policy.function_snapshots import uses_other_luck
from giramazzo.policy.lookup import find_policy
from giramazzo.policy.modifiers import read_modifiers, split_modifiers
from giramazzo.policy.release_0_1 import as_in_0_1
from giramazzo.settings.error_wording import unused_name
from giramazzo.translation import _

Policies = str | Policy | Sequence[str | Policy]
_LONGEST_CHAIN = 20


@dataclass(frozen=True)
class Contestant:
    name: str
    # For each decision, the policy that defines it: this one, or one that it is `like`.
    deciders: tuple[Policy, ...]
    # The share of its decisions that its stand-in, `random`, makes: epsilon, in epsilon-greedy.
    noise: float = 0.0
    stand_in: tuple[Policy, ...] = ()
    barred: int = 0  # the moves that `+without` names
    barred_new: tuple[str, ...] = ()  # and the new actions, where the rules have them
    # Policies that its playouts name, as they are once they have learnt the rules.
    guides: tuple[Policy, ...] = ()


@dataclass(frozen=True)
class LineUp:
    contestants: tuple[Contestant, ...]
    typed: Seating
    seating: str
    seatings: tuple[Seating, ...]

    @property
    def names(self) -> list[str]:
        """One for each seat, in the order typed."""
        return [self.contestants[number].name for number in self.typed]

    def as_in_0_1(self) -> "LineUp":
        """The same names, for the players that release 0.1 gave them to."""
        then = [replace(x, deciders=tuple(map(as_in_0_1, x.deciders))) for x in self.contestants]
        return replace(self, contestants=tuple(then))


def _check(name: str, policy: Policy) -> None:
    if not isinstance(policy.name, str) or not policy.name.strip():
        raise InputError(
            _('A policy\'s name must be text, such as "mine", not {value}.').format(
                value=repr(policy.name)
            )
        )
    if not isinstance(policy.like, str | Policy):
        raise InputError(
            _('Policy {name}: like must be a Policy, or a name such as "greedy".').format(name=name)
        )
    if not isinstance(policy.parameters, Mapping):
        raise InputError(
            _('Policy {name}: parameters must be a dictionary, such as {{"greed": 2}}.').format(
                name=name
            )
        )


def _decider(name: str, policy: Policy, decision: str) -> Policy:
    for _link in range(_LONGEST_CHAIN):
        _check(name, policy)
        function = getattr(policy, decision)
        if function is None:
            like = policy.like if isinstance(policy.like, Policy) else find_policy(policy.like)[1]
            policy = as_in_0_1(like) if policy._of_0_1 else like
        elif not callable(function):
            raise InputError(
                _("Policy {name}: {decision} must be a function of the view.").format(
                    name=name, decision=decision
                )
            )
        elif uses_other_luck(function):
            raise InputError(
                _(
                    "Policy {name}: its {decision} draws random numbers of its own, so the same "
                    "seed would not give the same games. Use roll(view.luck, sides) or any_of "
                    "instead."
                ).format(name=name, decision=decision)
            )
        else:
            return policy
    raise InputError(
        _("Policy {name}: neither it nor a policy that it is like has a {decision}.").format(
            name=name, decision=decision
        )
    )


def contestant(given: str | Policy, players: int, new_actions: Collection[str] = ()) -> Contestant:
    """`new_actions` are the names that `+without` may take besides the rulebook's."""
    if isinstance(given, Policy):
        return Contestant(given.name, tuple(_decider(given.name, given, d) for d in DECISIONS))
    typed, words = split_modifiers(given)
    name, policy = find_policy(typed)
    modifiers = read_modifiers(given, words, policy, new_actions)
    name += "".join(f"+{key}={text}" for key, text in words)
    plain = contestant(replace(refitted(policy, players, modifiers.parameters), name=name), players)
    stand_in = contestant("random", players).deciders if modifiers.noise else ()
    plain = replace(plain, barred=modifiers.barred, barred_new=modifiers.barred_new)
    return replace(plain, noise=modifiers.noise, stand_in=stand_in)


def _entries(policies: Policies) -> list[str | Policy]:
    if isinstance(policies, str):
        policies = policies.split(",")
    entries = list(policies) if isinstance(policies, Sequence) else [policies]
    for entry in entries or [""]:
        if not isinstance(entry, str | Policy) or not str(entry).strip():
            raise InputError(
                for_caller(
                    _(
                        "--policies: {entry} is not a policy. Give names with commas between "
                        "them, such as greedy,random, or in Python a Policy."
                    )
                ).format(entry=repr(entry))
            )
    return [entry.strip() if isinstance(entry, str) else entry for entry in entries]


def line_up(
    policies: Policies, players: int, seating: str = "all", new_actions: Collection[str] = ()
) -> LineUp:
    entries = _entries(policies)
    if len(entries) > players:
        raise InputError(
            for_caller(
                _(
                    "--policies names {count} players, but the game has {players}. Name "
                    "fewer, or raise --players."
                )
            ).format(count=len(entries), players=players)
        )
    if seating not in ("all", "fixed"):
        raise InputError(
            for_caller(_("--seating must be all or fixed, not {seating}.")).format(
                seating=repr(seating)
            )
        )
    entries += entries[-1:] * (players - len(entries))
    distinct = list(dict.fromkeys(entries))
    typed = tuple(distinct.index(entry) for entry in entries)
    return seated([contestant(entry, players, new_actions) for entry in distinct], typed, seating)


def seated(given: Sequence[Contestant], typed: Seating, seating: str = "all") -> LineUp:
    """`typed` says which contestant has each seat. Two of one name are told apart by a number."""
    contestants: list[Contestant] = []
    for found in given:
        taken = [other.name for other in contestants]
        contestants.append(replace(found, name=unused_name(found.name, taken)))
    orders = dict.fromkeys(itertools.permutations(typed)) if seating == "all" else [typed]
    return LineUp(tuple(contestants), typed, seating, tuple(orders))
