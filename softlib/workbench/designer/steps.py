"""The exam's answer for the reader's system: its sets in TeX, and the calculation step by step."""

import math
from collections.abc import Sequence
from typing import Any

from softlib._core.step_tables import brief
from softlib.fuzzy import Clause, FuzzySet, Linear, MamdaniTrace, Sugeno, SugenoTrace
from softlib.fuzzy.traces import without_rounding
from softlib.language import Text, _, separated
from softlib.workbench.designer.document import AnySystem, Json
from softlib.workbench.designer.formulas import factor, linear, membership, number, words
from softlib.workbench.designer.views import AnyTrace, explain

MAX_WRITTEN = 300  # rules, and sets
_LONGEST_SUM = 4  # terms; a longer one is given by its total
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉", "_{}")

_AREA_AND_MOMENT = [
    r"S = \tfrac{b - a}{2} (h_a + h_b)",
    r"M = \tfrac{b - a}{6} \big(h_a (2a + b) + h_b (a + 2b)\big)",
]
_CENTROID = r"\dfrac{\int Y \, MU \, dY}{\int MU \, dY}"
_OTHER_DEFUZZIFIERS = {
    "bisector": Text("the point that halves the area"),
    "mom": Text("the mean of the maxima"),
    "som": Text("the smallest of the maxima"),
    "lom": Text("the largest of the maxima"),
}


def _numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}_{{{k + 1}}}" for k in range(count)] if count > 1 else [letter]


def _symbols(system: AnySystem) -> tuple[list[str], list[str]]:
    """The inputs' and outputs' symbols, as in the model answers."""
    is_sugeno = isinstance(system, Sugeno)
    is_pair = is_sugeno and len(system.inputs) == 2
    inputs = ["x", "y"] if is_pair else _numbered("x", len(system.inputs))
    count = len(system.outputs)
    # The subscript of z is taken by the rule or the value. Each output has a heading of its own.
    return inputs, ["z"] * count if is_sugeno else _numbered("y", count)


def _signals(system: AnySystem) -> list[str]:
    """The block diagram's arrows, from the crisp inputs to the crisp outputs, as plain text."""

    def starred(symbols: list[str]) -> str:
        plain = [f"{symbol.translate(_SUBSCRIPTS)}*" for symbol in dict.fromkeys(symbols)]
        return ", ".join(plain if len(plain) <= 3 else [plain[0], "…", plain[-1]])

    inputs, outputs = map(starred, _symbols(system))
    between = ["wᵢ", "Zᵢ*", "Z*"] if isinstance(system, Sugeno) else ["Yᵢ*", "Y*"]
    return [inputs, inputs.upper(), *between, outputs]


def _mu(label: str, x: str) -> str:
    return rf"\mu_{{{words(label)}}}({x})"


def _function(term: Any, inputs: Sequence[str], times: str = "") -> str:
    if isinstance(term, Linear):
        return linear([*zip(term.slopes, inputs, strict=True), (term.offset, "")], times)
    return number(term.value)


def _definitions(system: AnySystem) -> Json:
    inputs, outputs = _symbols(system)

    def define(variable: Any, x: str) -> Json:
        ends = separated(map(number, variable.universe))
        sets = [
            f"{_mu(label, x)} = {membership(term, x, variable.universe)}"
            if isinstance(term, FuzzySet)
            else f"{x}_{{{words(label)}}} = {_function(term, inputs)}"
            for label, term in variable.items()
        ]
        if isinstance(system, Sugeno) and x in outputs:
            cases = rf"1 & {x} = {x}_C \\ 0 & " + words(_("otherwise"))
            sets.insert(0, rf"\mu_C({x}) = \begin{{cases}} {cases} \end{{cases}}")
        return {"symbol": x, "universe": rf"{x} \in [{ends}]", "sets": sets}

    return {
        "inputs": list(map(define, system.inputs, inputs)),
        "outputs": list(map(define, system.outputs, outputs)),
    }


def _joined(operator: str, terms: Sequence[str]) -> str:
    if len(terms) == 1:
        return terms[0]
    signs = {"product": r" \cdot ", "sum": " + "}
    if operator in signs:
        return signs[operator].join(terms)
    return rf"\operatorname{{{operator.replace('probabilistic', 'probor')}}}({separated(terms)})"


def _modified(clause: Clause, degree: str) -> str:
    """The degree after the clause's hedge and NOT."""
    hedged = degree if clause.power == 1 else f"({degree})^{{{number(clause.power)}}}"
    return f"(1 - {hedged})" if clause.negated else hedged


def _equation(*sides: str) -> str:
    return " = ".join(dict.fromkeys(sides))


def _strength(trace: AnyTrace, index: int) -> str:
    system, rule = trace.system, trace.system.rules[index]
    degrees = [_modified(c, number(trace.degrees[c.variable][c.value])) for c in rule.premises]
    work = _joined(system.t_norm if rule.connective == "and" else system.s_norm, degrees)
    work += rf" \cdot {number(rule.weight)}" if rule.weight != 1 else ""
    return _equation(f"w_{{{index + 1}}}", work, number(trace.strengths[index]))


def _singletons(pairs: Any) -> str:
    points = [f"({separated(map(number, pair))})" for pair in pairs]
    listed = separated([*points[:1], *(rf"\allowbreak {point}" for point in points[1:])])
    return rf"\{{{listed}\}}"


def _premise_steps(trace: AnyTrace) -> list[Json]:
    symbols, _ = _symbols(trace.system)
    inputs = list(zip(trace.system.inputs, symbols, trace.inputs, trace.degrees, strict=True))
    crisp = [
        separated([f"{x}^* = {number(at)}", rf"\quad {x.upper()}^* = {_singletons([(at, 1)])}"])
        for _, x, at, _ in inputs
    ]
    degrees = [
        f"{_mu(label, f'{x}^*')} = {number(degree)}"
        for variable, x, _, found in inputs
        for label, degree in zip(variable.distinct_labels, found, strict=True)
    ]
    return [
        {"step": "fuzzification", "formulas": crisp},
        {"step": "degrees", "formulas": degrees},
        {"step": "strengths", "formulas": [_strength(trace, index) for index in trace.fired]},
    ]


def _mamdani_steps(trace: MamdaniTrace, output: int, fired: dict[int, Clause]) -> list[Json]:
    system, y = trace.system, _symbols(trace.system)[1][output]
    labels, whole = system.outputs[output].distinct_labels, rf"\mu_{{Y^*}}({y})"
    partial = {i: rf"\mu_{{Y_{{{i + 1}}}^*}}({y})" for i in fired}
    conclusions = []
    for i, clause in fired.items():
        terms = [number(trace.strengths[i]), _modified(clause, _mu(labels[clause.value], y))]
        conclusions.append(f"{partial[i]} = {_joined(system.implication, terms)}")
    names = list(partial.values())
    names = names if len(names) <= _LONGEST_SUM else [*names[:2], r"\dots", names[-1]]
    if system.defuzzifier == "centroid":
        method = _CENTROID.replace("Y", y).replace("MU", whole)
    else:
        method = words(str(_OTHER_DEFUZZIFIERS[system.defuzzifier]))
    last: Json = {"step": "defuzzification", "formulas": []}
    pieces = trace.pieces(output) if system.defuzzifier == "centroid" else None
    if pieces is not None and pieces.size:
        span = pieces[-1, 1] - pieces[0, 0]
        area, moment = pieces[:, 4:].sum(axis=0)
        quotient = rf"\dfrac{{{number(without_rounding(moment, area * span))}}}{{{number(area)}}}"
        method = rf"\dfrac{{\sum M}}{{\sum S}} = {quotient}"
        scales = (span, span, 1, 1, area, area * span)
        last["formulas"] += _AREA_AND_MOMENT
        last["pieces"] = [list(map(brief, map(without_rounding, row, scales))) for row in pieces]
    elif system.defuzzifier == "centroid" and not _has_area(system, output, fired):
        method = rf"\dfrac{{\sum {y} \, {whole}}}{{\sum {whole}}}"
    last["formulas"] += [f"{y}^* = {method} = {number(trace.tidy_outputs[output])}"]
    aggregate = f"{whole} = {_joined(system.aggregation, names)}"
    return [
        {"step": "conclusions", "formulas": conclusions},
        {"step": "aggregation", "formulas": [aggregate], "picture": True},
        last,
    ]


def _has_area(system: AnySystem, output: int, fired: dict[int, Clause]) -> bool:
    sets = [clause.fuzzy_set(system.outputs) for clause in fired.values()]
    return any(not each.straight or len(set(each.corners)) > 1 for each in sets)


def _sugeno_steps(trace: SugenoTrace, output: int, fired: dict[int, Clause]) -> list[Json]:
    system, z = trace.system, _symbols(trace.system)[1][output]
    values, heights = trace.conclusions(output), trace.heights[output]
    inputs = [factor(x) for x in trace.inputs]
    conclusions = []
    for i, clause in fired.items():
        work = _function(system.outputs[output].sets[clause.value], inputs, r" \cdot ")
        conclusions += [
            _equation(f"z_{{{i + 1}}}^*", work, number(values[i])),
            f"Z_{{{i + 1}}}^* = {_singletons([(values[i], heights[i])])}",
        ]
    products = [rf"{number(heights[i])} \cdot {factor(values[i])}" for i in fired]
    above = [r"\sum w_i z_i^*", " + ".join(products)]
    below = [r"\sum w_i", " + ".join(number(heights[i]) for i in fired)]
    if len(fired) > _LONGEST_SUM:
        above[1] = number(sum(heights[i] * values[i] for i in fired))
        below[1] = number(heights.sum())
    if system.defuzzifier == "average":
        above = [rf"\dfrac{{{a}}}{{{b}}}" for a, b in zip(above, below, strict=True)]
    total = " + ".join(rf"\mu_{{Z_{{{i + 1}}}^*}}({z})" for i in fired)
    result = _equation(f"{z}^*", *above, number(trace.tidy_outputs[output]))
    output_set = f"Z^* = {_singletons(trace.aggregate(output))}"
    return [
        {"step": "conclusions", "formulas": conclusions},
        {"step": "aggregation", "formulas": [rf"\mu_{{Z^*}}({z}) = {total}"]},
        {"step": "outputSet", "formulas": [output_set], "picture": True},
        {"step": "defuzzification", "formulas": [result]},
    ]


def _output_steps(trace: AnyTrace, output: int) -> list[Json]:
    clauses = trace.system.clauses_about[output]
    fired = {index: clause for index, clause in clauses.items() if trace.strengths[index]}
    if not fired or math.isnan(trace.outputs[output]):
        return [{"step": "undefined", "formulas": []}]
    if isinstance(trace, SugenoTrace):
        return _sugeno_steps(trace, output, fired)
    return _mamdani_steps(trace, output, fired)


def exam_steps(system: AnySystem, point: list[float]) -> Json:
    """The diagram's signals, the definitions, the steps that outputs share, and each one's own."""
    sets = sum(len(variable.sets) for variable in (*system.inputs, *system.outputs))
    if max(sets, len(system.rules)) > MAX_WRITTEN:
        raise ValueError(
            _("the steps are written out for at most {most} rules and sets", most=MAX_WRITTEN)
        )
    trace = explain(system, point)
    return {
        "signals": _signals(system),
        "definitions": _definitions(system),
        "shared": _premise_steps(trace),
        "outputs": [_output_steps(trace, output) for output in range(len(system.outputs))],
    }
