"""A quantised multilayer perceptron with ReLU units, which samples an option from its scores.

Fixed point gives every processor the same choice, and 16 bits fit twice as many products into an
instruction as floats do. This file is the network's memory and its meaning in Python;
`network_codegen.py` is the same for a block of lanes.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.machine.choice_log import log_choice
from giramazzo.kernel.machine.lanes import below
from giramazzo.kernel.machine.layout import Address, Layout, Many, Memory
from giramazzo.kernel.machine.vectors import WIDTH, round_up
from giramazzo.translation import _

Matrix = NDArray[Any]

# Fixed point: the bits after the point in a feature, a unit or a score, and in a weight.
FRACTION_BITS, WEIGHT_FRACTION_BITS = 8, 10
LARGEST_FEATURE, LARGEST = 8 * 2**FRACTION_BITS - 1, 2**15 - 1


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
    network: Any,
    features: tuple[Any, ...],
    options: int,
    luck: int,
    who: int,
    when: int,
    block: int,
) -> int:
    """One bit of `options`. The last three are for the log; `who` is -1 where nobody is asked."""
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
        log_choice(network.log, [*words, *quantised.view(np.int32)])
    return 1 << choice


def appraise(network: Any, features: tuple[Any, ...], who: int, when: int, block: int) -> None:
    """Log the features, and the sums of a network that has four."""
    quantised = _quantised(network, features)
    log_choice(network.log, [who, when, *_scores(network, quantised), *quantised.view(np.int32)])
