"""A quantised multilayer perceptron with ReLU units, which samples an option from its scores.

Fixed point gives every processor the same choice, and 16 bits fit twice as many products into an
instruction as floats do. This file is the network's memory and its meaning in Python;
`network_codegen.py` is the same for a block of lanes.
"""

import ctypes
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.lanes import below
from giramazzo.kernel.machine.layout import Address, Layout, Many, Memory, new_memory
from giramazzo.kernel.machine.vectors import WIDTH, round_up
from giramazzo.translation import _

Matrix = NDArray[Any]

# Fixed point: the bits after the point in a feature, a unit or a score, and in a weight.
FRACTION_BITS, WEIGHT_FRACTION_BITS = 8, 10
LARGEST_FEATURE, LARGEST = 8 * 2**FRACTION_BITS - 1, 2**15 - 1
# A log starts with the number of lanes written and the room for them. A record is one block of
# choices: these six words for each lane, and then the features, two to a word. The choice had
# `ODDS` in `ALL_ODDS`. `appraise` writes its four sums in place of the last four.
LOG_HEAD = 16
WHO, WHEN, OPTIONS, CHOICE, ODDS, ALL_ODDS, FEATURES = range(7)
SUMS = OPTIONS


def padded(sizes: Sequence[int]) -> list[int]:
    """Inputs go in pairs, and sums are made at least four at a time."""
    return [round_up(sizes[0], 2), *(round_up(size, 4) for size in sizes[1:])]


@cache
def network_layout(sizes: tuple[int, ...]) -> type[Layout]:
    """For each layer, a row of biases and then a row of weights for each pair of inputs."""
    words = sum((1 + inputs // 2) * sums for inputs, sums in pairwise(padded(sizes)))
    # A row is read in whole vectors, which may run past the last weight.
    fields = {"log": Address, "weights": Annotated[Many[int], words + WIDTH]}
    members = {"__annotations__": fields, "__slots__": (), "_sizes": sizes}
    return type("Network_" + "_".join(map(str, sizes)), (Layout,), members)


def has_networks(layout: type[Layout]) -> bool:
    return any(hasattr(kind, "_sizes") for kind, _ in layout._fields.values())


def _weights_of(network: Any) -> Memory:
    memory: Memory = network._memory[network.weights._offset :][: len(network.weights)]
    return memory


def write_network(network: Any, layers: Sequence[Matrix]) -> None:
    """A layer has a row for each sum: a weight for each input, and then the bias."""
    words = []
    for layer, (inputs, sums) in zip(layers, pairwise(padded(network._sizes)), strict=True):
        quantised = np.clip(np.rint(layer * 2**WEIGHT_FRACTION_BITS), -LARGEST, LARGEST)
        biases, weights = np.zeros(sums, np.int32), np.zeros((sums, inputs), np.int16)
        biases[: len(layer)] = quantised[:, -1] * 2**FRACTION_BITS
        weights[: len(layer), : layer.shape[1] - 1] = quantised[:, :-1]
        words += [biases, weights.view(np.int32).T.ravel()]
    _weights_of(network)[:-WIDTH] = np.concatenate(words)


class ChoiceLog:
    """A buffer of the choices that a network makes, for training. When full, it drops the rest."""

    def __init__(self, features: int, records: int) -> None:
        self._words = FEATURES + padded([features])[0] // 2
        self._memory = new_memory(LOG_HEAD + records * self._words * WIDTH)
        self._memory[1] = records * WIDTH
        self.address: int = self._memory.ctypes.data

    def take(self) -> Memory:
        """By record, word and lane, until the next choice writes over them."""
        count, self._memory[0] = -(-self._memory[0] // WIDTH), 0
        return self._memory[LOG_HEAD:].reshape(-1, self._words, WIDTH)[:count]


def _log_pick(address: int, words: Sequence[int]) -> None:
    head = (ctypes.c_int32 * 2).from_address(address)
    if head[0] < head[1]:
        record, (number, lane) = ctypes.c_int32 * (len(words) * WIDTH), divmod(head[0], WIDTH)
        at = address + 4 * LOG_HEAD + number * ctypes.sizeof(record)
        lanes = np.ctypeslib.as_array(record.from_address(at)).reshape(-1, WIDTH)
        lanes[WHO, lane:], lanes[:, lane] = -1, words
        head[0] += 1


def _quantised(network: Any, features: tuple[Any, ...]) -> NDArray[np.int16]:
    numbers = np.array([*features, 0][: padded(network._sizes)[0]], np.float32)
    limit = LARGEST_FEATURE / 2**FRACTION_BITS
    clipped = np.maximum(np.fmin(numbers, limit), -limit)
    return np.asarray(clipped * 2**FRACTION_BITS).astype(np.int16)


def _scores(network: Any, features: NDArray[np.int16]) -> list[int]:
    words, units = _weights_of(network), features.astype(np.int32)
    for inputs, count in pairwise(padded(network._sizes)):
        rows, words = np.split(words, [(1 + inputs // 2) * count])
        weights = rows[count:].reshape(-1, count).T.copy().view(np.int16)
        sums = (rows[:count] + weights @ units) >> WEIGHT_FRACTION_BITS
        units = np.clip(sums, 0, LARGEST)
    scores: list[int] = sums.tolist()
    return scores


def _odds(shortfall: int) -> int:
    """A base-2 softmax weight: proportional to 2 ** -shortfall, linear between whole numbers."""
    halvings, rest = divmod(shortfall, 1 << FRACTION_BITS)
    return (((2 << FRACTION_BITS) - rest) << 15) >> halvings


def _check(network: Any, features: Any) -> None:
    if not (isinstance(network, Layout) and hasattr(network, "_sizes")):
        raise TypeError(_("choose needs a network from the view, as in view.parameters.NAME"))
    if not (isinstance(features, tuple) and all(map(np.isscalar, features))):
        raise TypeError(_("choose needs a tuple of features, each a single number or truth"))
    if len(features) != (wanted := network._sizes[0]):
        raise ValueError(
            _("the network has {wanted} features, and was given {count}").format(
                wanted=wanted, count=len(features)
            )
        )


def pick(
    network: Any, features: tuple[Any, ...], options: int, luck: int, who: int, when: int
) -> int:
    """One bit of `options`. The last two are for the log; `who` is -1 where nobody is asked."""
    _check(network, features)
    quantised = _quantised(network, features)
    options = int(options) & (2 ** network._sizes[-1] - 1)
    if not options:
        return 0
    scores = {k: score for k, score in enumerate(_scores(network, quantised)) if (options >> k) & 1}
    best = max(scores.values())
    odds = np.cumsum([_odds(best - score) for score in scores.values()])
    choice: int = list(scores)[np.searchsorted(odds, below(luck, odds[-1]), "right")]
    if network.log:
        words = [who, when, options, choice, _odds(best - scores[choice]), odds[-1]]
        _log_pick(network.log, [*words, *quantised.view(np.int32)])
    return 1 << choice


def appraise(network: Any, features: tuple[Any, ...], who: int, when: int) -> None:
    """Log the features, and the sums of a network that has four."""
    quantised = _quantised(network, features)
    _log_pick(network.log, [who, when, *_scores(network, quantised), *quantised.view(np.int32)])
