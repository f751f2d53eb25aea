"""The static edition in headless Chromium, from a host that compresses nothing."""

import re
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.lessons import _ALL_STEPS, _TIME_STEP
from benchmarks.measure import print_table
from benchmarks.page import drag_ms, open_page
from scripts.site.build import build
from tests.browser.hosting import PATH, static_host
from tests.browser.playground import launch_chromium

_READY = 'document.getElementById("python-notice").hidden'
# From the page's request until it has the whole answer.
_TIME_FIT = """(async () => {
  const [api, job] = await Promise.all(["training/api.js", "training/job.js"].map(load));
  const { trained, grid } = job.wishOf(state);
  const started = performance.now();
  await api.postJson("api/train", job.bodyOf({ kind: "solve", job: { trained, grid } }));
  return performance.now() - started;
})()"""


def cold_visit(browser, root):
    """Milliseconds until the example is drawn and until Python is ready, and the bytes sent."""
    with tempfile.TemporaryFile("w+") as log:
        with static_host(root, log) as host:
            playground = open_page(browser, f"{host}/{PATH}/")
            example = playground.js("performance.now()")
            playground.until(_READY)
            ready = playground.js("performance.now()")
            playground.until("navigator.serviceWorker.controller")
            playground.page.context.close()
        log.seek(0)
        sent = re.findall(r'"GET /(\S*) \S+" 200', log.read())
    files = [root / re.sub(r"/$", "/index.html", path) for path in sent]
    return example, ready, sum(file.stat().st_size for file in files)


def main(repeats=5, moves=40, steps=None):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        build(root / PATH)
        with launch_chromium() as browser, static_host(root) as host:
            visits = [cold_visit(browser, root) for _ in range(repeats)]
            example, ready, sent = map(median, zip(*visits, strict=True))
            playground = open_page(browser, f"{host}/{PATH}/")
            playground.until("navigator.serviceWorker.controller && state.run.frames.length")
            fit = median(playground.js(_TIME_FIT) for _ in range(repeats))
            drags = {solver: drag_ms(playground, solver, 20, moves) for solver in ("sgd", "exact")}
            places = playground.js(_ALL_STEPS)[:steps]
            times = {place: playground.js(_TIME_STEP, place) for place in places}
    slowest = max(times, key=times.get)
    durations = [
        ("Cold visit, until the solved example", example, 2000),
        ("Cold visit, until Python is ready", ready, 5000),
        ("The default fit", fit, 250),
        ("A drag of 20 points, SGD", drags["sgd"], 100),
        ("A drag of 20 points, exact", drags["exact"], 100),
        (f"A lesson's step, median of {len(times)}", median(times.values()), 100),
        (f"The slowest step ({slowest})", times[slowest], 100),
    ]
    rows = [("Sent on a first visit, with the offline copy", f"{sent / 1e6:.2f} MB", "15 MB")]
    rows += [(name, f"{ms:,.0f} ms", f"{target:,} ms") for name, ms, target in durations]
    print_table("The static edition", ["Measure", "Result", "Target"], rows)


if __name__ == "__main__":
    main()
