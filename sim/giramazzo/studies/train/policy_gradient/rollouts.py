"""Rollouts, the games to learn from: what each network saw and chose, and the rewards."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.choice_log import ChoiceLog
from giramazzo.kernel.machine.networks import write_network
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.kernel.state import TURN
from giramazzo.policy.network import networks_in
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.policy_gradient.courses import LEAD_WEIGHT
from giramazzo.studies.train.policy_gradient.critic import watching

Array = NDArray[Any]

# Records of choices for one network in one step. Very long games fill it, and are learnt from up to
# that point.
_ROOM = 8000
_kept = threading.local()


class Rollouts(NamedTuple):
    """The logs are by record, word and lane, and last until this thread plays again."""

    choices: Mapping[str, Array]
    looks: Array
    # By game and seat.
    rewards: Array


def _log_for(network: Any, name: str) -> ChoiceLog:
    """Fresh memory for each step would cost more than its games."""
    logs: dict[tuple[str, int], ChoiceLog] = vars(_kept).setdefault("logs", {})
    if (key := (name, network._sizes[0])) not in logs:
        logs[key] = ChoiceLog(network._sizes[0], _ROOM)
    logs[key].take()
    network.log = logs[key].address
    return logs[key]


class PracticeTable:
    """Contestant 0 learns. It makes `decision` itself, and not `like` another."""

    def __init__(self, scenario: Scenario, decision: int) -> None:
        self.table = scenario.table()
        self.rules = self.table.batch.rules
        self._parameters = self.table.parameters_of(0, decision)
        self._critic = watching(self.table)
        other = scenario.line_up.contestants[-1].deciders[TURN]
        self._is_scripted = not networks_in(other.parameters)

    def _rewards(self, row: Array, games: int) -> Array:
        """A share of the win, and a little of the lead."""
        players = self.table.players
        points = row[ROW_COLUMNS["points.0"] :][:players, :games]
        wins = row[ROW_COLUMNS["wins.0"] :][:players, :games] / WHOLE_WIN
        best, second = np.sort(points, axis=0)[:-3:-1]
        lead = (points - np.where(points == best, second, best)) / max(self.rules.target, 1)
        rewards = np.zeros((games, MOST_PLAYERS), np.float32)
        rewards[:, :players] = (wins + LEAD_WEIGHT * np.clip(lead, -1, 1)).T
        return rewards

    def play(
        self,
        networks: Mapping[str, Sequence[Array]],
        critic: Sequence[Array],
        games: int,
        rng: np.random.Generator,
    ) -> Rollouts:
        """One batch, with these layers and in one of the seatings."""
        logs, table = {}, self.table
        for name, layers in networks.items():
            write_network(getattr(self._parameters, name), layers)
            logs[name] = _log_for(getattr(self._parameters, name), name)
        write_network(self._critic.network, critic)
        looks = _log_for(self._critic.network, "")
        seating = int(rng.integers(len(table.seatings)))
        others = np.flatnonzero(table.seatings[seating]).tolist()
        self._critic.scripted = self._is_scripted * sum(1 << seat for seat in others)
        (row,) = table.play(int(rng.integers(2**63)), np.array([[0, 1, games, seating]], np.int64))
        choices = {name: log.take() for name, log in logs.items()}
        return Rollouts(choices, looks.take(), self._rewards(row, games))
