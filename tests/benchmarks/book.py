"""What a reader waits for: notebooks in a kernel, and the built site."""

import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import nbformat
import numpy as np
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from softlib.labs.solutions import solutions
from tests.benchmarks.tables import figure, judged, ms
from tests.book.site import LABS, LESSONS, NOTEBOOKS, ROOT, SITE

# From each input event until the frame that shows its result has been painted.
REPAINTS = """async (root) => {
  const fields = [...root.querySelectorAll("input, select")], times = [];
  for (let move = 0; move < 20; move++) {
    const field = fields[move % fields.length];
    if (field.type === "range") field.value = (field.valueAsNumber + 1) % (Number(field.max) + 1);
    else field.selectedIndex = (field.selectedIndex + 1) % field.length;
    const start = performance.now();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def run_in_kernel(name):
    """The seconds that a notebook takes, and the times that `kernel.report` then sends."""
    notebook = nbformat.read(ROOT / f"{name}.ipynb", as_version=4)
    solved = solutions(notebook.cells) if name in LABS else {}  # or its checks would fail
    for cell in notebook.cells:
        cell.source = solved.get(cell.id, cell.source)
    first = f"import sys; sys.path.append({str(ROOT)!r}); import tests.benchmarks.kernel as _timer"
    first, last = map(nbformat.v4.new_code_cell, [first, "_timer.report()"])
    notebook.cells = [first, *notebook.cells, last]
    starts = [time.perf_counter()]
    client = NotebookClient(
        notebook, timeout=120, on_cell_start=lambda **_: starts.append(time.perf_counter())
    )
    with tempfile.TemporaryDirectory() as folder:
        client.execute(cwd=folder, stderr=subprocess.DEVNULL)  # a cell's error is still raised
    seconds = starts[-1] - starts[0]  # up to the report
    return seconds, np.reshape(last.outputs[-1].data["application/json"], (-1, 2))


def notebooks():
    for name in NOTEBOOKS:
        seconds, updates = run_in_kernel(name)
        cells = ["–"] * 3
        if len(updates):
            ours, theirs = min(updates, key=lambda times: times[1] / times[0])
            cells = [ms(ours), ms(theirs), judged(f"{theirs / ours:.1f}×", theirs >= 4 * ours)]
        yield {
            "Notebook": Path(name).name,
            "Run, s (at most 20)": judged(f"{seconds:.1f}", seconds <= 20),
            "Explorers": len(updates),
        } | dict(zip(["Update, ms", "`interact`, ms", "Ratio (at least 4×)"], cells, strict=True))


def visit(browser, name):
    page, files = browser.new_page(viewport={"width": 390, "height": 844}), set()
    page.on("request", lambda got: files.add(Path(url2pathname(urlparse(got.url).path))))
    page.goto((SITE / f"{name}.html").as_uri(), wait_until="networkidle")
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    early, times = sum(file.parent.name == "packed" for file in files), []
    explorers = page.locator(".explorer").all()
    for root in explorers:
        root.scroll_into_view_if_needed()
        root.and_(page.locator("[data-ready]")).wait_for()
        times += root.evaluate(REPAINTS)
    page.close()
    repaint = np.percentile(times, 95)
    return {
        "Page": Path(name).name,
        "First view, kB (at most 1,000)": judged(figure(size / 1000), size <= 1e6),
        "Explorers": len(explorers),
        "Loaded at first": early,
        "Repaint, ms (at most 50)": judged(figure(repaint), repaint <= 50),
    }


def site():
    sys.path.append(str(ROOT / "book/_ext"))
    from tests.programs import launch_browser  # it needs that path

    if not (SITE / "index.html").exists():
        sys.exit("The site is not built; run make book.")
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        for name in LESSONS:
            yield visit(browser, name)
