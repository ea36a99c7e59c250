"""How closely the designer follows a drag, on systems of 49 rules."""

import itertools
import sys
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from softlib import fuzzy
from softlib.workbench.designer.document import to_system
from softlib.workbench.designer.links import fragment
from softlib.workbench.designer.templates import TEMPLATES
from tests.benchmarks.tables import figure, judged
from tests.book.site import ROOT, SITE

DRAG = Path(__file__).with_suffix(".js").read_text("utf-8")
VISITS = 2  # each in a fresh page, whose first drag is the slowest


def systems():
    """Each system, the handle that is dragged, and the sides on which it is dragged."""
    template = to_system(TEMPLATES["controller"]())

    def reshaped(variables, shape):
        return [fuzzy.partition(each.name, each.universe, each.labels, shape) for each in variables]

    inputs, outputs = reshaped(template.inputs, "gaussian"), reshaped(template.outputs, "gaussian")
    slopes = np.random.default_rng(0).normal(size=(49, 2))
    planes = {f"f{k}": fuzzy.Linear(each) for k, each in enumerate(slopes)}
    rules = [fuzzy.Rule(rule.premises, [(0, k)]) for k, rule in enumerate(template.rules)]
    sugeno = fuzzy.Sugeno(
        reshaped(template.inputs, "bell"), [fuzzy.Variable("z", (-9, 9), planes)], rules
    )
    gaussians = template.replace(inputs=inputs, outputs=outputs)
    yield "Mamdani, triangles", template, 2, [None, "inputs", "outputs"]
    yield "Mamdani, Gaussians", gaussians, 0, [None, "inputs", "outputs"]
    yield "Sugeno, bells and planes", sugeno, 0, [None, "inputs"]


def delays_of_drag(page, address, side, handle):
    page.goto(address)
    page.wait_for_selector(".checks li", timeout=120_000)
    if side == "outputs":
        page.locator(".variable").last.click()
        page.locator(".chip").nth(1).click()
    if side:
        page.locator(".handle").first.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    return page.evaluate(DRAG, {"side": side, "handle": handle})


def row(name, width, side, drags):
    def percentile(part):
        return np.percentile([delay for each in drags for delay in each[part]], 95)

    repaint = percentile("repaint")
    # The surface of a system with two inputs does not depend on their values.
    surface = side and percentile("surface")
    return {
        "System": name,
        "Dragged": f"an {side.removesuffix('s')}'s handle" if side else "an input",
        "Width, px": width,
        "Repaint, ms (at most 50)": judged(figure(repaint), repaint <= 50),
        "Surface, ms (at most 200)": judged(figure(surface), surface <= 200) if side else "",
    }


def rows():
    sys.path.append(str(ROOT / "book/_ext"))
    from tests.book.conftest import QuietHandler  # these need that path
    from tests.programs import launch_browser

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    designer = f"http://127.0.0.1:{server.server_port}/book/workbench/designer.html"
    with server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        for name, system, handle, sides in systems():
            address = f"{designer}#{fragment(system, [-1.6, -0.4])}"
            for side, width in itertools.product(sides, (390, 1400)):
                drags = []
                for _ in range(VISITS):
                    with browser.new_page(viewport={"width": width, "height": 900}) as page:
                        drags.append(delays_of_drag(page, address, side, handle))
                yield row(name, width, side, drags)
        server.shutdown()
