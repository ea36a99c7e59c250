"""Dividing a universe at knots, into cells in which every set is straight, or nearly so."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from softlib._core.arrays import blocks
from softlib._core.checks import Array


class Curve(Protocol):
    """What this module needs of a fuzzy set."""

    straight: bool

    @property
    def corners(self) -> tuple[float, ...]: ...
    def _degrees(self, x: Array) -> Array: ...


def find_knots(
    sets: Sequence[Curve], low: float, high: float, tolerance: float, tails: float = np.inf
) -> Array:
    """The cell boundaries: all corners, and on curves enough points to stay within `tolerance`.

    A very weak rule clips a set far out on its tail, where every degree is below the tolerance.
    `tails` bounds the error there, sideways, as a share of the universe.
    """
    corners = [corner for each in sets for corner in each.corners]
    knots = np.unique(np.clip([low, high, *corners], low, high))
    curved = [each for each in sets if not each.straight]
    left, right = knots[:-1], knots[1:]
    found = [knots]
    share = np.linspace(0, 1, 4)[:, None]
    while curved and left.size:
        y = left + share * (right - left)
        y[0], y[-1] = np.nextafter(left, right), np.nextafter(right, left)
        width = (right - left) / (high - low)
        bent = np.zeros(left.size, dtype=bool)
        for block in blocks(len(curved), y.size):
            degrees = np.array([each._degrees(y) for each in curved[block]])
            chords = degrees[:, :1] * (1 - share) + degrees[:, -1:] * share
            gap = np.abs(degrees - chords).max(axis=1)
            relative_gap = gap / (degrees.max(axis=1) + 1e-300)
            bent |= ((gap > tolerance) | (relative_gap * width > tails)).any(axis=0)
        middle = (left + right) / 2
        bent &= (width > 1e-9) & (left < middle) & (middle < right)
        found.append(middle[bent])
        left, right = np.append(left[bent], middle[bent]), np.append(middle[bent], right[bent])
    return np.unique(np.concatenate(found))


def cell_ends(sets: Sequence[Curve], knots: Array) -> Array:
    """The (sets, cells) degrees at the cells' left ends, and at their right, seen from inside."""
    ends = np.array([knots[:-1], knots[1:]])
    y = np.array([ends, np.nextafter(ends, ends[::-1])])
    at, inside = np.stack([each._degrees(y) for each in sets], axis=2)
    return np.where(np.abs(at - inside) > 1e-6, inside, at)  # they differ at a vertical edge


def with_crossings(sets: Sequence[Curve], knots: Array) -> Array:
    """The knots, and the points between them at which one set crosses another."""
    left, right = cell_ends(sets, knots)
    found = [knots]
    for k in range(1, len(sets)):
        before, after = left[:k] - left[k], right[:k] - right[k]
        other, cell = np.nonzero(np.sign(before) * np.sign(after) < 0)
        share = before[other, cell] / (before[other, cell] - after[other, cell])
        found.append(knots[cell] + share * (knots[cell + 1] - knots[cell]))
    return np.unique(np.concatenate(found))
