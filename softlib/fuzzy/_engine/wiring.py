"""From crisp inputs to rule strengths, for all rules and many rows at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np

from softlib._core.checks import Array, check_choice
from softlib.fuzzy.operators import S_NORMS, T_NORMS
from softlib.fuzzy.rules import Clause, Rule, Variables
from softlib.fuzzy.sets import FuzzySet
from softlib.fuzzy.shapes import Shape, ignore_float_errors


class SetBank:
    """Many sets evaluated together, with one NumPy call for all those of the same shape."""

    def __init__(self, sets: Sequence[FuzzySet]) -> None:
        alike, self._others = defaultdict(list), []
        for place, each in enumerate(sets):
            if isinstance(each, Shape):
                alike[type(each)].append((place, each.parameters))
            else:
                self._others.append((place, each))
        self._groups = []
        for kind, group in alike.items():
            places, parameters = map(np.array, zip(*group, strict=True))
            self._groups.append((kind, places, tuple(parameters.T[..., None])))

    def __call__(self, x: Array) -> Array:
        """Row k of the result is set k's degrees at row k of x."""
        degrees = np.empty(x.shape)
        with ignore_float_errors():
            for kind, places, parameters in self._groups:
                degrees[places] = kind.formula(x[places], *parameters)
        for place, each in self._others:
            degrees[place] = each._degrees(x[place])
        return degrees


class Wiring:
    """Which input feeds each set, and which sets feed each rule. Arrays have a column for each row.

    A *truth* is the degree of a possible premise: a set's degree, after a hedge and a NOT.

    Attributes:
        first_set: Where each input's sets start among all the sets, and then their number.
        owners: Each set's input.
        least, most: The values of each input that count as inside its universe.
        forms: Each (negated, power) that a premise has, starting with the plain (False, 1).
        weights: The rules' weights as a column, or None if all are 1.
        groups: The rules that share an operator and a number of premises, and so are computed
            together: that operator, their indices, and the (premises, rules) truths that they read.
    """

    def __init__(self, inputs: Variables, rules: Sequence[Rule], t_norm: str, s_norm: str) -> None:
        counts = [len(variable.sets) for variable in inputs]
        self.first_set: list[int] = np.cumsum([0, *counts]).tolist()
        self.owners = np.repeat(np.arange(len(inputs)), counts)
        self._bank = SetBank([each for variable in inputs for each in variable.sets])
        self._low, self._high = np.transpose([variable.limits for variable in inputs])[..., None]
        low, high = np.transpose([variable.universe for variable in inputs])[..., None]
        slack = 1e-9 * (high - low)  # rounding in the caller's grid is no reason to warn
        self.least, self.most = low - slack, high + slack
        used = [(clause.negated, clause.power) for rule in rules for clause in rule.premises]
        self.forms = list(dict.fromkeys([(False, 1.0), *used]))
        self._first_truth = {form: k * sum(counts) for k, form in enumerate(self.forms)}
        self._rule_count = len(rules)
        weights = np.array([[rule.weight] for rule in rules])
        self.weights = None if (weights == 1).all() else weights

        joins = {"and": check_choice("t-norm", t_norm, T_NORMS)}
        joins["or"] = check_choice("s-norm", s_norm, S_NORMS)
        alike = defaultdict(list)
        for index, rule in enumerate(rules):
            alike[rule.connective, len(rule.premises)].append(index)
        self.groups = [
            (joins[word], np.array(group), np.array([self.reads(rules[k]) for k in group]).T)
            for (word, _), group in alike.items()
        ]

    @cached_property
    def clauses(self) -> list[Clause]:
        """What each row of the truths says: all the sets in each form in turn."""
        counts = enumerate(np.diff(self.first_set))
        sets = [(variable, value) for variable, count in counts for value in range(count)]
        return [Clause(*each, *form) for form in self.forms for each in sets]

    def reads(self, rule: Rule) -> list[int]:
        """Where the rule's premises are among the truths."""
        return [
            self._first_truth[each.negated, each.power] + self.first_set[each.variable] + each.value
            for each in rule.premises
        ]

    def saturated(self, x: Array) -> Array:
        """(inputs, rows) values, with each input that saturates clipped to its universe."""
        return np.minimum(np.maximum(x, self._low), self._high)

    def degrees(self, x: Array) -> Array:
        """Fuzzification: one row for each set of each input."""
        return self._bank(self.saturated(x)[self.owners])

    def truths(self, degrees: Array) -> Array:
        """The degree of each of the `clauses`."""
        if len(self.forms) == 1:
            return degrees
        return np.concatenate(
            [1 - degrees**power if negated else degrees**power for negated, power in self.forms]
        )

    def strengths(self, degrees: Array) -> Array:
        """Each rule's strength, from the degrees of the sets."""
        return self.fire(self.truths(degrees))

    def fire(self, truths: Array) -> Array:
        """Each rule's premises, joined by its AND or OR and multiplied by its weight."""
        strengths = np.empty((self._rule_count, truths.shape[1]))
        for join, rules, premises in self.groups:
            joined = reduce(join, (truths[premise] for premise in premises))
            if len(rules) == self._rule_count:
                strengths = joined
            else:
                strengths[rules] = joined
        return strengths if self.weights is None else strengths * self.weights
