"""The static edition in headless Chromium, from a host that compresses nothing."""

import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.lessons import _ALL_STEPS, _TIME_STEP
from benchmarks.measure import print_table
from benchmarks.page import drag_ms, open_page
from scripts.site.build import build
from tests.browser.hosting import PATH, static_host
from tests.browser.playground import QUIET_FLAGS, chromium_path, launch_chromium

# It tells the host's log when the boundary was painted and when Python was ready.
_PROBE = """
const when = async (holds) => {
  while (!holds()) await new Promise(requestAnimationFrame);
  await new Promise((painted) => setTimeout(painted));
  return performance.now();
};
const example = await when(() => document.querySelector("#model-layer .contour"));
const ready = await when(() => document.getElementById("python-notice").hidden);
await when(() => navigator.serviceWorker.controller);
fetch(`/times/${example}/${ready}`);
"""
# From the page's request until it has the whole answer.
_TIME_FIT = """(async () => {
  const [api, job] = await Promise.all(["training/api.js", "training/job.js"].map(load));
  const { trained, grid } = job.wishOf(state);
  const started = performance.now();
  await api.postJson("api/train", job.bodyOf({ kind: "solve", job: { trained, grid } }));
  return performance.now() - started;
})()"""


def cold_visit(root):
    """Milliseconds until the example is drawn and until Python is ready, and the bytes sent.

    Nothing drives this browser, because a debugger makes Plotly start half a second later.
    """
    page = (root / PATH / "index.html").read_text("utf-8")
    probed = page.replace("<title>", '<script type="module" src="/probe.js"></script><title>')
    (root / PATH / "probed.html").write_text(probed, "utf-8")
    (root / "probe.js").write_text(_PROBE)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        flags = [*QUIET_FLAGS, "--headless", "--no-sandbox", "--window-size=1280,720"]
        flags += [f"--user-data-dir={folder}", "--remote-debugging-port=0"]  # or it exits at once
        with log.open("w") as writing, static_host(root, writing) as host:
            command = [chromium_path(), *flags, f"{host}/{PATH}/probed.html"]
            with subprocess.Popen(command, stderr=subprocess.DEVNULL, process_group=0) as browser:
                give_up = time.monotonic() + 60
                while "/times" not in log.read_text() and time.monotonic() < give_up:
                    time.sleep(0.1)
                os.killpg(browser.pid, signal.SIGKILL)  # Debian starts it from a script
        requests = log.read_text()
    example, ready = map(float, re.search(r"/times/([\d.]+)/([\d.]+)", requests).groups())
    sent = re.findall(r'"GET /(\S*) \S+" 200', requests)
    files = [root / re.sub(r"/$", "/index.html", path) for path in sent]
    return example, ready, sum(file.stat().st_size for file in files)


def main(repeats=5, moves=40, steps=None):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        build(root / PATH)
        visits = [cold_visit(root) for _ in range(repeats)]
        example, ready, sent = map(median, zip(*visits, strict=True))
        with launch_chromium() as browser, static_host(root) as host:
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
