"""The SOAP optimiser (Vyas and others, 2024), which ascends one layer's gradient.

It is Adam in the eigenbases of the running means of GGᵀ and GᵀG, where G is the gradient, so
correlated features do not slow it. The bases follow by orthogonal iteration.
"""

import math

import numpy as np

from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.machine.matrices import COLUMNS, multiply
from giramazzo.kernel.machine.vectors import round_up
from giramazzo.studies.train.policy_gradient.compiling import compiled_as
from giramazzo.studies.train.policy_gradient.rollouts import Array

_BETA1, _BETA2 = np.float32(0.9), np.float32(0.99)
_ONE, _LONGEST = np.float32(1), np.float32(3)
_NEW_BASES_EVERY = 10
# A direction with less than this share of the mean gradient is rounding noise, and is held back.
_DAMPING = 0.003
# What is kept for each side of a layer. The basis has a row for each eigenvector.
_COVARIANCE, _BASIS, _TRANSPOSED = range(3)


@compiled_as("void(f4[:, :, ::1], i8, f4[:, ::1], f8[:, ::1])")
def _new_basis(side: Array, count: int, product: Array, exact: Array) -> None:
    """One step of the power method, then modified Gram-Schmidt, with a column for each vector."""
    multiply(side[_COVARIANCE], side[_TRANSPOSED], product, False)
    shift = 1e-30
    for k in range(count):
        shift += 1e-7 * side[_COVARIANCE, k, k]
    for k in range(count):
        for vector in range(count):
            exact[k, vector] = product[k, vector] + shift * side[_TRANSPOSED, k, vector]
    for vector in range(count):
        overlaps = exact[count, vector:count]
        for later in range(len(overlaps)):
            overlaps[later] = 0
        for k in range(count):
            row, own = exact[k, vector:count], exact[k, vector]
            for later in range(len(row)):
                overlaps[later] += own * row[later]
        square = max(overlaps[0], 1e-300)
        for k in range(count):
            row, own = exact[k, vector:count], exact[k, vector] / square
            side[_BASIS, vector, k] = side[_TRANSPOSED, k, vector] = own * math.sqrt(square)
            for later in range(len(row)):
                row[later] -= own * overlaps[later]


@compiled_as("void(f4[:, ::1], f4[:, ::1], f4[:, :, ::1], f4[:, :, ::1])")
def _add_covariances(gradient: Array, transposed: Array, rows: Array, columns: Array) -> None:
    for side in (rows, columns):
        for k in range(side.shape[1]):
            row = side[_COVARIANCE, k]
            for other in range(len(row)):
                row[other] *= _BETA2
    multiply(gradient, transposed, rows[_COVARIANCE], True)
    multiply(transposed, gradient, columns[_COVARIANCE], True)


@step
def _between(left: Array, matrix: Array, right: Array, scratch: Array, out: Array) -> None:
    multiply(left, matrix, scratch, False)
    multiply(scratch, right, out, False)


@compiled_as("void(f4[:, ::1], f4[:, :, ::1], f4[:, :, ::1], f4[:, :, ::1], f4[:, :, ::1], f4)")
def _direction(
    gradient: Array, rows: Array, columns: Array, moments: Array, work: Array, seen: float
) -> None:
    """It takes the gradient's place. `seen` is Adam's correction, 1 − β₂ᵗ."""
    mean, squares, scratch, own, usual = moments[0], moments[1], work[0], work[1], work[2]
    height, width = gradient.shape
    for i in range(height):
        for j in range(width):
            mean[i, j] += (_ONE - _BETA1) * (gradient[i, j] - mean[i, j])
    _between(rows[_BASIS], gradient, columns[_TRANSPOSED], scratch, own)
    _between(rows[_BASIS], mean, columns[_TRANSPOSED], scratch, usual)
    for i in range(height):
        for j in range(width):
            squares[i, j] += (_ONE - _BETA2) * (own[i, j] * own[i, j] - squares[i, j])
            own[i, j] = np.sqrt(squares[i, j] / seen)
    total = 1e-20
    for i in range(height):
        for j in range(width):
            total += own[i, j]
    floor = np.float32(_DAMPING * total / own.size)
    for i in range(height):
        for j in range(width):
            usual[i, j] = min(max(usual[i, j] / (own[i, j] + floor), -_LONGEST), _LONGEST)
    _between(rows[_TRANSPOSED], usual, columns[_BASIS], scratch, gradient)


def _side(count: int) -> Array:
    side = np.zeros((3, *[round_up(count, COLUMNS)] * 2), np.float32)
    side[_BASIS:, range(count), range(count)] = 1
    return side


class Soap:
    def __init__(self, rows: int, columns: int) -> None:
        self._counts, self._sides = (rows, columns), (_side(rows), _side(columns))
        self.shape = round_up(rows, COLUMNS), round_up(columns, COLUMNS)
        self._moments = np.zeros((2, *self.shape), np.float32)
        self._steps, self._unseen = 0, 1.0

    def direction(self, gradient: Array) -> Array:
        """The step for a learning rate of 1. Both are padded to `shape`."""
        found = np.array(gradient, order="C")
        _add_covariances(found, found.T.copy(), *self._sides)
        if self._steps % _NEW_BASES_EVERY == 0 or self._steps < _NEW_BASES_EVERY:
            for side, count in zip(self._sides, self._counts, strict=True):
                _new_basis(side, count, np.zeros_like(side[0]), np.empty((count + 1, count)))
        self._steps, self._unseen = self._steps + 1, self._unseen * float(_BETA2)
        work = np.zeros((3, *self.shape), np.float32)
        _direction(found, *self._sides, self._moments, work, 1 - self._unseen)
        return found
