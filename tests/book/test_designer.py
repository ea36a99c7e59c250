"""The designer, used as a reader uses it. Each start of Python is slow, so each test does much."""

import runpy

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from softlib import fuzzy
from softlib.workbench.designer.links import fragment
from tests.book.workbench import wait_for_python

PAGE = "book/workbench/designer.html"
ODD = '<img src=x onerror="alert(1)">$}'


def press(page, name):
    """From the keyboard, since a second tap within half a second would be dropped."""
    page.locator(".designer").get_by_role("button", name=name).first.press("Enter")


def type_into(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def saved(page, form, folder):
    press(page, "Save")
    with page.expect_download() as download:
        press(page, form)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def axe_faults(page):
    options = '{"resultTypes": ["violations"], "preload": false}'
    found = page.evaluate(f"{AXE_SCRIPT}; axe.run('article', {options})")["violations"]
    return [(fault["id"], fault["nodes"][0]["html"][:120]) for fault in found]


@pytest.mark.parametrize(("how", "scheme"), [("served", "dark"), ("file", "light")])
def test_the_first_picture_needs_no_python(visit, how, scheme):
    page = visit(PAGE, how, color_scheme=scheme)
    expect(page.locator("input[data-input]")).to_have_count(2)
    expect(page.locator("output[data-output]")).to_have_text("52.8135")
    page.get_by_role("button", name="Spread the sets evenly").scroll_into_view_if_needed()
    firing = page.locator(".small-viewer > span")
    expect(firing).to_have_text(["R4 0.37", "R5 0.63", "R7 0.33", "R8 0.33"])
    expect(firing.last).to_be_in_viewport()
    assert not axe_faults(page)
    for view in ("Grid", "Sentences"):
        page.get_by_role("tab", name="Rules").click()
        press(page, view)
        assert not axe_faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not [address for address in page.requested if "/workbench/python/" in address]
    expect(page.locator("python-status .warning")).to_have_count(int(how == "file"))


def test_a_system_made_in_the_page_gives_the_same_numbers_in_python(visit, tmp_path):
    page = visit(PAGE, width=1400)
    result = page.locator("output[data-output]")
    page.locator("input[data-input]").first.fill("70,5")
    expect(result).to_have_text("…")
    wait_for_python(page)

    handle = page.get_by_role("slider", name="medium: b")
    handle.hover()
    page.mouse.down()
    page.mouse.move(150, 400, steps=5)
    page.mouse.up()
    page.keyboard.press("Control+z")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    expect(handle).to_have_attribute("aria-valuenow", "60")
    for _ in range(3):
        handle.press("ArrowLeft")
    expect(handle).to_have_attribute("aria-valuenow", "57")

    # A refused number stays in its field, and is accepted once its neighbour makes room.
    refused = type_into(page, "a", "58")
    expect(refused).to_have_accessible_description(
        "Triangle needs a ≤ b ≤ c, but got a = 58, b = 57, c = 120"
    )
    type_into(page, "b", "75")
    expect(page.get_by_role("slider", name="medium: a")).to_have_attribute("aria-valuenow", "58")

    type_into(page, "Set's name", ODD)
    page.get_by_role("tab", name="Rules").click()
    page.get_by_label(f"speed is {ODD}, gap is short").select_option("hard")
    press(page, "Sentences")
    type_into(page, "Rule 8", "if speed is fast or gap is not long then brake is firm (0.5)")
    press(page, "Add the rule")
    page.get_by_role("button", name="Delete Rule 10").press("Enter")
    expect(page.get_by_role("button", name="Delete Rule 9")).to_be_focused()
    page.get_by_role("tab", name="Operators").click()
    page.get_by_label("AND (t-norm)").select_option("product")
    page.get_by_role("tab", name="Exam steps").click()
    expect(page.locator(".sheet > ul > li").nth(3)).to_contain_text(
        f"{ODD} and gap is short then brake is hard"
    )
    expect(page.get_by_role("img", name="Fuzzification → Rule")).to_contain_text("X₁*, X₂*")
    page.emulate_media(media="print")
    expect(page.locator("h1:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    expect(page.locator(".designer img, .katex-error")).to_have_count(0)
    assert not axe_faults(page)

    system = runpy.run_path(str(saved(page, "Python", tmp_path)))["system"]
    assert (system.t_norm, system.rules[7].weight) == ("product", 0.5)
    assert system.inputs[0][ODD] == fuzzy.Triangle(58, 75, 120)
    expect(result).to_have_text(f"{system.evaluate([70.5, 32]):.6g}")
    assert fuzzy.read_fis(saved(page, ".fis file", tmp_path)) == system
    assert saved(page, "Picture", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_work_survives_a_file_a_second_tab_and_a_reload(visit, tmp_path):
    x = fuzzy.partition("x", (0, 10), ["low", "high"])
    z = fuzzy.Variable("z", (0, 20), {"a": fuzzy.Constant(4), "b": fuzzy.Linear([2], 0)})
    rules = ["if x is low then z is a", "if x is high then z is b"]
    system = fuzzy.Sugeno([x], [z], rules, name="linked")
    page = visit(f"{PAGE}#{fragment(system, [5])}")
    result, name = page.locator("output[data-output]"), "Name of the system"
    wait_for_python(page)
    expect(result).to_have_text("7")
    type_into(page, name, "mine")

    (tmp_path / "bad.fis").write_text("[System]\nType='x'")
    page.set_input_files("input[type=file]", tmp_path / "bad.fis")
    expect(page.get_by_role("alert")).to_contain_text("bad.fis: line 2")
    expect(result).to_have_text("7")
    fuzzy.write_fis(system.replace(rules=rules[:1], name="other"), tmp_path / "other.fis")
    page.set_input_files("input[type=file]", tmp_path / "other.fis")
    expect(result).to_have_text("4")
    expect(page.locator(".checks")).to_contain_text("such as x = 10")
    press(page, "Open")
    press(page, "mine")
    expect(result).to_have_text("7")

    second = page.context.new_page()
    second.goto(page.url)
    type_into(second, name, "renamed in the second tab")
    wait_for_python(second)
    expect(page.get_by_label(name)).to_have_value("renamed in the second tab")
    type_into(page, "Input's name", "renamed in the first")
    expect(second.locator("input[data-input]")).to_have_attribute(
        "data-input", "renamed in the first"
    )
    label = page.locator(".input label")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth")
    expect(page.locator(".viewer svg").first).to_contain_text("the first")
    second.close()

    page.reload()
    expect(page.get_by_label(name)).to_have_value("renamed in the second tab")
    expect(page.get_by_label("renamed in the first", exact=True)).to_have_value("5")
    expect(result).to_have_text("7")


def test_edits_that_wait_for_python_survive_a_reload_and_a_closed_tab(visit):
    page = visit(PAGE, width=1400)
    page.context.route("**/workbench/python/*", lambda route: None)  # never answered
    type_into(page, "Set's name", "middling")
    page.get_by_role("slider", name="medium: b").press("ArrowLeft")
    press(page, "Add set")
    page.reload()
    first, page = page, page.context.new_page()
    page.goto(first.url)
    expect(page.get_by_label("Set's name")).to_have_value("medium")  # they are still the first's
    first.close()
    page.wait_for_function("navigator.locks.query().then(({ held }) => !held.length)")
    page.context.unroute_all()
    page.reload()
    wait_for_python(page)
    expect(page.get_by_role("slider", name="middling: b")).to_have_attribute("aria-valuenow", "59")
    expect(page.get_by_role("button", name="set4")).to_be_visible()

    press(page, "Undo")
    expect(page.get_by_role("button", name="set4")).to_have_count(0)
    page.reload()
    wait_for_python(page)
    expect(page.get_by_role("button", name="middling", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="set4")).to_have_count(0)


def test_a_lessons_rule_viewer_opens_with_its_numbers(visit):
    page = visit("book/chapters/03-fuzzy-logic-systems.html")
    link = page.get_by_role("link", name="Open in the designer").first
    viewer = page.locator(".explorer", has=link).first
    name, value = viewer.locator(".explorer-readout").inner_text().splitlines()[0].split(" = ")
    link.click()
    wait_for_python(page)
    shown = page.locator(f"output[data-output='{name}']").inner_text()
    assert float(shown) == pytest.approx(float(value.replace("−", "-")), abs=1e-3)
