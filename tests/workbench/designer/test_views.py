"""The lines that the page draws, and what a drag sends in place of all of them."""

import numpy as np
import pytest

from softlib import fuzzy
from softlib.fuzzy.operators import AGGREGATIONS, IMPLICATIONS
from softlib.workbench.designer.document import to_document
from tests.workbench.designer.sessions import after_change, ask, place, template

SETS = {
    "cliff": fuzzy.Trapezoid(1000.2, 1000.2, 1000.3, 1000.55),
    "bump": fuzzy.Gaussian(1000.6, 0.07),
    "peak": fuzzy.Triangle(1000.4, 1000.8, 1001.2),
}


@pytest.mark.parametrize("conclusion", ["bump", "very peak", "not cliff"])
@pytest.mark.parametrize("aggregation", AGGREGATIONS)
@pytest.mark.parametrize("implication", IMPLICATIONS)
def test_the_viewers_lines_follow_the_textbooks_formulas(implication, aggregation, conclusion):
    x, y = fuzzy.partition("x", (0, 1), ["low", "high"]), fuzzy.Variable("y", (1000, 1001), SETS)
    pairs = [("low", "cliff"), ("high", "cliff"), ("high", conclusion), ("very low", "peak")]
    rules = [f"if x is {a} then y is {b}" for a, b in pairs]
    system = fuzzy.Mamdani([x], [y], rules, implication=implication, aggregation=aggregation)
    shown = ask("show", document=to_document(system, [0.3]))["inference"]
    places = np.linspace(1000, 1001, 334)
    together = np.zeros_like(places)
    for row, rule, w in zip(shown["rows"], system.rules, [0.7, 0.3, 0.3, 0.49], strict=True):
        alone = IMPLICATIONS[implication](w, rule.conclusions[0].fuzzy_set([y])(places))
        drawn = np.interp(places, *row["conclusions"][0]["concluded"])
        assert drawn == pytest.approx(alone, abs=0.005)
        together = AGGREGATIONS[aggregation](together, alone)
    assert np.interp(places, *shown["outputs"][0]["line"]) == pytest.approx(together, abs=0.01)


@pytest.mark.parametrize("name", ["controller", "planes"])
@pytest.mark.parametrize("side", ["inputs", "outputs"])
def test_a_drag_sends_all_that_it_changes(name, side):
    document = template(name)
    before = ask("show", document=document)
    start = document[side][0]["sets"][1]["parameters"]
    values = {**place(side), "start": start, "handle": None, "x": 2.7}
    dragged = after_change(before, "drag_set", values)
    after = ask("show", document=dragged["document"])
    assert after["inference"] != before["inference"] or after["drawing"] != before["drawing"]
    assert dragged == after


def test_a_draft_surface_is_near_the_exact_one_and_keeps_its_holes():
    document = template("braking")
    del document["rules"][6]
    wish = {"document": document, "axes": [0, 1], "output": 0, "size": 13}
    exact, draft = (ask("surface", **wish, is_draft=each)["values"] for each in (False, True))
    assert None in exact
    assert draft == pytest.approx(exact, abs=1)
