"""Editing and running a lesson's cells, as a reader does."""

import json
import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from softlib import fuzzy
from tests.book.student import double_tap, press
from tests.book.test_pages import TOO_WIDE
from tests.book.workbench import wait_for_python

LESSON = "book/chapters/03-fuzzy-logic-systems.html"


def cell(page, code):
    """The first cell whose text in the lesson has this code."""
    return page.locator(".cell", has=page.locator(".cell_input pre", has_text=code)).first


def write(where, code):
    if not where.locator(".cm-content").count():
        press(where, re.compile("Edit|Solve it here"))
    where.locator(".cm-content").press("ControlOrMeta+a")
    where.page.keyboard.insert_text(code)


def result(where, button="Run"):
    press(where, button)
    wait_for_python(where.page)
    expect(where.get_by_role("button", name="Stop")).to_have_count(0)
    return where.locator(".run-output")


def python_requests(page):
    return [url for url in page.requested if "/workbench/python/" in url]


def test_running_editing_stopping_and_solving(visit):
    page = visit(LESSON, has_touch=True, color_scheme="dark")
    rules = cell(page, "driver = fuzzy.Mamdani(")
    steps = cell(page, re.compile(r"^\s*driver.explain\(\[80, 20\]\)\s*$"))
    expect(cell(page, "viz.rule_viewer(")).to_contain_text("needs Binder, Colab")
    write(rules, rules.locator(".cell_input pre").inner_text().replace("is hard", "is soft"))
    assert python_requests(page) == []

    double_tap(steps.get_by_role("button", name="Run"), touch=True)  # the second would be Stop
    wait_for_python(page)
    expect(steps.locator(".run-output table").nth(2)).to_contain_text("brake is soft")
    expect(steps.locator(".run-output")).not_to_contain_text("brake is hard")
    expect(steps).to_contain_text("uses your edit of an earlier cell")
    expect(steps.locator(".cell_output")).to_be_hidden()
    press(rules, "Reset")
    expect(result(steps)).to_contain_text("57.6389")

    write(steps, "print('<i>a</i>')\ndriver.evaluate([500, 1])\ndriver.evalute(1)")
    output = result(steps)
    for text in ("<i>a</i>", "outside", "Line 3: driver.evalute(1)", "Did you mean: 'evaluate'"):
        expect(output).to_contain_text(text)
    assert page.evaluate(TOO_WIDE) == []
    options = '{"resultTypes": ["violations"], "preload": false}'
    assert page.evaluate(f"{AXE_SCRIPT}; axe.run('.run-cell', {options})")["violations"] == []

    write(steps, "while True: print('again')")
    press(steps, "Run")
    expect(output).to_contain_text("Only the first 50,000 characters")
    press(rules, "Run")
    expect(rules).to_contain_text("Waiting for another cell")
    press(rules, "Stop")
    expect(output).to_contain_text("Stopped.")
    write(steps, "fuzzy.write_fis(driver, 'driver.fis')")
    with page.expect_download() as download:
        press(result(steps), "Download driver.fis")
    assert round(fuzzy.read_fis(Path(download.value.path())).evaluate([80, 20]), 2) == 57.64
    assert len(python_requests(page)) == len(set(python_requests(page)))

    task = page.locator(".cell.tag_task")
    press(task, "Solve it here")
    expect(task.locator(".cm-content")).to_be_focused()
    expect(result(task, "Check")).to_contain_text("Replace each ...")
    page.keyboard.type("brake")  # over the dots
    expect(result(task, "Check")).to_contain_text("The output runs from 25.0 to 75.0")
    sets = "fuzzy.partition('brake', (0, 100), ['soft', 'firm', 'hard']).items()"
    write(task, f"wide = fuzzy.Variable('brake', (-60, 160), {sets})")
    page.keyboard.press("Shift+Enter")
    expect(task).to_contain_text("✓ Solved")
    page.keyboard.press("Tab")
    expect(task.get_by_role("button", name="Run")).to_be_focused()
    page.reload()
    expect(task).to_contain_text("✓ Solved")


def test_edits_outlast_a_reload_back_a_second_tab_a_reset_and_a_new_lesson(visit):
    page = visit(LESSON)
    other = page.context.new_page()
    other.goto(page.url)
    first, second = "driver = fuzzy.Mamdani(", "path = example"
    write(cell(page, first), "mine = 1")
    write(cell(other, second), "theirs = 2")
    page.goto(page.url.replace(LESSON, "book/index.html"))
    page.go_back()
    other.reload()
    for tab in (page, other):
        expect(tab.locator(".cm-content")).to_have_text(["mine = 1", "theirs = 2"])
    press(cell(page, first), "Reset")
    expect(cell(other, first).locator(".cm-content")).to_contain_text(first)
    press(cell(page, first), "Undo reset")
    expect(cell(other, first).locator(".cm-content")).to_have_text("mine = 1")
    assert python_requests(page) == []

    record = json.loads(page.evaluate("localStorage['softlib.cells']"))
    assert record.pop("version") == 1
    assert sorted(each["code"] for each in record.values()) == ["mine = 1", "theirs = 2"]
    older = {"version": 1, f"{LESSON.removesuffix('.html')}#0123456789": {"code": "<b>old</b>"}}
    page.evaluate("(text) => (localStorage['softlib.cells'] = text)", json.dumps(older))
    page.reload()
    page.get_by_text("has since changed").click()
    expect(page.get_by_text("<b>old</b>")).to_be_visible()


def test_a_rule_table_keeps_its_columns_on_a_phone(visit):
    page = visit("ro/book/labs/1-washing-machine.html")
    task = cell(page, "time_table = ")
    task.locator(".run-buttons button").click()
    first, header = (task.locator(".cm-line").nth(k).bounding_box()["height"] for k in (0, 2))
    assert header == pytest.approx(first, abs=2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_failing_connection_and_a_retry_that_fetches_only_what_is_missing(browser, roots):
    with browser.new_context() as context:
        page, asked, held = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(roots["served"] + LESSON)
        rules = cell(page, "driver = fuzzy.Mamdani(")
        page.route("**/editor.js*", lambda route: route.abort(), times=1)
        press(rules, "Edit")
        expect(rules).to_contain_text("The editor could not be loaded")
        write(rules, "6 * 7")

        page.route("**/python/softlib-*", lambda route: held.append(route))
        press(rules, "Run")
        bar = rules.locator("progress")
        page.wait_for_function("(bar) => bar.position > 0.97", arg=bar.element_handle())
        held.pop().abort()
        expect(rules.get_by_role("alert")).to_contain_text("Check your connection")
        page.unroute("**/python/softlib-*")
        page.route("**/python/softlib-*", lambda route: route.fulfill(status=404), times=1)
        press(rules, "Try again")
        expect(rules.get_by_role("alert")).to_contain_text("reload this page")
        asked.clear()
        press(rules, "Try again")
        wait_for_python(page)
        expect(rules.locator(".run-output")).to_have_text("42")
        assert ["softlib-" in url for url in asked if "/python/" in url] == [True]


@pytest.mark.parametrize("name", [LESSON, "book/labs/1-washing-machine.html"])
def test_a_copy_opened_from_a_folder_says_what_it_cannot_do(visit, name):
    page = visit(name, "file")
    expect(page.locator(".cell.tag_task").first).to_contain_text("opened from a folder")
    expect(page.get_by_text("opened from a folder")).to_have_count(1)
    expect(page.locator(".run-buttons")).to_have_count(0)
