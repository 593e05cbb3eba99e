"""Rollouts, the games to learn from: what each network saw and chose, and the rewards."""

import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.machine.networks import CHOICE, FEATURES, OPTIONS, WHEN, WHO, ChoiceLog
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.policy.network import Network
from giramazzo.policy.seated_table import SeatedTable

Array = NDArray[Any]

# Blocks of choices for one network in one task. Very long games fill it, and are learnt from up to
# that point.
_ROOM = 4000
# Reward shaping: a lead of the whole target counts as this many wins, which lowers the variance.
_LEAD_WEIGHT = 0.25
_kept = threading.local()


class Learner(NamedTuple):
    """Contestant 0: its networks, and a decision that it makes itself and not `like` another."""

    networks: Mapping[str, Network]
    decision: int


class Choices(NamedTuple):
    """One network's, in the order in which they were made. `who` is one player in one game."""

    who: Array
    when: Array
    options: Array
    choice: Array
    # A column for each choice, and a row for each pair of features.
    features: Array


def _choices(notes: ChoiceLog) -> Choices:
    words = notes.take()
    words = words.transpose(1, 0, 2).reshape(words.shape[1], -1)
    words = np.compress(words[WHO] >= 0, words, axis=1)
    return Choices(words[WHO], words[WHEN], words[OPTIONS], words[CHOICE], words[FEATURES:])


def _rewards(table: SeatedTable, rows: Array) -> Array:
    """By `who`: its share of the win above par, and a little of its lead."""
    players = table.players
    points = rows[:, ROW_COLUMNS["points.0"] :][:, :players]
    wins = rows[:, ROW_COLUMNS["wins.0"] :][:, :players] / WHOLE_WIN - 1 / players
    best, second = np.sort(points, axis=1)[:, :-3:-1].transpose(1, 0, 2)[:, :, None]
    lead = (points - np.where(points == best, second, best)) / max(table.batch.rules.target, 1)
    rewards = np.zeros((len(rows), rows.shape[2], MOST_PLAYERS), np.float32)
    rewards[:, :, :players] = (wins + _LEAD_WEIGHT * np.clip(lead, -1, 1)).transpose(0, 2, 1)
    return rewards.ravel()


def rollouts(
    table: SeatedTable, learner: Learner, games: int, seed: int
) -> tuple[dict[str, Choices], Array]:
    """The learner's choices, and the reward of each `who`."""
    notes: dict[str, ChoiceLog] = {}
    for name, network in learner.networks.items():
        # Fresh memory for each task would cost more than its games.
        key = name, network.features
        if key not in vars(_kept).setdefault("notes", {}):
            _kept.notes[key] = ChoiceLog(network.features, _ROOM)
        notes[name] = _kept.notes[key]
        notes[name].take()
        getattr(table.parameters_of(0, learner.decision), name).log = notes[name].address
    rows = table.play(seed, schedule_of(0, games, len(table.seatings)))
    return {name: _choices(each) for name, each in notes.items()}, _rewards(table, rows)
