"""Rules and their clauses, stored by index."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from softlib._core.checks import Array, check_between, check_choice
from softlib.fuzzy.sets import FuzzySet, check_power
from softlib.fuzzy.variables import Variable
from softlib.language import _, current, local

Variables = Sequence[Variable[Any]]
HEDGES = {"somewhat": 0.5, "very": 2.0, "extremely": 3.0, "very very": 4.0}
# These are not in a catalogue, because a rule that is written with them must read back.
IN_ROMANIAN = {"if": "dacă", "is": "este", "not": "nu", "and": "și", "or": "sau", "then": "atunci"}
IN_ROMANIAN |= {"somewhat": "oarecum", "very": "foarte", "extremely": "extrem de"}
IN_ROMANIAN |= {"with": "cu", "weight": "ponderea"}


def keyword(word: str) -> str:
    """A word of the rules' grammar, in the current language."""
    return word if current() == "en" else IN_ROMANIAN[word]


@attrs.frozen
class Clause:
    """One "variable is [not] [hedge] value", with the variable and its set counted from 0.

    A hedge raises the set's degree to a `power`, before any NOT: "not very hot" is 1 − μ². A
    clause unpacks as (variable, value, negated).

    >>> Clause(0, 1, negated=True, power=2).degree(0.5)
    0.75
    """

    variable: int
    value: int
    negated: bool = False
    power: float = attrs.field(default=1.0, converter=check_power)

    def __iter__(self) -> Iterator[int]:
        return iter((self.variable, self.value, self.negated))

    def degree(self, mu: Array) -> Array:
        """The clause's degree where its set has the degree μ."""
        return 1 - mu**self.power if self.negated else mu**self.power

    def fuzzy_set(self, variables: Variables) -> FuzzySet:
        """The set that the clause names among these variables, with its hedge and its NOT."""
        hedged: FuzzySet = variables[self.variable].sets[self.value] ** self.power
        return ~hedged if self.negated else hedged

    def phrase(self, variables: Variables) -> str:
        """The words after "is", such as "not very hot"."""
        words = self._hedged_label(variables)
        return f"{keyword('not')} {words}" if self.negated else words

    def statement(self, names: Sequence[str], variables: Variables) -> str:
        """The whole clause in words, such as "air is not very hot"."""
        name, words = names[self.variable], self._hedged_label(variables)
        if current() == "ro":
            if self.negated:
                return f"{name} nu este {words}"
            is_called_nu = name.casefold().split()[-1:] == ["nu"]  # "nu este" would negate
            return f"{name} {'=' if is_called_nu else 'este'} {words}"
        if not self.negated:
            return f"{name} is {words}"
        if f"not {words}".partition("^")[0] in variables[self.variable].distinct_labels:
            return f"not {name} is {words}"  # a set is called "not safe"
        return f"{name} is not {words}"

    def _hedged_label(self, variables: Variables) -> str:
        labels = variables[self.variable].distinct_labels
        label = labels[self.value]
        if self.power == 1:
            return label
        hedge = {power: word for word, power in HEDGES.items()}.get(self.power, "")
        words = [*map(keyword, hedge.split()), label]
        # Beside a set called "very low", the same words cannot stand for the hedge.
        if hedge and " ".join(words[-2:]).casefold() not in map(str.casefold, labels):
            return " ".join(words)
        return f"{label}^{local(self.power)!r}"


def _as_clauses(given: Iterable[Clause | Sequence[Any]]) -> tuple[Clause, ...]:
    return tuple(each if isinstance(each, Clause) else Clause(*each) for each in given)


def _as_weight(given: float) -> float:
    return check_between(_("the weight"), given, 0, 1)


@attrs.frozen
class Rule:
    """A rule by index. Systems also take sentences, which is the usual way to write one.

    A sentence reads ``if a is x and b is not y then c is z and d is w with weight 0.5``. The
    premises are joined all by ``and`` or all by ``or``; the weight lies between 0 and 1.

    A value may have a hedge: ``somewhat`` (√μ), ``very`` (μ²), ``extremely`` (μ³), or any power, as
    in ``hot^1.3``. A clause may also start with ``not``. MATLAB's forms are read too:
    ``1. If (a is x) and (b is not y) then (c is z) (0.5)`` and ``a==x & b~=y => c=z (0.5)``.
    So is Romanian: ``dacă a este foarte x și b nu este y atunci c este z cu ponderea 0,5``.

    >>> from softlib.fuzzy import Mamdani, partition
    >>> air = partition("air", (10, 30), ["cold", "hot"])
    >>> fan = partition("fan", (0, 1), ["off", "on"])
    >>> Mamdani([air], [fan], [Rule([Clause(0, 0, negated=True)], [Clause(0, 1)])]).sentences
    ('if air is not cold then fan is on',)
    """

    premises: tuple[Clause, ...] = attrs.field(converter=_as_clauses)
    conclusions: tuple[Clause, ...] = attrs.field(converter=_as_clauses)
    connective: str = "and"
    weight: float = attrs.field(default=1.0, converter=_as_weight)

    def __attrs_post_init__(self) -> None:
        check_choice("connective", self.connective, {"and": None, "or": None})
        if not self.premises:
            raise ValueError(_("a rule needs at least one premise"))
        if len({clause.variable for clause in self.conclusions}) < len(self.conclusions):
            raise ValueError(_("a rule can conclude only once about each output; write two rules"))

    def check(self, inputs: Variables, outputs: Variables) -> None:
        """Refuse a variable or set that does not exist, and a NOT before a number."""
        for clauses, variables in ((self.premises, inputs), (self.conclusions, outputs)):
            for clause in clauses:
                index, value = clause.variable, clause.value
                if not isinstance(index + value, (int, np.integer)):
                    raise ValueError(f"a rule counts by whole numbers, not by {index} and {value}")
                if not 0 <= index < len(variables):
                    raise ValueError(
                        _(
                            "the rule names variable {number} of {count}",
                            number=index + 1,
                            count=len(variables),
                        )
                    )
                sets = variables[index].sets
                if not 0 <= value < len(sets):
                    raise ValueError(
                        _(
                            "the rule names set {number} of {name!r}, which has {count}",
                            number=value + 1,
                            name=variables[index].name,
                            count=len(sets),
                        )
                    )
                if clause.negated and not isinstance(sets[value], FuzzySet):
                    raise ValueError(_("a Sugeno conclusion is a number and has no NOT"))
