"""Drives the page as a user does, and reads back its state and what Plotly drew."""

import os
import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

# The headless shell comes first: with no window to draw, it opens a page sooner.
BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TIMEOUT_MS = 60_000

_SCRIPT = """async (arg) => {
  const load = (name) => import(new URL(name, document.getElementById("main").src));
  const [{ store }, selectors, geometry, ...changers] = await Promise.all([
    "state/store.js", "state/run.js", "plane/geometry.js",
    "state/actions.js", "state/history.js", "work/examples.js"].map(load));
  const actions = Object.assign({}, ...changers);
  const frame = () => new Promise(requestAnimationFrame);
  const ask = async (state) => (%s);
  %s
}"""
_POLL = f"""
  for (const end = performance.now() + {TIMEOUT_MS}; performance.now() < end; await frame()) {{
    if (await ask(store.get())) return true;
  }}
  return false;"""


@contextmanager
def launch_chromium():
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)))
    # Without this, a debugger makes V8 parse Plotly twice, which adds half a second to each page.
    flags = [*QUIET_FLAGS, "--js-flags=--no-enable-lazy-source-positions"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def significant(value):
    """A number as the page shows it, to three significant digits."""
    return pytest.approx(float(f"{value:.3g}"))


def _as_number(text):
    plain = text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",%")).replace("×10", "e")
    with suppress(ValueError):
        return float(plain)
    return text


class Playground:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self._problems = []
        self._expected = []
        page.set_default_timeout(TIMEOUT_MS)
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self._problems.append(f"{error}\n{error.stack}"))
        page.on("request", self._on_request)

    def _on_console(self, message):
        if message.type == "error":
            self._problems.append(f"{message.text} ({message.location['url']})")

    def _on_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self._problems.append(f"Request to another host: {request.url}")

    def expect_error(self, pattern):
        """Allow console errors that match, such as the browser's own line for a 4xx answer."""
        self._expected.append(pattern)

    def problems(self):
        return [p for p in self._problems if not any(re.search(e, p) for e in self._expected)]

    def js(self, expression, arg=None):
        """Evaluate with `state`, `store`, `actions`, `selectors`, `geometry`, `load` and `arg`."""
        return self.page.evaluate(_SCRIPT % (expression, "return ask(store.get());"), arg)

    def until(self, expression, arg=None):
        """Wait for an expression like those of `js` to hold."""
        held = self.page.evaluate(_SCRIPT % (expression, _POLL), arg)
        assert held, f"Timed out waiting for {expression}; console: {self._problems}"

    def settle(self):
        """Wait until nothing is loading, training or playing, and the result is drawn."""
        self.until(
            "selectors.isSettled(state) && (await frame(), await frame(), true)"
            " && selectors.isSettled(store.get())"
        )

    @property
    def doc(self):
        return self.js("state.doc")

    @property
    def snapshot(self):
        """The model on show, as the API sent it."""
        return self.js("selectors.currentSnapshot(state)")

    @property
    def verdict(self):
        return self.page.text_content("#verdict")

    def figure(self, name):
        """One of the report's numbers."""
        return _as_number(self.page.inner_text(f'[data-figure="{name}"]'))

    def hover_facts(self):
        self.settle()
        card = self.page.locator("#hover-card")
        card.wait_for()
        names, values = (card.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
        return dict(zip(names, map(_as_number, values), strict=True))

    def type_setting(self, name, text):
        box = self.control(name).get_by_role("textbox")
        box.fill(text)
        box.press("Enter")
        self.settle()

    def load_dataset(self, name, settings=None, **options):
        source = {"name": name, **options}
        self.js("actions.loadDataset(arg[0], {settings: arg[1]})", [source, settings or {}])
        self.settle()

    def load_points(self, X, y, test=None, **settings):
        points = {"X": X, "y": y, "test": test or [False] * len(y)}
        regression = len(X[0]) == 1
        data = {"points": points, "source": None, "target": "t" if regression else "class"}
        data["columns"] = ["x"] if regression else ["x₁", "x₂"]
        settings["task"] = "regression" if regression else "classification"
        self.js("actions.replaceDoc(actions.docWithData(...arg))", [data, settings, not regression])
        self.settle()

    def set_settings(self, **settings):
        self.js("actions.setSettings(arg)", settings)
        self.settle()

    def open_tab(self, name):
        self.page.click(f"#tab-{name}")
        self.page.wait_for_selector(f"#panel-{name} > *")
        self.settle()

    def control(self, name):
        """The control of this name, with its fold opened."""
        selector = f'[data-control="{name}"]'
        folds = self.page.locator(f"details:has({selector})")
        folds.evaluate_all("(all) => all.forEach((fold) => fold.setAttribute('open', ''))")
        return self.page.locator(selector)

    def choose_in_menu(self, name):
        """Press an item of the toolbar's menu."""
        self.page.get_by_role("button", name="More", exact=True).click()
        self.page.locator("#plane-menu").get_by_role("button", name=name, exact=True).click()
        self.settle()

    def pixel(self, x, y):
        """Where a position on the plane is in the window."""
        box = self.page.locator("#plane").bounding_box()
        left, top = self.js("geometry.toPixel(state, arg)", [x, y])
        zoom = self.page.locator("#plane").evaluate("(plane) => plane.currentCSSZoom")
        return box["x"] + left * zoom, box["y"] + top * zoom

    def click_at(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))
        self.settle()

    def drag(self, start, end, steps=5):
        target = self.pixel(*end)
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=steps)
        self.page.mouse.up()
        self.settle()

    def traces(self, role=None):
        """What Plotly holds on the plane; each of the page's own traces has its role as `meta`."""
        traces = self.js(
            """JSON.parse(JSON.stringify(
                 ["model-layer", "points-layer"].flatMap((id) => document.getElementById(id).data),
                 (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)))"""
        )
        return [trace for trace in traces if role in (None, trace.get("meta"))]

    def accessibility_violations(self):
        """The serious and critical findings of axe-core on the page as it stands."""
        if not AXE.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `npm ci` to get axe-core.")
        self.page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text('utf-8')} }} }}")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
