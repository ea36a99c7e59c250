"""A system and its current inputs as plain data: what the browser stores and a link carries."""

import pickle
from collections import deque
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

import attrs

from softlib import fuzzy
from softlib._core.checks import check_between, check_choice
from softlib.fuzzy import Clause, Constant, Linear, Mamdani, Rule, Sugeno, Variable
from softlib.fuzzy.defuzzifiers import DEFUZZIFIERS
from softlib.fuzzy.operators import AGGREGATIONS, IMPLICATIONS, S_NORMS, T_NORMS
from softlib.fuzzy.shapes import Shape
from softlib.language import _

Json = dict[str, Any]
AnySystem = Mamdani | Sugeno
Built = TypeVar("Built")

VERSION = 1
MAX_VARIABLES, MAX_SETS, MAX_RULES, MAX_NAME = 100, 10_000, 5_000, 200
LARGEST = 1e50  # a product of a few such numbers is still finite

KINDS: dict[str, type[AnySystem]] = {"mamdani": Mamdani, "sugeno": Sugeno}
SHAPES: dict[str, type[Shape]] = {
    name: each
    for name, each in vars(fuzzy).items()
    if isinstance(each, type) and issubclass(each, Shape)
}
_PREMISES = {"t_norm": list(T_NORMS), "s_norm": list(S_NORMS)}
OPERATORS = {
    "mamdani": {
        **_PREMISES,
        "implication": list(IMPLICATIONS),
        "aggregation": list(AGGREGATIONS),
        "defuzzifier": list(DEFUZZIFIERS),
    },
    "sugeno": {**_PREMISES, "defuzzifier": ["average", "sum"]},
}


def to_document(system: AnySystem, point: Sequence[float] | None = None) -> Json:
    """The system with every digit of its numbers. The inputs start mid-range, or at `point`."""
    kind = "sugeno" if isinstance(system, Sugeno) else "mamdani"
    if point is None:
        point = [sum(variable.universe) / 2 for variable in system.inputs]
    document = {
        "version": VERSION,
        "name": system.name,
        "kind": kind,
        "operators": {option: getattr(system, option) for option in OPERATORS[kind]},
        "inputs": [variable_entry(each) for each in system.inputs],
        "outputs": [variable_entry(each) for each in system.outputs],
        "rules": [rule_entry(each) for each in system.rules],
        "point": [check_number(_("an input"), x) for x in point],
    }
    _check_limits(document)
    return document


def variable_entry(variable: Variable[Any]) -> Json:
    return {
        "name": variable.name,
        "universe": list(variable.universe),
        "saturate": variable.saturate,
        "sets": [set_entry(*pair) for pair in zip(variable.labels, variable.sets, strict=True)],
    }


def set_entry(label: str, term: Any) -> Json:
    shape = type(term).__name__
    if shape not in (*SHAPES, "Constant", "Linear"):
        raise ValueError(
            _(
                "the designer cannot show {label!r}, which is a {shape} set",
                label=label,
                shape=shape,
            )
        )
    numbers = (*term.slopes, term.offset) if isinstance(term, Linear) else attrs.astuple(term)
    return {"label": label, "shape": shape, "parameters": list(numbers)}


def rule_entry(rule: Rule) -> Json:
    def listed(clauses: Sequence[Clause]) -> list[list[Any]]:
        return [[int(c.variable), int(c.value), bool(c.negated), c.power] for c in clauses]

    return {
        "if": listed(rule.premises),
        "then": listed(rule.conclusions),
        "connective": rule.connective,
        "weight": rule.weight,
    }


def reusing(build: Callable[[Any], Built]) -> Callable[[Any], Built]:
    """Keeps the latest results, since an edit leaves most of a document as it was."""
    kept: deque[tuple[Any, Built]] = deque(maxlen=8)

    @wraps(build)
    def reuse(entry: Any) -> Built:
        for known, built in kept:
            if known == entry:
                return built
        built = build(entry)
        copy = pickle.loads(pickle.dumps(entry))  # much quicker than deepcopy
        kept.appendleft((copy, built))
        return built

    return reuse


def to_system(document: Json) -> AnySystem:
    """The system that a document describes. A faulty document raises a ValueError."""
    try:
        if document["version"] != VERSION:
            raise ValueError(_("this system was saved by a newer version of the designer"))
        _check_limits(document)
        kind = document["kind"]
        return check_choice(_("kind of system"), kind, KINDS)(
            [to_variable(each) for each in document["inputs"]],
            [to_variable(each) for each in document["outputs"]],
            _to_rules(document["rules"]),
            name=document["name"],
            **{option: document["operators"][option] for option in OPERATORS[kind]},
        )
    except (KeyError, TypeError, IndexError):
        raise ValueError(_("this is not a system that the designer saved")) from None


@reusing
def _to_rules(entries: list[Json]) -> tuple[Rule, ...]:
    return tuple(Rule(r["if"], r["then"], r["connective"], r["weight"]) for r in entries)


@reusing
def to_variable(entry: Json) -> Variable[Any]:
    sets = [(each["label"], to_term(each)) for each in entry["sets"]]
    variable = Variable(entry["name"], entry["universe"], sets, saturate=bool(entry["saturate"]))
    low, high = (check_number(_("an end of the range"), end) for end in variable.universe)
    if high - low < max(1 / LARGEST, 1e-10 * abs(low)):
        raise ValueError(_("the range of {name!r} is too narrow to draw", name=variable.name))
    return variable


def to_term(entry: Json) -> Any:
    numbers = [check_number(_("a set's number"), each) for each in entry["parameters"]]
    if entry["shape"] == "Linear":
        return Linear(numbers[:-1], numbers[-1])
    return check_choice(_("shape"), entry["shape"], {**SHAPES, "Constant": Constant})(*numbers)


def check_number(what: str, given: Any) -> float:
    """A number, or its text as people type it: with a decimal comma or a true minus sign."""
    if isinstance(given, str):
        given = given.replace("−", "-").replace(",", ".")
    return check_between(what, given, -LARGEST, LARGEST)


def _check_limits(document: Json) -> None:
    variables = document["inputs"] + document["outputs"]
    sets = [each for variable in variables for each in variable["sets"]]
    names = [each["name"] for each in [document, *variables]] + [each["label"] for each in sets]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(_("a name must be text"))
    clauses = (len(rule["if"]) for rule in document["rules"])
    for what, count, most in (
        (_("inputs"), len(document["inputs"]), MAX_VARIABLES),
        (_("outputs"), len(document["outputs"]), MAX_VARIABLES),
        (_("sets"), len(sets), MAX_SETS),
        (_("rules"), len(document["rules"]), MAX_RULES),
        (_("premises in a rule"), max(clauses, default=0), MAX_VARIABLES),
        (_("characters in a name"), max(map(len, names)), MAX_NAME),
    ):
        if count > most:
            raise ValueError(
                _(
                    "the designer takes at most {most:,} {what}, not {count:,}",
                    most=most,
                    what=what,
                    count=count,
                )
            )
    if len(document["point"]) != len(document["inputs"]):
        raise ValueError(_("each input needs one value"))
