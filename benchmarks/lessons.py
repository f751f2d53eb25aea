"""The lessons in headless Chromium: opening the panel, a step, and a drag of the constraint."""

from statistics import median

from benchmarks.measure import print_table
from benchmarks.page import open_page
from benchmarks.server import running_server
from tests.browser.lesson_reader import Reader
from tests.browser.playground import launch_chromium

# From the action until the frame after the step is judged and its model drawn.
_TIME_STEP = """(async () => {
  const started = performance.now();
  location.hash = `#lesson=${arg}`;
  const ready = `#lesson-panel[data-step="${arg}"][aria-busy="false"]`;
  while (!document.querySelector(ready) || !selectors.isSettled(store.get())) await frame();
  await frame();
  return performance.now() - started;
})()"""

# Resolves once the figure that answers the next pointer move has been painted.
_TIME_NEXT_MOVE = """void (window.latency = new Promise((resolve) => {
  addEventListener("pointermove", (event) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
    }).observe(document.querySelector(".marks"), {childList: true});
  }, {once: true, capture: true});
}))"""

_ALL_STEPS = """(await (await load("lessons/course.js")).fetchCatalogue()).lessons.flatMap(
  (lesson) => lesson.steps.map((step) => `${lesson.id}/${step.id}`))"""


def opening_ms(browser, url):
    """On a page that has loaded none of the lessons' code."""
    playground = open_page(browser, url)
    elapsed = playground.js(_TIME_STEP, "dual/lagrangian")
    playground.page.context.close()
    return elapsed


def drag_ms(playground, moves):
    playground.js(_TIME_STEP, "lagrange/kkt")
    mouse = playground.page.mouse
    left, top = Reader(playground).pixel("inequality", (-0.6, -0.6))
    mouse.move(left, top)
    mouse.down()
    times = []
    for move in range(1, moves + 1):
        playground.js(_TIME_NEXT_MOVE)
        mouse.move(left + 5 * move, top - 5 * move)
        times.append(playground.js("window.latency"))
    mouse.up()
    return median(times)


def main(repeats=5, moves=40, steps=None):
    with running_server() as url, launch_chromium() as browser:
        opening = median(opening_ms(browser, url) for _ in range(repeats))
        playground = open_page(browser, url)
        places = playground.js(_ALL_STEPS)[:steps]
        times = {place: playground.js(_TIME_STEP, place) for place in places}
        slowest = max(times, key=times.get)
        rows = [
            ("Open the panel, first time", opening),
            (f"Go to the next step, median of {len(times)}", median(times.values())),
            (f"Go to the slowest step ({slowest})", times[slowest]),
            ("Drag the constraint: pointer move to redrawn figure", drag_ms(playground, moves)),
        ]
    print_table("Lessons", ["Action", "ms"], [[name, f"{ms:.0f}"] for name, ms in rows])


if __name__ == "__main__":
    main()
