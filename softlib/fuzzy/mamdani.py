"""Mamdani inference: each rule concludes a fuzzy set."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import attrs
import numpy as np

from softlib._core.checks import Array, check_choice, check_integer
from softlib._core.options import in_words
from softlib._core.step_tables import Table, from_to
from softlib.fuzzy._engine.aggregate import FAINT, Aggregator
from softlib.fuzzy.centroid import area_and_moment, centroid, end_heights
from softlib.fuzzy.defuzzifiers import DEFUZZIFIERS, defuzzify_rows
from softlib.fuzzy.operators import AGGREGATIONS, IMPLICATIONS, S_NORMS, T_NORMS
from softlib.fuzzy.sets import FuzzySet
from softlib.fuzzy.system import Fallback, System
from softlib.fuzzy.traces import Degrees, Trace, without_rounding
from softlib.language import _


def fire_rules(system: System, x: Array) -> tuple[Degrees, Degrees, Array]:
    """At the inputs x*: each input's degrees, each rule's premises, and the firing strengths w."""
    # Fuzzification: μ_A(x*), for each set A of each input.
    mu_A = tuple(each.degrees(x[j]) for j, each in enumerate(system.inputs))
    join = {"and": T_NORMS[system.t_norm], "or": S_NORMS[system.s_norm]}  # min and max, by default
    premises, w = [], []
    for rule in system.rules:
        degrees = [
            premise.degree(mu_A[premise.variable][premise.value])  # changed by "not" or "very"
            for premise in rule.premises
        ]
        w_i = reduce(join[rule.connective], degrees)  # w_i = min(μ_Ai1(x1*), μ_Ai2(x2*))
        w.append(rule.weight * w_i)  # the weight is 1 unless the rule sets it
        premises.append(np.array(degrees))
    return mu_A, tuple(premises), np.array(w)


def aggregate(system: "Mamdani", w: Array, y: Array, output: int = 0) -> Array:
    """The output fuzzy set μ_Y*(y), from the firing strengths w."""
    implication = IMPLICATIONS[system.implication]
    aggregation = AGGREGATIONS[system.aggregation]
    mu_Y = np.zeros_like(y)
    for i, B_i in system.conclusions[output].items():
        if w[i] > 0:
            mu_Yi = implication(w[i], B_i(y))  # μ_Yi*(y) = min(w_i, μ_Bi(y))
            mu_Y = aggregation(mu_Y, mu_Yi)  # μ_Y*(y) = max over i of μ_Yi*(y)
    return mu_Y


MAX_OUTPUT_SETS = 1_000


@attrs.frozen(slots=False, repr=False, kw_only=True)
class Mamdani(System):
    """A system whose output is a defuzzified μ(y) = max over rules of min(wᵢ, Bᵢ(y)).

    Here wᵢ is the strength of rule i, and Bᵢ the set that it concludes. The arguments are those
    of :class:`System`, and these:

    Args:
        implication: ``min``, which clips a conclusion; ``product``, which scales it; ``einstein``.
        aggregation: ``max``, ``sum``, ``probabilistic`` or ``einstein``.
        defuzzifier: Any method of :func:`defuzzify`.

    >>> from softlib.fuzzy import partition
    >>> air = partition("air", (10, 30), ["cold", "hot"])
    >>> fan = partition("fan", (0, 90), ["slow", "fast"])
    >>> system = Mamdani([air], [fan], ["if air is cold then fan is slow",
    ...                                 "if air is hot then fan is fast"])
    >>> system.evaluate([10, 20, 30]).round(6)
    array([30., 45., 60.])
    """

    implication: str = "min"
    aggregation: str = "max"
    defuzzifier: str = "centroid"

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_choice("defuzzifier", self.defuzzifier, DEFUZZIFIERS)
        for variable in self.outputs:
            variable.require("a Mamdani output", FuzzySet, "a fuzzy set")
            if len(variable.sets) > MAX_OUTPUT_SETS:
                raise ValueError(
                    _(
                        "the output {name!r} has {count:,} sets; the limit is {most:,}",
                        name=variable.name,
                        count=len(variable.sets),
                        most=MAX_OUTPUT_SETS,
                    )
                )
        _made = self.aggregators  # now, so that a wrong operator is refused at once

    def explain(
        self, x: Any, *, points: int | None = None, fallback: Fallback = None
    ) -> "MamdaniTrace":
        """Every step of the computation at one point. The options are those of `evaluate`."""
        point = self._one_point(x)
        degrees, premises, w = fire_rules(self, point)
        crisp = [Aggregate(self, w, k).defuzzify(points) for k in range(len(self.outputs))]
        outputs = self._one_result(point, crisp, fallback)
        return MamdaniTrace(self, point, degrees, premises, w, outputs, points)

    @cached_property
    def conclusions(self) -> list[dict[int, FuzzySet]]:
        """For each output, the set Bᵢ of each rule i that speaks of it."""
        return [
            {i: clause.fuzzy_set(self.outputs) for i, clause in clauses.items()}
            for clauses in self.clauses_about
        ]

    @cached_property
    def aggregators(self) -> list[Aggregator]:
        """For each output, the shortcut that does `aggregate` for many rows at once."""
        return [
            Aggregator(variable.universe, sets, self.implication, self.aggregation)
            for variable, sets in zip(self.outputs, self.conclusions, strict=True)
        ]

    def crisp_output(self, output: int, x: Array, strengths: Array, points: int | None) -> Array:
        aggregator = self.aggregators[output]
        if self.defuzzifier == "centroid" and points is None and aggregator.closed_form:
            return aggregator.closed_form(aggregator.levels(strengths))
        return defuzzify_rows(aggregator, strengths, self.defuzzifier, points)


@dataclass(frozen=True, eq=False)
class Aggregate(FuzzySet):
    """One output's fuzzy set Y*, for the rule strengths w."""

    system: Mamdani
    w: Array
    output: int

    def _degrees(self, x: Array) -> Array:
        return aggregate(self.system, self.w, x, self.output)

    @property
    def straight(self) -> bool:
        return self.system.aggregators[self.output].polygonal

    @property
    def corners(self) -> tuple[float, ...]:
        aggregator = self.system.aggregators[self.output]
        if not aggregator.sets:
            return aggregator.universe
        return tuple(np.unique(aggregator.breakpoints(aggregator.levels(self.w[:, None]))))

    def trapezoids(self) -> Array | None:
        """a, b, h_a and h_b of the pieces between the corners, or None if they are curved."""
        if not self.straight:
            return None
        corners = np.array(self.corners)
        a, b = corners[:-1], corners[1:]
        return np.array([a, b, *end_heights(self, a, b)])

    def defuzzify(self, points: int | None) -> float:
        """y*: by the trapezoids' formulas where they apply, and otherwise by the engine."""
        by_hand = self.system.defuzzifier == "centroid" and points is None
        pieces = self.trapezoids() if by_hand else None
        if pieces is not None and area_and_moment(*pieces)[0].sum() > FAINT:
            return centroid(*pieces)
        return self.system.crisp_output(self.output, np.empty(0), self.w[:, None], points).item()


@dataclass(frozen=True, repr=False, eq=False)
class MamdaniTrace(Trace):
    """A Mamdani inference. It shows as a table for each block of the system."""

    system: Mamdani
    points: int | None = None

    def conclusion(self, rule: int, output: int | str = 0) -> FuzzySet | None:
        """The rule's partial conclusion Yᵢ*, or None if it says nothing of this output."""
        rule = check_integer("the rule, counted from 0,", rule, 0, len(self.strengths) - 1)
        k = self._index(output)
        alone = np.where(np.arange(len(self.strengths)) == rule, self.strengths, 0)
        return Aggregate(self.system, alone, k) if rule in self.system.conclusions[k] else None

    def aggregate(self, output: int | str = 0) -> FuzzySet:
        """The output's fuzzy set Y*."""
        k = self._index(output)
        return Aggregate(self.system, self.system.aggregators[k].without_hidden(self.strengths), k)

    def pieces(self, output: int | str = 0) -> Array | None:
        """The aggregate cut into trapezoids, or None if it is curved.

        A row holds a piece's left and right end, its heights there, its area and its moment.
        """
        pieces = Aggregate(self.system, self.strengths, self._index(output)).trapezoids()
        if pieces is None:
            return None
        span, top = np.ptp(pieces[:2]), pieces[2:].max()
        pieces[2:] = np.where(pieces[2:] > 1e-12 * top, pieces[2:], 0)
        a, b, h_a, h_b = pieces[:, (pieces[1] - pieces[0] > 1e-12 * span) & pieces[2:].any(axis=0)]
        # Neighbours that lie on one line make one piece.
        continues = (
            (np.abs(a[1:] - b[:-1]) < 1e-9 * span)
            & (np.abs(h_a[1:] - h_b[:-1]) < 1e-9 * top)
            & (np.abs(np.diff((h_b - h_a) / (b - a))) < 1e-6 * top / span)
        )
        first = np.flatnonzero(np.append(True, ~continues)[: a.size])
        last = np.append(first, a.size)[1:] - 1
        sums = np.add.reduceat(area_and_moment(a, b, h_a, h_b), first, axis=1)
        return np.column_stack([a[first], b[last], h_a[first], h_b[last], *sums])

    def tables(self) -> list[Table]:
        system, outputs = self.system, range(len(self.outputs))
        verb = {"min": _("clipped at"), "product": _("scaled by")}.get(
            system.implication, _("strength")
        )
        conclusions = [
            (f"R{i + 1}", says, self.strengths[i])
            for output in outputs
            for i, says in self._fired_into(output).items()
        ]
        method = in_words(system.defuzzifier)
        if self.points:
            method = _("{method}, {count} samples", method=method, count=self.points)
        return [
            self.degree_table(_("1. Fuzzification")),
            self.strength_table(_("2. Firing strengths")),
            Table(_("3. Partial conclusions"), (_("rule"), _("consequent"), verb), conclusions),
            *map(self._aggregate_table, outputs),
            self._output_table(_("5. Defuzzification"), method),
        ]

    def _aggregate_table(self, output: int) -> Table:
        name, method = self.system.output_names[output], in_words(self.system.aggregation)
        title = _("4. Aggregate for {name} ({method})", name=name, method=method)
        universe, pieces = self.system.outputs[output].universe, self.pieces(output)
        if pieces is None or not pieces.size:
            singletons = self.system.aggregators[output].singletons
            y = singletons if singletons.size else np.linspace(*universe, 11)
            return Table(title, ("y", _("degree")), np.c_[y, self.aggregate(output)(y)].tolist())
        span = np.ptp(universe)
        rows: list[tuple[object, ...]] = []
        for a, b, h_a, h_b, area, moment in pieces:
            ends = from_to(without_rounding(a, span), without_rounding(b, span))
            heights = from_to(h_a, h_b)
            rows.append((ends, heights, area, without_rounding(moment, area * span)))
        area, moment = pieces[:, 4:].sum(axis=0)
        rows.append((_("total"), "", area, without_rounding(moment, area * span)))
        return Table(title, (_("piece"), _("height"), _("area"), _("moment")), rows)
