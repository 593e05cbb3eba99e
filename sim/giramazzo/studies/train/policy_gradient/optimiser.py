"""The SOAP optimiser (Vyas and others, 2024), which ascends one layer's gradient.

It is Adam in the eigenbases of the running means of GGᵀ and GᵀG, where G is the gradient, so
correlated features do not slow it.
"""

import numpy as np

from giramazzo.studies.train.policy_gradient.rollouts import Array

_BETA1, _BETA2 = 0.9, 0.99
_NEW_BASES_EVERY = 10


class Soap:
    def __init__(self, weights: Array) -> None:
        self.weights, self._steps = weights, 0
        self._mean, self._squares = np.zeros_like(weights), np.zeros_like(weights)
        self._covariances = [np.zeros((size, size)) for size in weights.shape]
        self._bases = [np.eye(size) for size in weights.shape]

    def step(self, gradient: Array, learning_rate: float) -> None:
        if not gradient.any():
            return
        gradient = gradient.astype(float)
        for running, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            running += (1 - _BETA2) * (side @ side.T - running)
        if self._steps % _NEW_BASES_EVERY == 0 or self._steps < _NEW_BASES_EVERY:
            self._bases = [np.linalg.eigh(each)[1] for each in self._covariances]
        self._steps += 1
        rows, columns = self._bases
        self._mean += (1 - _BETA1) * (gradient - self._mean)
        self._squares += (1 - _BETA2) * ((rows.T @ gradient @ columns) ** 2 - self._squares)
        size = np.sqrt(self._squares / (1 - _BETA2**self._steps))
        step = rows.T @ self._mean @ columns / (size + 1e-4 * size.mean())
        self.weights += learning_rate * rows @ np.clip(step, -3, 3) @ columns.T
