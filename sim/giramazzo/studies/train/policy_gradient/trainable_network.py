"""A network while it is trained: its weights in floats, their running mean, and its optimisers."""

from collections.abc import Sequence

import numpy as np

from giramazzo.kernel.machine.matrices import COLUMNS
from giramazzo.kernel.machine.networks import LARGEST, WEIGHT_FRACTION_BITS
from giramazzo.kernel.machine.vectors import round_up
from giramazzo.studies.train.policy_gradient.advantages import Signals, sample
from giramazzo.studies.train.policy_gradient.gradients import CHUNK, add_gradients
from giramazzo.studies.train.policy_gradient.optimiser import Soap
from giramazzo.studies.train.policy_gradient.rollouts import Array

_HEAVIEST = LARGEST >> WEIGHT_FRACTION_BITS


class TrainableNetwork:
    def __init__(self, layers: Sequence[Array], is_critic: bool = False) -> None:
        """The layers are as `layers_of` gives them."""
        self._sizes = np.array([layers[0].shape[1] - 1, *map(len, layers)], np.int64)
        self._is_critic = is_critic
        self._optimisers = [Soap(*layer.T.shape) for layer in layers]
        rows, columns = np.max([each.shape for each in self._optimisers], axis=0)
        self._weights = np.zeros((len(layers), rows, columns), np.float32)
        for own, layer in zip(self._unpadded(self._weights), layers, strict=True):
            own[:] = layer
        self._sum, self._summed = np.zeros_like(self._weights, float), 0

    def _unpadded(self, weights: Array) -> list[Array]:
        sizes = self._sizes
        return [layer[: sizes[k] + 1, : sizes[k + 1]].T for k, layer in enumerate(weights)]

    @property
    def layers(self) -> list[Array]:
        return self._unpadded(self._weights)

    def gradients(self, log: Array, signals: Signals, wanted: float, entropy: float = 0) -> Array:
        """From a sample of about `wanted` of the log's entries."""
        importance = signals.importance
        picked, weights = np.empty(importance.size, np.int32), np.empty(importance.size, np.float32)
        taken = sample(importance.ravel(), wanted, picked, weights)
        transposed = np.zeros_like(self._weights, shape=np.take(self._weights.shape, [0, 2, 1]))
        for own, layer in zip(transposed[1:], self.layers[1:], strict=True):
            own[: len(layer), : layer.shape[1] - 1] = layer[:, :-1]
        scratch = len(self._sizes), CHUNK, round_up(self._sizes.max() + 2, COLUMNS)
        units, slopes = np.zeros((2, *scratch), np.float32)
        totals = np.zeros_like(self._weights)
        network = self._weights, transposed, self._sizes
        entries = log, picked[:taken], weights[:taken], signals.values.reshape(importance.size, -1)
        add_gradients(*network, *entries, self._is_critic, entropy, units, slopes, totals)
        return totals

    def ascend(self, gradients: Array, learning_rate: float) -> None:
        if not gradients.any():
            return
        for weights, gradient, soap in zip(self._weights, gradients, self._optimisers, strict=True):
            corner = tuple(map(slice, soap.shape))
            weights[corner] += np.float32(learning_rate) * soap.direction(gradient[corner])
        np.clip(self._weights, -_HEAVIEST, _HEAVIEST, out=self._weights)

    def add_to_mean(self) -> None:
        self._sum += self._weights
        self._summed += 1

    @property
    def mean(self) -> list[Array]:
        """It has less of the steps' noise than the last weights do (Polyak-Ruppert averaging)."""
        return self._unpadded(self._sum / self._summed)
