"""The named shapes of membership function."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, ClassVar

import attrs
import numpy as np

from softlib._core.checks import Array, check_finite, check_positive
from softlib.fuzzy.sets import FuzzySet
from softlib.language import Text, _, local, separated


def _ramp(distance: Array, width: Array) -> Array:
    """distance/width, held to [0, 1]. On a vertical edge this is 0/0, which `fmin` reads as 1."""
    return np.maximum(np.fmin(distance / width, 1), 0)


def _smooth(t: Array) -> Array:
    """Two parabolas that join 0 to 1 with no corner."""
    return np.where(t <= 0.5, 2 * t**2, 1 - 2 * (1 - t) ** 2)


def ignore_float_errors() -> np.errstate:
    """Vertical edges divide by zero and far tails overflow; the formulas expect both."""
    return np.errstate(divide="ignore", invalid="ignore", over="ignore")


@cache  # tuning makes many sets, and the words are needed only for an error
def _parameter_name(shape: str, name: str) -> Text:
    return Text("{shape}'s {name}", shape=shape, name=name)


def _check_parameter(value: Any, shape: Any, field: Any) -> float:
    check = check_positive if field.name in shape._positive else check_finite
    return check(_parameter_name(type(shape).__name__, field.name), value)


def _as_numbers(_cls: type, fields: list[Any]) -> list[Any]:
    """Makes each field of a shape convert its value to a finite number."""
    converter = attrs.Converter(_check_parameter, takes_self=True, takes_field=True)
    return [field.evolve(converter=converter) for field in fields]


@attrs.frozen
class Shape(FuzzySet):
    """A set given by a formula in x and a few parameters."""

    formula: ClassVar[Callable[..., Array]]
    _ordered: ClassVar[tuple[str, ...]] = ()  # groups of one-letter names that must not decrease
    _positive: ClassVar[tuple[str, ...]] = ()

    def __attrs_post_init__(self) -> None:
        kind, values = type(self).__name__, attrs.asdict(self, recurse=False)
        for group in self._ordered:
            given = [values[name] for name in group]
            if given != sorted(given):
                listed = separated(f"{name} = {local(values[name]):g}" for name in group)
                raise ValueError(
                    _(
                        "{kind} needs {order}, but got {listed}",
                        kind=kind,
                        order=" ≤ ".join(group),
                        listed=listed,
                    )
                )

    @cached_property
    def parameters(self) -> tuple[float, ...]:
        return attrs.astuple(self, recurse=False)

    @property
    def corners(self) -> tuple[float, ...]:
        centers = attrs.astuple(self, filter=lambda field, _: field.name.endswith("center"))
        return centers or self.parameters

    @ignore_float_errors()
    def _degrees(self, x: Array) -> Array:
        return type(self).formula(x, *self.parameters)


@attrs.frozen(field_transformer=_as_numbers)
class Triangle(Shape):
    """Rises from a to its peak at b and falls to c. MATLAB: ``trimf``.

    μ(x) = max(0, min((x−a)/(b−a), (c−x)/(c−b))). On a vertical edge, a = b or b = c, it is 1.
    """

    a: float
    b: float
    c: float
    straight = True
    _ordered = ("abc",)

    @staticmethod
    def formula(x: Array, a: Array, b: Array, c: Array) -> Array:
        return np.minimum(_ramp(x - a, b - a), _ramp(c - x, c - b))


@attrs.frozen(field_transformer=_as_numbers)
class Trapezoid(Shape):
    """Rises from a to b, is 1 up to c, and falls to d. MATLAB: ``trapmf``.

    μ(x) = max(0, min((x−a)/(b−a), 1, (d−x)/(d−c))). With a = b and c = d it is a crisp interval.
    """

    a: float
    b: float
    c: float
    d: float
    straight = True
    _ordered = ("abcd",)

    @staticmethod
    def formula(x: Array, a: Array, b: Array, c: Array, d: Array) -> Array:
        return np.minimum(_ramp(x - a, b - a), _ramp(d - x, d - c))


@attrs.frozen(field_transformer=_as_numbers)
class Singleton(Shape):
    """μ(x) = 1 at the center, and 0 everywhere else."""

    center: float
    straight = True

    @staticmethod
    def formula(x: Array, center: Array) -> Array:
        return np.where(x == center, 1.0, 0.0)


@attrs.frozen(field_transformer=_as_numbers)
class _Edge(Shape):
    a: float
    b: float
    _ordered = ("ab",)


class RisingRamp(_Edge):
    """0 up to a, then μ(x) = (x−a)/(b−a), then 1 from b on. MATLAB: ``linsmf``."""

    straight = True

    @staticmethod
    def formula(x: Array, a: Array, b: Array) -> Array:
        return _ramp(x - a, b - a)


class FallingRamp(_Edge):
    """1 up to a, then μ(x) = (b−x)/(b−a), then 0 from b on. MATLAB: ``linzmf``."""

    straight = True

    @staticmethod
    def formula(x: Array, a: Array, b: Array) -> Array:
        return _ramp(b - x, b - a)


class SShape(_Edge):
    """A smooth rise from a to b: with t = (x−a)/(b−a), 2t² up to t = ½, then 1 − 2(1−t)².

    MATLAB: ``smf``.
    """

    @staticmethod
    def formula(x: Array, a: Array, b: Array) -> Array:
        return _smooth(_ramp(x - a, b - a))


class ZShape(_Edge):
    """A smooth fall from a to b: μ = 1 − SShape(a, b). MATLAB: ``zmf``."""

    @staticmethod
    def formula(x: Array, a: Array, b: Array) -> Array:
        return _smooth(_ramp(b - x, b - a))


@attrs.frozen(field_transformer=_as_numbers)
class PiShape(Shape):
    """A smooth trapezoid: μ = SShape(a, b) · ZShape(c, d). MATLAB: ``pimf``."""

    a: float
    b: float
    c: float
    d: float
    _ordered = ("ab", "cd", "ad")

    @staticmethod
    def formula(x: Array, a: Array, b: Array, c: Array, d: Array) -> Array:
        return SShape.formula(x, a, b) * ZShape.formula(x, c, d)


@attrs.frozen(field_transformer=_as_numbers)
class Gaussian(Shape):
    """μ(x) = exp(−(x − center)² / 2σ²). MATLAB: ``gaussmf``, which lists sigma first."""

    center: float
    sigma: float
    tails = rounded = True
    _positive = ("sigma",)

    @staticmethod
    def formula(x: Array, center: Array, sigma: Array) -> Array:
        return np.exp(-0.5 * ((x - center) / sigma) ** 2)


@attrs.frozen(field_transformer=_as_numbers)
class TwoSidedGaussian(Shape):
    """The left half of one Gaussian times the right half of another, with 1 between the centres.

    μ(x) = left(min(x, left_center)) · right(max(x, right_center)). MATLAB: ``gauss2mf``.
    """

    left_center: float
    left_sigma: float
    right_center: float
    right_sigma: float
    tails = True
    _positive = ("left_sigma", "right_sigma")

    @staticmethod
    def formula(x: Array, c1: Array, sigma1: Array, c2: Array, sigma2: Array) -> Array:
        rise = Gaussian.formula(np.minimum(x, c1), c1, sigma1)
        return rise * Gaussian.formula(np.maximum(x, c2), c2, sigma2)


@attrs.frozen(field_transformer=_as_numbers)
class Bell(Shape):
    """μ(x) = 1 / (1 + abs((x − center)/width)^(2·slope)), which is ½ at center ± width.

    MATLAB: ``gbellmf``, which lists the centre last.
    """

    center: float
    width: float
    slope: float
    tails = rounded = True
    _positive = ("width", "slope")

    @staticmethod
    def formula(x: Array, center: Array, width: Array, slope: Array) -> Array:
        return 1 / (1 + np.abs((x - center) / width) ** (2 * slope))


@attrs.frozen(field_transformer=_as_numbers)
class ExponentialLike(Shape):
    """μ(x) = 1 / (1 + k(x − center)²): a peak with slowly falling tails."""

    center: float
    k: float
    tails = rounded = True
    _positive = ("k",)

    @staticmethod
    def formula(x: Array, center: Array, k: Array) -> Array:
        return 1 / (1 + k * (x - center) ** 2)


@attrs.frozen(field_transformer=_as_numbers)
class Logistic(Shape):
    """μ(x) = 1 / (1 + exp(−slope·(x − center))), falling if slope < 0. MATLAB: ``sigmf``."""

    center: float
    slope: float
    tails = rounded = True

    @staticmethod
    def formula(x: Array, center: Array, slope: Array) -> Array:
        return 1 / (1 + np.exp(-slope * (x - center)))


@attrs.frozen(field_transformer=_as_numbers)
class _TwoLogistics(Shape):
    left_center: float
    left_slope: float
    right_center: float
    right_slope: float
    tails = rounded = True


class LogisticDifference(_TwoLogistics):
    """The gap between two logistic curves: μ = abs(left − right). MATLAB: ``dsigmf``."""

    @property
    def corners(self) -> tuple[float, ...]:
        """The two centres, and the notch where the curves cross."""
        c1, slope1, c2, slope2 = self.parameters
        return c1, c2, c1 if slope1 == slope2 else (slope1 * c1 - slope2 * c2) / (slope1 - slope2)

    @staticmethod
    def formula(x: Array, c1: Array, slope1: Array, c2: Array, slope2: Array) -> Array:
        # Where both curves are near 1 their difference cancels; their complements' does not.
        side = np.where(slope1 * (x - c1) > 0, -1, 1)
        first = Logistic.formula(x, c1, side * slope1)
        return np.abs(first - Logistic.formula(x, c2, side * slope2))


class LogisticProduct(_TwoLogistics):
    """Two logistic curves, usually a rise and a fall: μ = left · right. MATLAB: ``psigmf``."""

    @staticmethod
    def formula(x: Array, c1: Array, slope1: Array, c2: Array, slope2: Array) -> Array:
        return Logistic.formula(x, c1, slope1) * Logistic.formula(x, c2, slope2)
