"""Layered networks whose inputs, weights or both are fuzzy numbers."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple, Self

import attrs
import numpy as np

from softlib._core.arrays import blocks
from softlib._core.checks import (
    Array,
    Seed,
    check_array_size,
    check_choice,
    check_integer,
    random_generator,
)
from softlib._core.options import in_words
from softlib.fuzzy import FuzzyNumber, intervals
from softlib.fuzzy.numbers import LEVELS, levels_in
from softlib.language import _
from softlib.neural.activations import ACTIVATIONS

MAX_LEVELS = 201  # in training
MAX_NUMBERS = 20_000_000  # in a random net, a population or a history: 160 MB
SYNAPSES = {"product": intervals.multiply, "min": intervals.minimum, "max": intervals.maximum}
# None of these falls when an argument rises, so each acts on lower and upper ends separately.
JOINS: dict[str, np.ufunc] = {"sum": np.add, "max": np.maximum, "min": np.minimum}


class FuzzyLayer(NamedTuple):
    """The values at one layer of a :class:`FuzzyNet`: outputs = f(net)."""

    inputs: FuzzyNumber
    net: FuzzyNumber
    outputs: FuzzyNumber


class Scaling(NamedTuple):
    """The standardised units in which a :class:`FuzzyNet`'s layers work.

    The first layer is fed (X − input_center) / input_scale, and with `add_bias` a further input
    of 1. The last layer's Y is returned as Y · output_scale + output_center.
    """

    input_center: Array = np.zeros(1)
    input_scale: Array = np.ones(1)
    output_center: Array = np.zeros(1)
    output_scale: Array = np.ones(1)
    add_bias: bool = False

    @property
    def shifts(self) -> bool:
        return bool(self.add_bias or self.input_center.any() or self.output_center.any())

    def inputs(self, x: FuzzyNumber) -> FuzzyNumber:
        x = (x - self.input_center) / self.input_scale
        ones = np.ones((*x.shape[:-1], int(self.add_bias), x.levels))
        return FuzzyNumber.unchecked(*(np.append(end, ones, -2) for end in (x.lower, x.upper)))

    def patterns(self, x: FuzzyNumber, t: FuzzyNumber) -> tuple[FuzzyNumber, FuzzyNumber]:
        return self.inputs(x), (t - self.output_center) / self.output_scale


def _as_layers(weights: Sequence[Any]) -> tuple[Any, ...]:
    # Real weights stay real, so that they suit inputs with any number of cuts.
    return tuple(FuzzyNumber.of(w) if levels_in(w) else FuzzyNumber.of(w).peak for w in weights)


@attrs.frozen(eq=False, repr=False)
class FuzzyNet:
    """Layers of neurons Z_k = f(Σᵢ Xᵢ·W_kᵢ), computed in fuzzy arithmetic.

    Real inputs with fuzzy weights make an FNN1, fuzzy inputs with real weights an FNN2, and both
    fuzzy an FNN3. Another `synapse` or `join` makes a hybrid net. For a bias, add an input of 1.

    Args:
        weights: For each layer, a (neurons, inputs) matrix of real or fuzzy numbers. Further
            axes in front hold many nets at once, and broadcast against those of the inputs.
        activation: The name of f, such as ``logistic`` or ``linear``, or a name for each layer.
        synapse: What combines an input with its weight: ``product``, ``min`` or ``max``.
        join: What combines a neuron's synapses: ``sum``, ``max`` or ``min``.
        scaling: The :class:`Scaling` of a net that was trained on standardised data. Its weights
            then belong to those units, while :meth:`evaluate` works in the data's own.
        untrained: Whether the weights are arbitrary, so that training may choose their units.

    >>> net = FuzzyNet([[[1, -1], [2, 1], [-1, 0.5]], [[1, -2, 1.5]]])
    >>> net.evaluate(FuzzyNumber.triangle([0, -1], [0.5, 0], [1, 1]))
    [≈(0.2038, 0.4321, 0.7819)]
    """

    weights: tuple[Any, ...] = attrs.field(converter=_as_layers)
    activation: str | Sequence[str] = "logistic"
    synapse: str = attrs.field(default="product", kw_only=True)
    join: str = attrs.field(default="sum", kw_only=True)
    scaling: Scaling | None = attrs.field(default=None, kw_only=True)
    untrained: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        layers = self.weights
        if not layers:
            raise ValueError("a net needs a list of one or more weight matrices")
        for k, layer in enumerate(layers):
            if len(layer.shape) < 2 or 0 in layer.shape:
                raise ValueError(
                    f"layer {k + 1} needs a (neurons, inputs) matrix, not the shape {layer.shape}"
                )
            if k and layer.shape[-1] != layers[k - 1].shape[-2]:
                raise ValueError(
                    f"layer {k + 1} takes {layer.shape[-1]} input(s), "
                    f"but layer {k} has {layers[k - 1].shape[-2]} neuron(s)"
                )
        if len(self.activations) != len(layers):
            raise ValueError(
                f"{len(layers)} layer(s) cannot have the activations {self.activation}"
            )
        for name in self.activations:
            check_choice("activation", name, ACTIVATIONS)
        check_choice("synapse", self.synapse, SYNAPSES)
        check_choice("join", self.join, JOINS)

    @property
    def activations(self) -> tuple[str, ...]:
        """The name of each layer's f."""
        if isinstance(self.activation, list | tuple):
            return tuple(self.activation)
        return (str(self.activation),) * len(self.weights)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of neurons in each layer."""
        inputs = self.weights[0].shape[-1] - bool(self.scaling and self.scaling.add_bias)
        return (inputs, *(layer.shape[-2] for layer in self.weights))

    @property
    def unnested(self) -> int:
        """How many weights are not fuzzy numbers, because their cuts do not nest."""
        return sum(int((~FuzzyNumber.of(layer).nested).sum()) for layer in self.weights)

    def replace(self, **changes: Any) -> Self:
        """A copy with other weights or operations, such as ``replace(join="max")``."""
        changes.setdefault("untrained", self.untrained and "weights" not in changes)
        return attrs.evolve(self, **changes)

    def evaluate(self, inputs: Any) -> FuzzyNumber:
        """The (…, outputs) fuzzy numbers for (…, inputs) real or fuzzy ones."""
        y = self.forward(inputs)[-1].outputs
        return y * self.scaling.output_scale + self.scaling.output_center if self.scaling else y

    def forward(self, inputs: Any) -> list[FuzzyLayer]:
        """Like :meth:`evaluate`, but keeps the values at every layer, in the units of `scaling`."""
        x = FuzzyNumber.of(inputs, levels_in(self.weights))
        if x.shape[-1:] != self.sizes[:1]:
            raise ValueError(
                f"each pattern needs {self.sizes[0]} input(s), but the input has shape {x.shape}"
            )
        if self.scaling:
            x = self.scaling.inputs(x)
        layers = []
        for weights, name in zip(self.weights, self.activations, strict=True):
            net = self._net_input(x, FuzzyNumber.of(weights, x.levels))
            f = ACTIVATIONS[name]
            layers.append(FuzzyLayer(x, net, FuzzyNumber.unchecked(f(net.lower), f(net.upper))))
            x = layers[-1].outputs
        return layers

    def _net_input(self, x: FuzzyNumber, w: FuzzyNumber) -> FuzzyNumber:
        synapse, join = SYNAPSES[self.synapse], JOINS[self.join]

        def joined(i: slice) -> Array:
            inputs = x.lower[..., None, i, :], x.upper[..., None, i, :]
            parts = synapse(inputs, (w.lower[..., i, :], w.upper[..., i, :]))
            return np.array([reduce(join, np.rollaxis(ends, -2)) for ends in parts])

        # A few inputs at a time, which keeps the products in the processor's cache.
        size = 8 * np.broadcast(x.lower[..., None, 0, :], w.lower[..., 0, :]).size
        return FuzzyNumber.unchecked(*reduce(join, map(joined, blocks(x.shape[-1], size))))

    def __repr__(self) -> str:
        weights = _("fuzzy weights") if levels_in(self.weights) else _("real weights")
        sizes = "-".join(map(str, self.sizes))
        if self.scaling:
            weights = _("{weights} for standardised data", weights=weights)
        neuron = _("{join} of {synapse}", join=in_words(self.join), synapse=in_words(self.synapse))
        return f"<FuzzyNet {sizes}: {weights}, {neuron}>"


def random_fuzzy_net(
    sizes: Sequence[int],
    activation: str | Sequence[str] = "logistic",
    *,
    levels: int = LEVELS,
    seed: Seed = 0,
) -> FuzzyNet:
    """A net to start from. Its weights are triangles (m − 0.1, m, m + 0.1), with m in [−1, 1].

    >>> random_fuzzy_net([2, 3, 1])
    <FuzzyNet 2-3-1: fuzzy weights, sum of product>
    """
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(f"sizes lists the inputs and each layer, as in [2, 3, 1], not {sizes!r}")
    shapes = list(pairwise(check_integer("a size", size, 1, 10_000) for size in sizes))
    levels = check_integer("levels", levels, 2, MAX_LEVELS)
    check_array_size("the weights", sum(a * b for a, b in shapes) * levels, MAX_NUMBERS)
    rng = random_generator(seed)
    peaks = [rng.uniform(-1, 1, (neurons, inputs)) for inputs, neurons in shapes]
    weights = [FuzzyNumber.triangle(m - 0.1, m, m + 0.1, levels) for m in peaks]
    return FuzzyNet(weights, activation, untrained=True)
