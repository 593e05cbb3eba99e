"""Moving a layer's weights along noisy gradients, by SOAP (Vyas and others, 2024).

It is Adam in the axes along which the gradients vary, so features that overlap do not slow it.
"""

import numpy as np

from giramazzo.studies.train.policy_gradient.rollouts import Array

_MOMENTUM, _MEMORY = 0.9, 0.99
_NEW_AXES_EVERY = 10


class Soap:
    def __init__(self, weights: Array) -> None:
        self.weights, self._steps = weights, 0
        self._mean, self._squares = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size)) for size in weights.shape]
        self._axes = [np.eye(size) for size in weights.shape]

    def step(self, gradient: Array, learning_rate: float) -> None:
        if not gradient.any():
            return
        gradient = gradient.astype(float)
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if self._steps % _NEW_AXES_EVERY == 0 or self._steps < _NEW_AXES_EVERY:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        self._steps += 1
        rows, columns = self._axes
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._squares += (1 - _MEMORY) * ((rows.T @ gradient @ columns) ** 2 - self._squares)
        size = np.sqrt(self._squares / (1 - _MEMORY**self._steps))
        step = rows.T @ self._mean @ columns / (size + 1e-4 * size.mean())
        self.weights += learning_rate * rows @ np.clip(step, -3, 3) @ columns.T
