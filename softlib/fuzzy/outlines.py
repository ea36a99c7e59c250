"""What any picture of a fuzzy system needs: the outline of a set, and the range of an output."""

import numpy as np

from softlib._core.checks import Array
from softlib.fuzzy._knots import find_knots
from softlib.fuzzy.sets import FuzzySet, Interval
from softlib.fuzzy.sugeno import Sugeno
from softlib.fuzzy.system import System


def outline(
    fuzzy_set: FuzzySet, universe: Interval, tolerance: float = 2e-3
) -> tuple[Array, Array]:
    """Enough points to draw a set, with its vertical edges and spikes upright."""
    low, high = universe
    knots = find_knots([fuzzy_set], low, high, tolerance)
    beside = 1e-7 * (high - low)
    x = np.clip(knots[:, None] + [-beside, 0, beside], low, high)
    degrees = fuzzy_set(x)
    jumps = np.abs(degrees - degrees[:, 1:2]) > 1e-3
    keep = jumps | [False, True, False]
    return x[keep], degrees[keep]


def output_range(system: System, output: int) -> Interval:
    """An output's universe, widened for a Sugeno system to all that its rules can conclude."""
    low, high = system.outputs[output].universe
    if isinstance(system, Sugeno) and system.rules:
        planes = system.planes[output]
        ends = np.array([variable.universe for variable in system.inputs])
        terms = planes[:-2, :, None] * ends[:, None, :]
        concludes = planes[-1] > 0
        low = (terms.min(axis=2).sum(axis=0) + planes[-2]).min(initial=low, where=concludes)
        high = (terms.max(axis=2).sum(axis=0) + planes[-2]).max(initial=high, where=concludes)
    return float(low), float(high)
