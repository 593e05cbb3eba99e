"""A small neural network that picks one of some options, in whole numbers.

Whole numbers give every processor the same choice, and 16 bits fit twice as many products into an
instruction as floats do. This file is the network's memory and its meaning in Python;
`network_code.py` is the same for a block of lanes.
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
from giramazzo.kernel.machine.vectors import WIDTH

Matrix = NDArray[Any]

# The binary places of a feature, a unit or a score, and those of a weight.
PLACES, WEIGHT_PLACES = 8, 10
LARGEST_FEATURE, LARGEST = 8 * 2**PLACES - 1, 2**15 - 1
# Notes start with the number of lanes written and the room for them. A record is one block of
# choices: these four words for each lane, and then the features, two to a word.
NOTES_HEAD = 16
WHO, WHEN, OPTIONS, CHOICE, FEATURES = range(5)


def padded(sizes: Sequence[int]) -> list[int]:
    """Inputs go in pairs, and sums are made at least four at a time."""
    return [sizes[0] + sizes[0] % 2, *(size + -size % 4 for size in sizes[1:])]


@cache
def network_layout(sizes: tuple[int, ...]) -> type[Layout]:
    """For each layer, a row of biases and then a row of weights for each pair of inputs."""
    words = sum((1 + inputs // 2) * sums for inputs, sums in pairwise(padded(sizes)))
    # A row is read in whole vectors, which may run past the last weight.
    fields = {"notes": Address, "weights": Annotated[Many[int], words + WIDTH]}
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
        whole = np.clip(np.rint(layer * 2**WEIGHT_PLACES), -LARGEST, LARGEST)
        biases, weights = np.zeros(sums, np.int32), np.zeros((sums, inputs), np.int16)
        biases[: len(layer)] = whole[:, -1] * 2**PLACES
        weights[: len(layer), : layer.shape[1] - 1] = whole[:, :-1]
        words += [biases, weights.view(np.int32).T.ravel()]
    _weights_of(network)[:-WIDTH] = np.concatenate(words)


class Notes:
    """Room for the choices that a network makes, for training. When it is full, they stop."""

    def __init__(self, features: int, records: int) -> None:
        self._words = FEATURES + padded([features])[0] // 2
        self._memory = new_memory(NOTES_HEAD + records * self._words * WIDTH)
        self._memory[1] = records * WIDTH
        self.address: int = self._memory.ctypes.data

    def take(self) -> Memory:
        """By record, word and lane, until the next choice writes over them."""
        count, self._memory[0] = -(-self._memory[0] // WIDTH), 0
        return self._memory[NOTES_HEAD:].reshape(-1, self._words, WIDTH)[:count]


def _note(address: int, words: Sequence[int]) -> None:
    head = (ctypes.c_int32 * 2).from_address(address)
    if head[0] < head[1]:
        record, (number, lane) = ctypes.c_int32 * (len(words) * WIDTH), divmod(head[0], WIDTH)
        at = address + 4 * NOTES_HEAD + number * ctypes.sizeof(record)
        lanes = np.ctypeslib.as_array(record.from_address(at)).reshape(-1, WIDTH)
        lanes[WHO, lane:], lanes[:, lane] = -1, words
        head[0] += 1


def _scores(network: Any, features: NDArray[np.int16]) -> list[int]:
    words, units = _weights_of(network), features.astype(np.int32)
    for inputs, count in pairwise(padded(network._sizes)):
        rows, words = np.split(words, [(1 + inputs // 2) * count])
        weights = rows[count:].reshape(-1, count).T.copy().view(np.int16)
        sums = (rows[:count] + weights @ units) >> WEIGHT_PLACES
        units = np.clip(sums, 0, LARGEST)
    scores: list[int] = sums.tolist()
    return scores


def _odds(shortfall: int) -> int:
    """Halved by each whole unit by which a score is below the best, and straight in between."""
    halvings, rest = divmod(shortfall, 1 << PLACES)
    return (((2 << PLACES) - rest) << 15) >> halvings


def _check(network: Any, features: Any) -> None:
    if not (isinstance(network, Layout) and hasattr(network, "_sizes")):
        raise TypeError("choose needs a network from the view, as in view.parameters.NAME")
    if not (isinstance(features, tuple) and all(map(np.isscalar, features))):
        raise TypeError("choose needs a tuple of features, each a single number or truth")
    if len(features) != (wanted := network._sizes[0]):
        raise ValueError(f"the network has {wanted} features, and was given {len(features)}")


def pick(
    network: Any, features: tuple[Any, ...], options: int, luck: int, who: int, when: int
) -> int:
    """One bit of `options`. The last two are for the notes; `who` is -1 where nobody is asked."""
    _check(network, features)
    sizes = network._sizes
    numbers = np.array([*features, 0][: padded(sizes)[0]], np.float32)
    limit = LARGEST_FEATURE / 2**PLACES
    whole = (np.maximum(np.fmin(numbers, limit), -limit) * 2**PLACES).astype(np.int16)
    options = int(options) & (2 ** sizes[-1] - 1)
    if not options:
        return 0
    scores = {k: score for k, score in enumerate(_scores(network, whole)) if (options >> k) & 1}
    best = max(scores.values())
    odds = np.cumsum([_odds(best - score) for score in scores.values()])
    choice: int = list(scores)[np.searchsorted(odds, below(luck, odds[-1]), "right")]
    if network.notes:
        _note(network.notes, [who, when, options, choice, *whole.view(np.int32)])
    return 1 << choice
