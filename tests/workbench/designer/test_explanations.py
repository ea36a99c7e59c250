"""The findings, the surface and the exam's steps."""

import math
import re

import numpy as np
import pytest

from softlib import fuzzy
from softlib.workbench.designer.document import SHAPES
from softlib.workbench.designer.formulas import membership, words
from softlib.workbench.designer.geometry import numbers_for
from tests.workbench.designer.sessions import ask, edited, place, template


@pytest.mark.parametrize("name", ["braking", "tip", "climate", "controller", "planes"])
def test_the_templates_have_no_faults(name):
    assert ask("check", document=template(name)) == []


def test_a_gap_too_narrow_for_the_surface_is_found():
    document = edited(template("braking"), "set_parameters", **place(), typed=[60.2, 70, 120])
    document = edited(document, "set_parameters", **place(value=2), typed=[70, 120, 120])
    gap, hole = ask("check", document=document)
    assert (gap["name"], gap["gaps"]) == ("speed", [["60", "60.2"]])
    there = ask("show", document=document | {"point": hole["point"]})
    assert there["inference"]["outputs"][0]["text"] is None


def test_a_missing_rule_is_a_hole_in_the_surface():
    document = edited(template("braking"), "delete_rule", rule=6)
    assert [each["kind"] for each in ask("check", document=document)] == ["hole", "unusedSets"]
    surface = ask("surface", document=document, axes=[0, 1], output=0, size=11)
    assert [k for k, z in enumerate(surface["values"]) if z is None] == [10, 21]


def test_contradictions_and_repeats_are_found_in_any_order_of_premises():
    text = "if gap is short and speed is slow then brake is hard\n"
    text += "if gap is long and speed is fast then brake is soft"
    found = ask("check", document=edited(template("braking"), "write_rules", rule=None, text=text))
    assert [(each["kind"], each["rules"]) for each in found] == [
        ("contradiction", [0, 9]),
        ("repeat", [8, 10]),
    ]


def computed(tex, x):
    """The value of a formula, as a student would read it."""
    if tex.startswith(r"\begin"):
        for case in re.sub(r"\\(begin|end){cases}", "", tex).split(r"\\[10pt]"):
            value, where = case.split("&")
            if "otherwise" in where or computed(where.replace(" = ", " == "), x):
                return computed(value, x)
    for old, new in [
        (r"\\left\|", " abs("),
        (r"\\right\|", ")"),
        (r"\\left|\\right", ""),
        (r"\\d?frac|\\", lambda found: "" if "frac" in found[0] else " "),
        (r"}{", ")/("),
        ("cdot", "*"),
        (r"\ble\b", "<="),
        (r"\^", "**"),
        (r"(?<=\d)(?=[(x])", "*"),
    ]:
        tex = re.sub(old, new, tex)
    return eval(tex.translate(str.maketrans("{}", "()")), {"x": x, "e": math.e, "exp": math.exp})


@pytest.mark.parametrize(
    "shape",
    [
        *(kind(*numbers_for(name, at, 2)) for name, kind in SHAPES.items() for at in (-1, 0, 6)),
        fuzzy.Trapezoid(-2, -2, 3, 3),
        fuzzy.Triangle(1, 1, 1),
        fuzzy.Triangle(7, 8, 9),
        fuzzy.Triangle(6, 6, 9),
        fuzzy.RisingRamp(2, 2),
        fuzzy.FallingRamp(-5, -5),
        fuzzy.PiShape(-4, 2, 0, 5),
        fuzzy.TwoSidedGaussian(2, 1, -1, 3),
    ],
    ids=repr,
)
def test_the_analytic_expression_gives_the_sets_degrees(shape):
    tex, places = membership(shape, "x", (-5, 6)), np.arange(-5, 6.1, 0.25)
    assert [computed(tex, x) for x in places] == pytest.approx(shape(places), abs=1e-3)


def test_a_name_cannot_leave_its_text():
    assert words("}\\a_%\n") == r"\text{\}\textbackslash{}a\_\% }"


def formulas(document):
    steps = ask("steps", document=document)
    return {each["step"]: each["formulas"] for each in steps["shared"] + steps["outputs"][0]}


def test_the_seven_steps_of_a_sugeno_system():
    steps = formulas(template("planes"))
    assert len(steps) == 7
    assert steps["strengths"][1] == r"w_{3} = \operatorname{min}(0.4, 0.5) = 0.4"
    assert r"z_{3}^* = - 4 + 2 \cdot 3 + 4 = 6" in steps["conclusions"]
    assert steps["defuzzification"][0].endswith(r"{0.5 \cdot 12 + 0.4 \cdot 6}{0.5 + 0.4} = 9.3333")


def test_a_second_sugeno_output_leaves_the_first_ones_formulas_as_they_were():
    one = template("planes")
    two = edited(one, "add_variable", side="outputs", stem="z", labels=["a", "b", "c"])
    before, after = (ask("steps", document=each) for each in (one, two))
    assert after["definitions"]["outputs"][0] == before["definitions"]["outputs"][0]
    assert after["outputs"][0] == before["outputs"][0]


def test_the_steps_of_a_mamdani_system_show_not_and_the_centroids_sums():
    steps = formulas(template("tip") | {"point": [5, 3]})
    assert steps["strengths"][1] == r"w_{2} = \operatorname{min}(1, (1 - 0.75)) = 0.25"
    last = formulas(template("braking") | {"point": [120, 0]})["defuzzification"][-1]
    assert last.endswith(r"\dfrac{1350}{15} = 90")


def test_the_steps_say_when_no_rule_fires():
    assert "undefined" in formulas(template("sugeno"))


def test_the_block_diagram_has_the_symbols_of_the_calculation():
    def signals(name):
        return ask("steps", document=template(name))["signals"]

    assert signals("climate") == ["x*", "X*", "Yᵢ*", "Y*", "y₁*, y₂*"]
    assert signals("planes") == ["x*, y*", "X*, Y*", "wᵢ", "Zᵢ*", "Z*", "z*"]
