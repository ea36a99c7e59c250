"""Fit your data, as a reader uses it."""

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGE = "book/workbench/fit.html"


def button(page, name):
    page.wait_for_timeout(550)  # any sooner, and it could be the second half of a double tap
    return page.get_by_role("button", name=name, exact=True)


def type_into(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


@pytest.mark.parametrize(("how", "color_scheme"), [("served", "light"), ("file", "dark")])
def test_the_example_is_drawn_before_python(visit, how, color_scheme):
    page = visit(PAGE, how, color_scheme=color_scheme)
    expect(page.locator(".fit-chart circle.test")).to_have_count(59)
    expect(page.locator(".fit-inputs")).to_contain_text("Left out. Always 48")
    assert page.locator("html").get_attribute("data-python") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert (
        not Axe().run(page, context=".workbench", options={"preload": False}).response["violations"]
    )


def test_from_a_workbook_to_the_designer_and_back(visit, tmp_path):
    x = np.random.default_rng(0).uniform(0, 3, (200, 2))
    frame = pd.DataFrame({"<b>u</b>": x[:, 0], "v": x[:, 1], "@w": np.sin(x).prod(axis=1)})
    frame.to_excel(tmp_path / "mine.xlsx", index=False)
    (tmp_path / "bad.csv").write_text("no,numbers\nat,all")
    page = visit(PAGE)
    page.set_input_files(".fit input[type=file]", tmp_path / "mine.xlsx")
    expect(page.locator(".fit-name")).to_contain_text("mine.xlsx", timeout=120_000)
    expect(page.locator(".fit-inputs")).to_contain_text("<b>u</b>")

    page.set_input_files(".fit input[type=file]", tmp_path / "bad.csv")
    expect(page.locator(".fit-table .error")).to_contain_text("no row holds a number")
    expect(page.locator(".fit-name")).to_contain_text("mine.xlsx")
    type_into(page, "Sets per input", "1")
    expect(page.locator(".fit-rules .error")).to_contain_text("from 2 to 25")
    type_into(page, "Sets per input", "5")
    type_into(page, "Epochs", "5000")
    expect(page.locator(".fit-rules")).to_contain_text("Rules: 25")

    button(page, "Train").dblclick()  # the second tap must not land on Stop
    expect(page.locator(".fit-status")).to_contain_text("of 5000")
    # The label is read at once, because the epoch may end at any moment.
    heard = button(page, "Stop").evaluate("(stop) => (stop.click(), stop.textContent)")
    assert heard == "Stopping…"
    expect(page.locator(".fit-status")).to_contain_text("Stopped after epoch")
    with page.expect_download() as saved:
        button(page, "Download predictions").click()
    rows = pd.read_csv(saved.value.path())
    test = rows[rows["used for"] == "test"]
    error = np.sqrt(np.mean((test["'@w"] - test["predicted @w"]) ** 2))
    shown = page.locator("[data-error=anfis]").inner_text()
    assert float(shown.replace("−", "-")) == pytest.approx(error, rel=0.01)

    button(page, "Example").click()
    expect(page.locator(".fit-name")).to_contain_text("motor.csv")
    button(page, "My table").click()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator(".fit-name")).to_contain_text("motor.csv")
    page.get_by_role("link", name="Open in the designer").click()
    expect(page.locator("output[data-output]")).to_have_count(1)
    expect(page.locator(".workbench")).to_contain_text("@w", timeout=120_000)
    page.go_back()
    expect(page.locator("[data-error=anfis]")).to_have_text(shown)
