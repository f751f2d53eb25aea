"""The page in headless Chromium: cold start, playback, and how soon the boundary follows a drag."""

from statistics import median

from benchmarks.measure import print_table
from benchmarks.server import running_server
from tests.browser.playground import Playground, launch_chromium

DRAGS = [("sgd", 200), ("exact", 200), ("exact", 1000), ("exact", 5000)]

# Resolves once the frame that shows the answer to the next pointer move has been painted.
_TIME_NEXT_MOVE = """void (window.latency = new Promise((resolve) => {
  addEventListener("pointermove", (event) => {
    document.getElementById("model-layer").once("plotly_afterplot", () =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp))));
  }, {once: true, capture: true});
}))"""

_TIME_PLAYBACK = """(async () => {
  (await load("training/training.js")).trainFromScratch();
  while (!store.get().run.playing) await frame();
  const started = performance.now();
  const shown = new Set();
  let frames = 0;
  for (; store.get().run.playing; frames += 1) {
    shown.add(store.get().run.cursor);
    await frame();
  }
  const seconds = (performance.now() - started) / 1000;
  return [frames / seconds, seconds, shown.size + 1, store.get().run.frames.length];
})()"""


def open_page(browser, url):
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    playground = Playground(page, url)
    page.goto(url)
    playground.settle()
    return playground


def cold_start_ms(browser, url):
    """From navigation, with an empty cache, until the solved example is drawn."""
    playground = open_page(browser, url)
    elapsed = playground.js("performance.now()")
    playground.page.context.close()
    return elapsed


def drag_ms(playground, solver, size, moves):
    """Drags a support vector, which is sure to move the boundary."""
    playground.load_dataset("moons", {"solver": solver}, size=size, test_share=0)
    support_vector = playground.doc["points"]["X"][playground.snapshot["machines"][0]["support"][0]]
    left, top = playground.pixel(*support_vector)
    mouse = playground.page.mouse
    mouse.move(left, top)
    mouse.down()
    mouse.move(left + 20, top)  # past the distance that a click may slip
    playground.settle()
    times = []
    for move in range(moves):
        playground.js(_TIME_NEXT_MOVE)
        mouse.move(left + 23 + 2 * move, top + move)
        times.append(playground.js("window.latency"))
    mouse.up()
    return median(times)


def playback(playground, solver, repeats):
    playground.load_dataset("moons", {"solver": solver})
    runs = [playground.js(_TIME_PLAYBACK) for _ in range(repeats)]
    rate, seconds, shown, recorded = (median(column) for column in zip(*runs, strict=True))
    return [solver, f"{rate:.0f}", f"{seconds:.1f}", f"{shown:.0f} of {recorded:.0f}"]


def main(repeats=5, moves=40, drags=DRAGS):
    with running_server() as url, launch_chromium() as browser:
        start = median(cold_start_ms(browser, url) for _ in range(repeats))
        print_table("Cold start", ["Until the solved example (ms)"], [[f"{start:.0f}"]])
        playground = open_page(browser, url)
        print_table(
            "Playback of the default example",
            ["Solver", "Frames a second", "Seconds", "Iterates shown"],
            [playback(playground, solver, repeats) for solver in ("sgd", "exact")],
        )
        print_table(
            "Pointer move to redrawn boundary, moons with the RBF kernel",
            ["Solver", "Training points", "Median (ms)"],
            [
                [solver, f"{size:,}", f"{drag_ms(playground, solver, size, moves):.0f}"]
                for solver, size in drags
            ],
        )


if __name__ == "__main__":
    main()
