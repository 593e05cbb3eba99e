"""Digests of what decides a scenario's games, so that kept work is never mixed with other work."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.entry import GAMES
from giramazzo.kernel.machine.compiling import digest
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.kernel.state import DECISIONS, TURN
from giramazzo.policy.definition import Policy, parameters_for
from giramazzo.policy.function_snapshots import version_of
from giramazzo.policy.line_up import Contestant
from giramazzo.policy.network import networks_in
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.trained_file import Parameters
from giramazzo.runner.execution.build_id import OURS, build_id
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario

# Stored runs hold digests of these games. To change the numbers is to refuse them all.
_PROBE_GAMES, _PROBE_GAMES_IN_PYTHON = 2400, 4


class PlayFingerprint(NamedTuple):
    """Digests of the policies, and of how the first games end."""

    policies: str
    games: str
    in_python: bool


def digest_of(data: Any) -> str:
    """Of anything that JSON can hold, and of numpy's arrays."""
    text = json.dumps(data, sort_keys=True, default=lambda array: np.asarray(array).tolist())
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _is_ours(function: Any) -> bool:
    package = str(getattr(function, "__module__", "")).partition(".")[0]
    return package in OURS and isinstance(function, FunctionType)


def _code(function: Any) -> str:
    """A built-in function counts by name, so that an upgrade keeps stored runs usable.

    If it now plays otherwise, the digest of the first games shows that.
    """
    if not _is_ours(function) or function.__closure__:
        return version_of(function)
    return ".".join([*function.__module__.split(".")[:2], function.__name__])


def _weights_digested(policy: Policy, players: int) -> Parameters:
    """A study describes its players often, and a network's weights are slow to write as text."""
    found = parameters_for(policy, players)
    weights = {name: np.asarray(found[name], float) for name in networks_in(policy.parameters)}
    return {**found, **{name: digest(each.tobytes()) for name, each in weights.items()}}


def _described(
    who: Contestant, players: int, parameters: Callable[[Policy, int], Parameters] = parameters_for
) -> list[Any]:
    # One policy usually makes all four decisions, and describing it is slow.
    own = {x: [x.prepare and _code(x.prepare), parameters(x, players)] for x in set(who.deciders)}
    deciders = [
        [_code(getattr(each, decision)), *own[each]]
        for each, decision in zip(who.deciders, DECISIONS, strict=True)
    ]
    # Stored runs hold digests from before there were new actions.
    return [who.noise, who.barred, deciders, *who.barred_new]


def _contestants(table: SeatedTable) -> Iterator[Contestant]:
    """Those at the table, and those that they have called on for playouts."""
    yield from table.line_up.contestants
    for other in table._for_playouts.values():
        yield from _contestants(other)


def _play_fingerprint(seed: int, tables: Sequence[SeatedTable], games: int) -> PlayFingerprint:
    (table,) = tables
    in_python = bool(table._callbacks)
    count = min(games, _PROBE_GAMES_IN_PYTHON if in_python else _PROBE_GAMES)
    schedule = schedule_of(0, count, len(table.seatings))
    by_seat = [f"{x}.{seat}" for x in ("points", "gold", "wins") for seat in range(table.players)]
    columns = [ROW_COLUMNS[name] for name in ("rounds", "ending", *by_seat)]
    ends = [
        game
        for batch, line in zip(table.play(seed, schedule), schedule, strict=True)
        for game in batch[columns, : line[GAMES]].T.tolist()
    ]
    policies = [_described(who, table.players) for who in _contestants(table)]
    return PlayFingerprint(digest_of(policies), digest_of(ends), in_python)


def play_fingerprint(
    executor: Executor, scenario: Scenario, games: int, seed: int
) -> PlayFingerprint:
    """Plays the first few of a run's `games`. It survives an upgrade that plays the same games."""
    (found,) = executor.each([scenario], partial(_play_fingerprint, seed), [games])
    return found


def key_of(executor: Executor, scenarios: Sequence[Scenario], seed: int, *more: Any) -> str:
    """A checkpoint's key: a digest of these scenarios' games, of `more`, and of this build."""
    described: list[Any] = []
    # A study's scenarios often share their players.
    seen: dict[int, str] = {}
    for scenario in scenarios:
        seated = scenario.line_up
        if id(seated) not in seen:
            seen[id(seated)] = _players(executor, scenario, seed)
        rules, muting = scenario.rules.to_dict(), astuple(scenario.muting)
        altered = repr(scenario.intervention)
        described.append([rules, muting, altered, seated.seatings, seen[id(seated)]])
    return digest_of([build_id(), described, seed, more])


def _players(executor: Executor, scenario: Scenario, seed: int) -> str:
    contestants = scenario.line_up.contestants
    # Only by playing can it be seen which policy, in which file, the user's playouts call on.
    if not all(_is_ours(each.deciders[TURN].turn) for each in contestants):
        return play_fingerprint(executor, scenario, 1, seed).policies
    return policies_digest(scenario)


def policies_digest(scenario: Scenario) -> str:
    """Of the code and parameters of those at the table. It plays no game."""
    contestants = scenario.line_up.contestants
    return digest_of([_described(who, scenario.players, _weights_digested) for who in contestants])
