"""A short run in Firefox."""

import pytest

from softlib import exam
from softlib.exam.words import say
from tests.book.firefox import END, ENTER, open_tab
from tests.book.student import PRACTICE
from tests.programs import require


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = require("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox")
    with open_tab(program, tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.mark.parametrize("how", ["served", "file"])
def test_an_explorer_moves(tab, roots, how):
    tab.go(roots[how] + "book/index.html")
    tab.click(".explorer[data-ready] input")
    tab.type(END)
    tab.expect(".explorer-readout", "At 100 m the car brakes at 25%")


def test_a_search_result_lands_on_its_entry(tab, roots):
    tab.go(roots["file"] + "search.html?q=typicality")
    tab.go(tab.address("#search-results a[href$=entry-typicality]"))
    tab.expect("dt:target mark", "typicality")


def test_a_problem_is_marked_and_is_still_solved_at_the_next_visit(tab, roots):
    root = ".practice[data-kind=sugeno]"
    tab.go(roots["served"] + PRACTICE)
    tab.expect(root)
    tab.click(f"{root}[data-ready] input")
    for step in exam.KINDS["sugeno"].built_in[0].steps:
        tab.type(say(step.shown) + ENTER)
    tab.expect(f"{root} .practice-status", "Solved")
    tab.go(roots["served"] + PRACTICE)
    tab.expect(root)
    tab.expect(f"{root}[data-ready] .practice-status", "Solved")


def test_python_starts_and_runs_an_edited_cell(tab, roots):
    tab.go(roots["served"] + "book/chapters/02-fuzzy-sets.html")
    tab.click(".run-buttons button:nth-of-type(2)")
    tab.expect(".cm-focused")
    tab.type("print(6 * 7)" + ENTER)
    tab.click(".is-editing .run-buttons button")
    tab.expect(".is-editing .run-output", "42\ndegrees: 0.6 0.4")


def test_formulas_are_drawn(tab, roots):
    tab.go(roots["served"] + "book/exam/answers/04.html")
    tab.expect(".katex-display .katex-html", "μ")


def test_the_switch_leads_there_and_back_although_each_file_has_its_own_storage(tab, roots):
    tab.go(roots["file"] + "book/index.html")
    for code in ("ro", "en", "ro", "en"):
        tab.click(".edition-switch")
        tab.expect(f"html[lang={code}] .explorer[data-ready]")
