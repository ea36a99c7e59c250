"""The numbers and polylines that the page draws. A line is its places and its degrees."""

import math
import warnings
from functools import lru_cache
from typing import Any

import numpy as np

from softlib._core.checks import Array
from softlib._core.step_tables import brief
from softlib.fuzzy import Clause, FuzzySet, Linear, MamdaniTrace, SugenoTrace, Variable
from softlib.fuzzy.operators import IMPLICATIONS
from softlib.fuzzy.outlines import outline, output_range
from softlib.fuzzy.sets import Interval
from softlib.fuzzy.shapes import Shape
from softlib.workbench.designer import geometry
from softlib.workbench.designer.document import AnySystem, Json

AnyTrace = MamdaniTrace | SugenoTrace
Line = list[list[float]]
MAX_CELLS_SHOWN = 1_500  # of the rule viewer


def _rounded(x: Array, degrees: Array) -> Line:
    """Short numbers are quicker to send. The line must span its universe."""
    decimals = 5 - math.floor(math.log10(x[-1] - x[0]))
    return [x.round(decimals).tolist(), degrees.round(4).tolist()]


# A drag changes one set, so the others' lines are kept.
@lru_cache(maxsize=2048)
def _line(fuzzy_set: FuzzySet, universe: Interval) -> Line:
    return _rounded(*outline(fuzzy_set, universe))


@lru_cache(maxsize=2048)
def _set_view(term: Any, universe: Interval) -> Json:
    if not isinstance(term, Shape):
        return {}
    return {
        "line": _line(term, universe),
        "handles": geometry.handles(term, universe),
        "names": geometry.parameter_names(term),
    }


def variable_view(system: AnySystem, side: str, index: int) -> Json:
    variable: Variable[Any] = getattr(system, side)[index]
    if side == "inputs":
        name, ends = system.input_names[index], variable.universe
    else:
        name, ends = system.output_names[index], output_range(system, index)
    sets = [{"label": label, **_set_view(term, ends)} for label, term in variable.items()]
    return {"name": name, "range": ends, "step": geometry.drag_step(ends), "sets": sets}


def drawing(system: AnySystem) -> Json:
    """The variables' sets, which do not depend on the inputs' values."""
    return {
        side: [variable_view(system, side, k) for k in range(len(getattr(system, side)))]
        for side in ("inputs", "outputs")
    }


def explain(system: AnySystem, point: list[float]) -> AnyTrace:
    """The page itself marks an input outside its universe, and an output with no value."""
    with warnings.catch_warnings(action="ignore"):
        return system.explain([point])


def _result(y: float, universe: Interval) -> Json:
    """Six digits, and more where the universe is narrow beside its distance from zero."""
    if math.isnan(y):
        return {"value": None, "text": None}
    digits = 6 + int(math.log10(max(abs(y) / (universe[1] - universe[0]), 1)))
    return {"value": y, "text": f"{float(f'{y:.{min(digits, 15)}g}'):.15g}"}


def _output_view(trace: AnyTrace, output: int) -> Json:
    variable = trace.system.outputs[output]
    view = _result(trace.tidy_outputs[output], variable.universe)
    if isinstance(trace, MamdaniTrace):
        # It is drawn under 100 pixels high, and anew at each step of a drag.
        rough = outline(trace.aggregate(output), variable.universe, tolerance=6e-3)
        return view | {"line": _rounded(*rough)}
    places = [
        np.dot(f.slopes, trace.inputs) + f.offset if isinstance(f, Linear) else f.value
        for f in variable.sets
    ]
    return view | {"sticks": trace.aggregate(output), "places": places}


def _clause_line(clause: Clause, variables: Any) -> Line:
    return _line(clause.fuzzy_set(variables), variables[clause.variable].universe)


def _clause_view(clause: Clause, variables: Any) -> Json:
    """The page has each set's line already, so only a hedge or a NOT needs its own."""
    view = {"variable": clause.variable, "value": clause.value, "words": clause.phrase(variables)}
    is_plain = clause.power == 1 and not clause.negated
    return view if is_plain else view | {"line": _clause_line(clause, variables)}


def _implied(line: Line, strength: Array, implication: str) -> Line:
    """A rule's partial conclusion, from the line of the set that it concludes."""
    x, degrees = np.array(line)
    # Points are placed by their index along the line, which keeps a vertical edge upright.
    index, above = np.arange(x.size), degrees - strength
    k = np.flatnonzero(above[:-1] * above[1:] < 0)
    crossings = k + above[k] / (above[k] - above[k + 1])
    step = 1 / 16 if implication == "einstein" else 1  # it bends a straight side
    along = np.sort(np.append(np.arange(0, index[-1] + step, step), crossings))
    implied = IMPLICATIONS[implication](strength, np.interp(along, index, degrees))
    return _rounded(np.interp(along, index, x), implied)


def _conclusion_view(trace: AnyTrace, index: int, clause: Clause) -> Json:
    outputs, output = trace.system.outputs, clause.variable
    if isinstance(trace, SugenoTrace):
        stick = trace.conclusions(output)[index], trace.heights[output][index]
        return {"variable": output, "words": clause.phrase(outputs), "stick": stick}
    view = _clause_view(clause, outputs)
    if strength := trace.strengths[index]:
        line = _clause_line(clause, outputs)
        view["concluded"] = _implied(line, strength, trace.system.implication)
    return view


def _row(trace: AnyTrace, index: int) -> Json:
    rule, strength = trace.system.rules[index], trace.strengths[index]
    premises = zip(rule.premises, trace.premises[index].tolist(), strict=True)
    return {
        "rule": index,
        "strength": "≈0" if 0 < strength < 0.005 else brief(round(strength, 2)),
        "premises": [_clause_view(c, trace.system.inputs) | {"degree": mu} for c, mu in premises],
        "conclusions": [_conclusion_view(trace, index, clause) for clause in rule.conclusions],
    }


def inference(system: AnySystem, point: list[float], all_rules: bool) -> Json:
    """The rule viewer's rows, and the outputs. Of over nine rules, the strongest have rows.

    `room` is a number of rows that does not change with the inputs, so that the page keeps still.
    """
    trace = explain(system, point)
    strongest = np.argsort(-trace.strengths, kind="stable")
    if all_rules or len(system.rules) <= 9:
        room = min(len(strongest), MAX_CELLS_SHOWN // (len(system.inputs) + len(system.outputs)))
        shown = strongest[:room]
    else:
        room = 4 if len(system.inputs) <= 2 else 8
        shown = strongest[: min(room, trace.fired.size)]
    return {
        "degrees": [degrees.tolist() for degrees in trace.degrees],
        "strengths": trace.strengths.tolist(),
        "fired": trace.fired.size,
        "room": room,
        "rows": [_row(trace, index) for index in sorted(shown.tolist())],
        "outputs": [_output_view(trace, k) for k in range(len(system.outputs))],
    }


def surface(
    system: AnySystem, point: list[float], axes: list[int], output: int, size: int, is_draft: bool
) -> Json:
    """An output over one input or two, with the rest at `point`. It is None where no rule fires.

    A draft, for the middle of a drag, is defuzzified from samples, which is quicker for curves.
    """
    count = size if len(axes) == 2 else 5 * size - 4
    places = [np.linspace(*system.inputs[axis].universe, count) for axis in axes]
    rows = np.tile(point, (count ** len(axes), 1)).astype(float)
    rows[:, axes] = np.column_stack([each.ravel() for each in np.meshgrid(*places)])
    with warnings.catch_warnings(action="ignore"):
        z = np.reshape(system.evaluate(rows, points=101 if is_draft else None), (len(rows), -1))[
            :, output
        ]
    found, (low, high) = z[np.isfinite(z)], system.outputs[output].universe
    return {
        "axes": [
            {"input": axis, "name": system.input_names[axis], "places": each.tolist()}
            for axis, each in zip(axes, places, strict=True)
        ],
        "output": output,
        "name": system.output_names[output],
        "range": [found.min(initial=low), found.max(initial=high)],
        "values": [y if math.isfinite(y) else None for y in z.tolist()],
    }
