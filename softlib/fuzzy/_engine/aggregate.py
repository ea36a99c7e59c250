"""Implication and aggregation for many rows at once, and where the aggregate has corners."""

from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from itertools import islice

import numpy as np

from softlib._core.checks import Array, Indices, check_choice
from softlib.fuzzy._engine.closed_form import ClippedCentroid
from softlib.fuzzy._knots import cell_ends, find_knots, with_crossings
from softlib.fuzzy.operators import AGGREGATIONS, IMPLICATIONS
from softlib.fuzzy.sets import FuzzySet, Interval

# Exact methods follow every crossing, which costs the fourth power of the sets' overlap.
MOST_OVERLAPPING, MOST_EXACT = 12, 200
# Products of strengths below FAINT can underflow and lose digits, so such rows are scaled by GAIN.
FAINT, GAIN = 1e-200, 2.0**400


class Aggregator:
    """The fixed part of one output: which rule concludes which set, and the two operators.

    The aggregate joins *terms*, each a set clipped or scaled to a *level*. A term is one rule,
    except under max, where rules that conclude the same set merge into the strongest.
    """

    def __init__(
        self, universe: Interval, sets: Mapping[int, FuzzySet], implication: str, aggregation: str
    ) -> None:
        """`sets` holds each rule's conclusion, by the rule's index."""
        self.universe, self.implication, self.aggregation = universe, implication, aggregation
        self._imply = check_choice("implication", implication, IMPLICATIONS)
        self._join = check_choice("aggregation", aggregation, AGGREGATIONS)
        rules_of: dict[FuzzySet, list[int]] = {}
        for rule, each in sets.items():
            rules_of.setdefault(each, []).append(rule)
        self.sets = list(rules_of)
        groups = list(rules_of.values())
        if aggregation == "max":
            longest = max(map(len, groups), default=0)
            self.term_rules = np.array(
                [group + group[:1] * (longest - len(group)) for group in groups]
            )
        else:
            self.term_rules = np.array([[rule] for group in groups for rule in group])
        self._term_counts = [1 if aggregation == "max" else len(group) for group in groups]
        self.crowded = len(self.sets) > MOST_EXACT
        if MOST_OVERLAPPING < len(self.sets) <= MOST_EXACT:
            ends = cell_ends(self.sets, find_knots(self.sets, *universe, tolerance=np.inf))
            self.crowded = int(ends.any(axis=0).sum(axis=0).max()) > MOST_OVERLAPPING
        straight_sets = all(each.straight for each in self.sets)
        self.straight = straight_sets and not self.crowded and implication != "einstein"
        # The other aggregations multiply overlapping sides together, which bends them.
        self.polygonal = self.straight and aggregation in ("max", "sum")
        # Where a level clips a curve's tail depends on its size; elsewhere only ratios matter.
        self._clips_tails = implication == "min" and not straight_sets

    def levels(self, strengths: Array) -> Array:
        """(rules, rows) strengths → (terms, rows) levels."""
        levels = strengths[self.term_rules].max(axis=1)
        strongest = levels.max(axis=0)
        if strongest.min() < FAINT and not self._clips_tails:
            levels *= np.where(strongest < FAINT, GAIN, 1)
        return levels

    def without_hidden(self, strengths: Array) -> Array:
        """One row's strengths, with 0 for each rule that a stronger one of its term hides."""
        kept = np.zeros_like(strengths)
        strongest = [rules[strengths[rules].argmax()] for rules in self.term_rules]
        kept[strongest] = strengths[strongest]
        return kept

    def membership(self, levels: Array, y: Array, sharpen: bool = False) -> Array:
        """The aggregate μ(y), or a multiple of it. Each term's levels broadcast against y.

        `sharpen` lowers rounded sets very slightly, except at the places where they can peak.
        """

        def terms() -> Iterator[Array]:
            remaining = iter(levels)
            for each, count in zip(self.sets, self._term_counts, strict=True):
                degrees = each._degrees(y)
                if sharpen and each.rounded:
                    degrees *= np.where(np.isin(y, [*each.corners, *self.universe]), 1, 1 - 1e-10)
                for level in islice(remaining, count):
                    yield self._imply(level, degrees)

        mu = reduce(self._join, terms())
        return GAIN * mu if self._clips_tails else mu

    @cached_property
    def knots(self) -> Array:
        """The breakpoints that do not depend on the strengths."""
        knots = find_knots(self.sets, *self.universe, tolerance=0.02, tails=0.01)
        return knots if self.crowded else with_crossings(self.sets, knots)

    @cached_property
    def singletons(self) -> Array:
        """The places where a set has a degree but no width."""
        found: list[float] = []
        low, high = self.universe
        for each in self.sets:
            y = np.minimum(np.maximum(each.corners, low), high)
            around = np.array([np.nextafter(y, -np.inf), y, np.nextafter(y, np.inf)])
            before, at, after = each._degrees(around)
            found.extend(y[(at > 0) & (before + after == 0)])
        return np.unique(found)

    @cached_property
    def closed_form(self) -> ClippedCentroid | None:
        """The centroid's closed form, where it applies."""
        usual = (self.implication, self.aggregation) == ("min", "max") and self.straight
        if not usual or not self.sets or self.singletons.size:
            return None
        ends = cell_ends(self.sets, self.knots)
        return ClippedCentroid(self.knots, *ends) if ends.any() else None

    @property
    def numbers_per_row(self) -> int:
        """About how much working memory one row's strips take."""
        cells = self.knots.size + (self.meetings[0].size if self.straight else 0)
        return cells * (2 + len(self.term_rules) // 16)

    def breakpoints(self, levels: Array) -> Array:
        """For each row, sorted places that include every corner, if the sets are straight."""
        fixed = np.broadcast_to(self.knots, (levels.shape[1], self.knots.size))
        if not self.straight:
            return fixed
        cell, first, second, first_ends, second_ends = self.meetings
        # Along a cell the gap between two lines changes linearly; they meet where it is zero.
        if self.implication == "min":
            before, after = first_ends[..., None] - levels[second]
        else:
            before, after = (
                first_ends[..., None] * levels[first] - second_ends[..., None] * levels[second]
            )
        meet = np.sign(before) * np.sign(after) < 0
        share = np.divide(before, before - after, out=np.zeros_like(before), where=meet)
        moving = self.knots[cell] + share.T * np.diff(self.knots)[cell]
        return np.sort(np.hstack([fixed, moving]), axis=1)

    @cached_property
    def meetings(self) -> tuple[Indices, Indices, Indices, Array, Array]:
        """The cells and pairs of terms in which a corner can appear, with both terms' end degrees.

        With clipping, the first term's side meets the second's level; with scaling, its side.
        """
        ends = np.repeat(cell_ends(self.sets, self.knots), self._term_counts, axis=1)
        clipped = self.implication == "min"
        present, sloped = (ends[0] + ends[1] > 0).T, (ends[0] != ends[1]).T
        if self.aggregation == "max":
            pairs = (sloped if clipped else present)[:, :, None] & present[:, None]
            cell, first, second = np.nonzero(pairs if clipped else np.triu(pairs, 1))
        else:  # the other aggregations add no corners to those of their terms
            cell, first = np.nonzero(sloped & clipped)
            second = first
        return cell, first, second, ends[:, first, cell], ends[:, second, cell]
