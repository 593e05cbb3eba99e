"""A network among a policy's parameters, and `choose`, which lets it make a decision."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import where, word
from giramazzo.kernel.machine.network_codegen import pick
from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.policy.view import View, position_of
from giramazzo.translation import _

# Trained files hold weights for this many options: the bits of the rulebook's moves.
_MOST_OPTIONS, _MOST_UNITS, _MOST_LAYERS = 28, 256, 4


@dataclass(frozen=True)
class Network:
    """A parameter that learns to `choose`. Until it is trained, every option is as likely.

    features: how many numbers it is given.
    hidden: the number of units in each of its layers.
    options: how many it chooses among. The default is room for `view.legal.all`.
    """

    features: int
    hidden: tuple[int, ...] = (32,)
    options: int = _MOST_OPTIONS

    def __post_init__(self) -> None:
        layers = isinstance(self.hidden, tuple | list) and len(self.hidden) <= _MOST_LAYERS
        whole = layers and all(type(n) is int and 1 <= n <= _MOST_UNITS for n in self._sizes)
        if not whole or self.options > _MOST_OPTIONS:
            raise InputError(
                _(
                    "A Network has 1 to {units} features, 1 to {options} options, and up to "
                    "{layers} hidden layers of 1 to {units} units, such as Network(12, "
                    "hidden=(32,))."
                ).format(units=_MOST_UNITS, options=_MOST_OPTIONS, layers=_MOST_LAYERS)
            )

    @property
    def _sizes(self) -> tuple[int, ...]:
        return self.features, *self.hidden, self.options

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        """Its weights before any training."""
        return np.concatenate(
            fresh_layers(self._sizes, np.random.default_rng(0)), None, dtype=dtype
        )


def fresh_layers(sizes: tuple[int, ...], luck: np.random.Generator) -> list[NDArray[Any]]:
    """LeCun normal initialisation. The last layer is 0, so that every option starts as likely."""
    layers = [luck.normal(0, inputs**-0.5, (sums, inputs + 1)) for inputs, sums in pairwise(sizes)]
    layers[-1][:] = 0
    return layers


def layers_of(network: Network, weights: Any) -> list[NDArray[Any]]:
    """A layer has a row for each sum: a weight for each input, and then the bias."""
    layers, rest = [], np.array(weights, float)
    for inputs, sums in pairwise(network._sizes):
        layers.append(rest[: sums * (inputs + 1)].reshape(sums, -1))
        rest = rest[layers[-1].size :]
    return layers


def stored_weights(layers: list[NDArray[Any]]) -> list[float]:
    """What `layers_of` reads, to as many digits as the kernel keeps."""
    weights: list[float] = np.concatenate(layers, None).round(3).tolist()
    return weights


def networks_in(parameters: Any) -> dict[str, Network]:
    return {name: value for name, value in parameters.items() if isinstance(value, Network)}


def plain_in(parameters: Any) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if not isinstance(value, Network)}


@inline
def choose(
    view: View, network: Any, features: tuple[Any, ...], options: int, again: bool = False
) -> int:
    """One of `options`, a set with a bit for each, such as `view.legal.all`; 0 if it is empty.

    The network, from `view.parameters`, gives each option odds from the features, and `view.luck`
    draws one. Features are numbers or truths, best kept near 1: beyond ±8 they count as ±8.
    A decision that chooses twice says `again` the second time, to get other luck.
    """
    at = position_of(view)
    game = at.game
    who = where(at.question.asked != 0, word(game.slot * MOST_PLAYERS + at.seat), -1)
    # A draw goes by the high bits, and this odd factor stirs the low ones into them.
    luck = word(view.luck * where(again, 0x61C88647, 1))
    return pick(network, features, options, luck, who, game.shown, at.question.block)
