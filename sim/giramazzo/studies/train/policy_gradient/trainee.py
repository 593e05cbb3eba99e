"""A policy in training: each step plays some games, and updates its networks and its critic."""

from collections.abc import Callable

import numpy as np

from giramazzo.kernel.machine.choice_log import RECORD, WHO
from giramazzo.policy.definition import Policy, own_decisions, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import Network, fresh_layers, layers_of, networks_in, stored_weights
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.opponents import OpponentPool, Pairing
from giramazzo.studies.train.policy_gradient.advantages import advantages_of, choice_signals
from giramazzo.studies.train.policy_gradient.courses import (
    GAMES_A_STEP,
    SHARPER,
    Course,
    from_nothing,
    going_on,
)
from giramazzo.studies.train.policy_gradient.critic import critic_network
from giramazzo.studies.train.policy_gradient.rollouts import Array, PracticeTable
from giramazzo.studies.train.policy_gradient.trainable_network import TrainableNetwork

# The shares of the choices, and of the critic's looks, that are learnt from.
_CHOICES_KEPT, _LOOKS_KEPT = 0.25, 0.1
# A network that seldom chooses is learnt from as if it did so at this share of the looks.
_SELDOM = 0.2
# The steps over which the learning rate rises to its first value.
_RISE = 10


def _trained_layers(network: Network, weights: object) -> list[Array] | None:
    *first, last = layers_of(network, weights)
    return [*first, last / SHARPER] if last.any() else None


def _critic_layers(policy: Policy, players: int) -> list[Array] | None:
    network, weights = critic_network(players), policy._critics.get(players, ())
    fits = np.shape(weights) == np.shape(network) and np.isfinite(weights).all()
    return layers_of(network, weights) if fits else None


def course_for(policy: Policy, players: int, steps: int) -> Course:
    weights = parameters_for(policy, players)
    if any(
        _trained_layers(net, weights[name]) for name, net in networks_in(policy.parameters).items()
    ):
        return going_on(steps, _critic_layers(policy, players) is not None)
    return from_nothing(steps)


def _stored(layers: list[Array], sharper: float = 1) -> list[float]:
    return stored_weights([*layers[:-1], layers[-1] * sharper])


class Trainee:
    """It can be pickled between steps. Each step has its own luck, from the seed and its number."""

    def __init__(self, policy: Policy, pool: OpponentPool, course: Course, seed: int) -> None:
        self.pool, self.course, self.steps_done = pool, course, 0
        self._policy, self._seed, players = policy, seed, pool.players
        self._player = contestant(policy, players)
        rng, start = np.random.default_rng([seed, players]), parameters_for(policy, players)
        # One that was never trained starts anew, so that trainings from two seeds share nothing.
        self._networks = {
            name: TrainableNetwork(
                _trained_layers(network, start[name]) or fresh_layers(network._sizes, rng)
            )
            for name, network in networks_in(policy.parameters).items()
        }
        fresh = fresh_layers(critic_network(players)._sizes, rng)
        self._critic = TrainableNetwork(_critic_layers(policy, players) or fresh, is_critic=True)

    def scenario(self, pairing: Pairing) -> Scenario:
        """Against its present self it learns in every seat."""
        alone = pairing.opponent is self._player
        players: list[Contestant] = [self._player, pairing.opponent][: 2 - alone]
        seats = (0, *[len(players) - 1] * (self.pool.players - 1))
        return Scenario(pairing.rules, seated(players, seats), intervention=self.pool.intervention)

    @property
    def scenarios(self) -> list[Scenario]:
        """One for each opponent that it may meet."""
        opponents = self.pool.opponents([self._player])
        return [self.scenario(Pairing(self.pool.rules, each)) for each in opponents]

    def practise(self, steps: int, is_stopped: Callable[[], bool]) -> None:
        tables: dict[int, PracticeTable] = {}
        decision = own_decisions(self._policy)[0]
        for _step in range(min(steps, self.course.steps - self.steps_done)):
            if is_stopped():
                return
            rng = np.random.default_rng([self._seed, self.pool.players, self.steps_done + 1])
            pairing = self.pool.pairing(rng, [self._player])
            kept = tables if pairing.rules is self.pool.rules else {}
            if pairing.style not in kept:
                kept[pairing.style] = PracticeTable(self.scenario(pairing), decision)
            self._learn_at(kept[pairing.style], rng)
            self.steps_done += 1

    def _learn_at(self, table: PracticeTable, rng: np.random.Generator) -> None:
        course, critic, done = self.course, self._critic, self.steps_done / self.course.steps
        layers = {name: each.layers for name, each in self._networks.items()}
        made = table.play(layers, critic.layers, GAMES_A_STEP, rng)
        gae_lambda, looks = 1 - 1 / course.horizon.geometric(done), len(made.looks) * RECORD
        advantages, errors = advantages_of(made, table.rules, course.cost, gae_lambda)
        gradients = critic.gradients(made.looks, errors, _LOOKS_KEPT * looks)
        critic.ascend(gradients, course.critic_learning_rate.linear(done))
        risen = min((self.steps_done + 1 - course.warm_up) / _RISE, 1)
        for name, network in self._networks.items():
            if risen > 0 and len(log := made.choices[name]):
                wanted = _CHOICES_KEPT * max(int((log[:, WHO] >= 0).sum()), _SELDOM * looks)
                signals = choice_signals(log, advantages)
                gradients = network.gradients(log, signals, wanted, course.entropy.geometric(done))
                network.ascend(gradients, risen * course.learning_rate.linear(done))
        if self.steps_done + 1 >= course.steps * (1 - course.averaged):
            for each in (critic, *self._networks.values()):
                each.add_to_mean()

    def trained(self) -> Policy:
        """After the last step."""
        weights = {name: _stored(each.mean, SHARPER) for name, each in self._networks.items()}
        return refitted(self._policy, self.pool.players, weights, _stored(self._critic.mean))
