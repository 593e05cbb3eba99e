"""Backpropagation of the policy gradient with an entropy bonus, A ∇log π(a|s) + c ∇H(π), and of
the critic's squared error.

A network's layers are one array, by layer, input and sum, padded with zeros. The row after a
layer's inputs holds its biases.
"""

import numpy as np

from giramazzo.kernel.machine.choice_log import CHOICE, FEATURES, OPTIONS, RECORD
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.matrices import COLUMNS, gate, multiply
from giramazzo.kernel.machine.networks import FRACTION_BITS
from giramazzo.kernel.machine.vectors import round_up
from giramazzo.studies.train.policy_gradient.compiling import compiled_as
from giramazzo.studies.train.policy_gradient.rollouts import Array

# Entries at once: few enough to stay in the processor's cache.
CHUNK = 64
_PER_STEP = np.float32(2.0**-FRACTION_BITS)
_ZERO, _ONE = np.float32(0), np.float32(1)


@inline
def _read_features(log: Array, entry: np.uint32, count: int, inputs: Array) -> None:
    record, lane = entry // RECORD, entry % RECORD
    for pair in range((count + 1) // 2):
        both = log[record, FEATURES + pair, lane]
        inputs[2 * pair] = np.float32(np.int16(both)) * _PER_STEP
        inputs[2 * pair + 1] = np.float32(both >> 16) * _PER_STEP
    inputs[count] = 1


@step
def _policy_slopes(
    scores: Array, options: int, choice: int, advantage: float, entropy: float, slopes: Array
) -> None:
    """By the kernel's own odds, which halve for each point that a score falls short."""
    best, total, mean = np.float32(-1e30), _ZERO, _ZERO
    for option in range(len(slopes)):
        best = max(best, scores[option] if (options >> option) & 1 else best)
    for option in range(len(slopes)):
        slopes[option] = 0
        if (options >> option) & 1 and best - scores[option] < 24:
            shortfall = best - scores[option]
            halvings = np.int32(shortfall)
            odds = np.float32(2) - (shortfall - np.float32(halvings))
            slopes[option] = odds = odds * np.float32((1 << 24) >> halvings)
            total += odds
            mean += odds * scores[option]
    mean, share = mean / total, _ONE / total
    for option in range(len(slopes)):
        slopes[option] *= share * (entropy * (mean - scores[option]) - advantage)
    slopes[choice] += advantage


@compiled_as(
    "void(f4[:, :, ::1], f4[:, :, ::1], i8[::1], i4[:, :, ::1], i4[::1], f4[::1], f4[:, ::1],"
    " b1, f4, f4[:, :, ::1], f4[:, :, ::1], f4[:, :, ::1])"
)
def add_gradients(
    layers: Array,
    transposed: Array,
    sizes: Array,
    log: Array,
    picked: Array,
    weights: Array,
    signals: Array,
    is_critic: bool,
    entropy: float,
    units: Array,
    slopes: Array,
    totals: Array,
) -> None:
    """`signals` are errors for the critic, or else advantages. `units` and `slopes` are scratch."""
    last = len(layers) - 1
    for start in range(0, len(picked), CHUNK):
        count = min(CHUNK, len(picked) - start)
        for row in range(count):
            _read_features(log, np.uint32(picked[start + row]), sizes[0], units[0, row])
        for k in range(len(layers) - is_critic):
            inputs, wide = sizes[k] + 1, round_up(sizes[k + 1], COLUMNS)
            multiply(units[k, :count, :inputs], layers[k, :inputs, :wide], units[k + 1], False)
            if k < last:
                gate(units[k + 1, :count, :wide], units[k + 1])
                for row in range(count):
                    units[k + 1, row, sizes[k + 1]] = 1
        for row in range(count):
            entry, weight = picked[start + row], weights[start + row]
            own = slopes[last, row, : sizes[last + 1]]
            if is_critic:
                for place in range(len(own)):
                    own[place] = weight * signals[entry, place]
            else:
                words, scores = log[entry // RECORD, :, entry % RECORD], units[last + 1, row]
                due, bonus = weight * signals[entry, 0], weight * entropy
                _policy_slopes(scores, words[OPTIONS], words[CHOICE], due, bonus, own)
        for k in range(last, -1, -1):
            sums, wide = sizes[k + 1], round_up(sizes[k], COLUMNS)
            above = slopes[k, :count, : round_up(sums, COLUMNS)]
            multiply(units[k, :count, : sizes[k] + 1].T, above, totals[k], True)
            if k:
                multiply(above[:, :sums], transposed[k, :sums, :wide], slopes[k - 1], False)
                gate(slopes[k - 1, :count, :wide], units[k])
