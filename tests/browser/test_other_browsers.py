"""A short tour in Firefox and WebKit, by Selenium. Neither has WebGL without a screen."""

import json
import os
import shutil
import subprocess
import threading
import zlib
from base64 import urlsafe_b64decode
from pathlib import Path

import pytest
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.wrappers import Response

from svm_core.web.server.threaded import threaded_server
from tests.browser.hosting import PATH, static_host

pytestmark = pytest.mark.slow

PATIENT = 90
POINTS = """return [...new Set((document.getElementById("points-layer")?.data ?? [])
  .filter((trace) => trace.mode === "markers" && trace.x[0] !== null)
  .flatMap((trace) => Array.from(trace.x, (x, row) => `${x} ${trace.y[row]}`)))].sort();"""
FIRST_POINT = """const box = document.querySelector("#points-layer .point").getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""
COLOURS = """return [...new Set([...document.querySelectorAll("#points-layer .point")]
  .map((point) => point.style.fill))].sort();"""
DRAWN_IN_3D = """const scene = document.getElementById("lift-chart")?._fullLayout?.scene?._scene;
  return scene?.glplot?.objects.length;"""
SLIDES = f'<iframe src="/{PATH}/embed" width="900" height="600" style="display: none"></iframe>'


def program(name):
    path = shutil.which(name) or next(map(str, Path("/usr/lib").glob(f"*/webkit2gtk*/{name}")), "")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name}: see .ci/run.")
    return path


@pytest.fixture(scope="module")
def site(app, is_static, request):
    """The playground under a path prefix, and a page of slides that embeds it."""
    if is_static:
        root = request.getfixturevalue("site_root")
        (root / "index.html").write_text(SLIDES)
        with static_host(root) as host:
            yield host
        return
    slides = Response(SLIDES, mimetype="text/html")
    server = threaded_server(DispatcherMiddleware(slides, {f"/{PATH}": app}), "127.0.0.1", 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture(scope="module")
def screen():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1500x1000x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        xvfb.terminate()


@pytest.fixture(params=["firefox", "webkit"])
def driver(request, screen, monkeypatch):
    from selenium import webdriver

    monkeypatch.setenv("SE_OFFLINE", "true")
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        service = webdriver.FirefoxService(program("geckodriver"), env=screen)
        driver = webdriver.Firefox(options, service)
    else:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = program("MiniBrowser")
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=screen)
        driver = webdriver.WebKitGTK(options, service)
    with driver:
        driver.set_window_size(1400, 900)
        yield driver


def points_in(link):
    """As `POINTS` gives them."""
    if packed := link.partition("#state=")[2]:
        inputs = json.loads(zlib.decompress(urlsafe_b64decode(packed + "==")), parse_float=str)[
            "data"
        ]["inputs"]
        return sorted(
            {f"{x} {y}" for x, y in zip(*(axis["values"] for axis in inputs), strict=True)}
        )
    return None


class Tour:
    def __init__(self, driver):
        self.driver = driver
        self.js = driver.execute_script

    def until(self, holds):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, PATIENT, 0.1).until(lambda _: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def press(self, name):
        path = f"//button[normalize-space()='{name}' or @aria-label='{name}'][not(@disabled)]"
        self.until(lambda: self.driver.find_element("xpath", path)).click()

    def solved(self):
        self.find("body[data-settled] #points-layer .point")
        self.until(lambda: "Converged" in self.find("#verdict").get_property("textContent"))

    def drag(self, *places):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=50)
        actions.pointer_action.move_to_location(*places[0]).pointer_down()
        for place in places[1:]:
            actions.pointer_action.move_to_location(*place)
        actions.pointer_action.pointer_up()
        actions.perform()


def test_the_tour(driver, site, tmp_path):
    tour = Tour(driver)
    driver.get(f"{site}/{PATH}/")
    tour.solved()
    colours, example = tour.js(COLOURS), tour.js(POINTS)
    tour.press("Train SVM")
    tour.solved()

    # A drag across the page's text selects none of it, and a point follows the pointer.
    x, y = tour.js(FIRST_POINT)
    tour.drag((x, y), (x + 10, y + 10), (1300, 400), (200, 20))
    assert tour.js("return getSelection().toString()") == ""
    tour.press("Undo")
    tour.solved()
    tour.until(lambda: tour.js(POINTS) == example)
    tour.drag((x, y), (x + 10, y + 10), (x + 30, y + 20))
    tour.until(lambda: len(set(tour.js(POINTS)) ^ set(example)) == 2)
    link = tour.until(
        lambda: points_in(driver.current_url) == tour.js(POINTS) != example and driver.current_url
    )
    dragged = points_in(link)

    tour.find("#tab-lift").click()
    tour.until(lambda: tour.js(DRAWN_IN_3D))
    tour.find("#tab-report").click()

    table = tmp_path / "birds.csv"
    table.write_text("length,depth,kind\n1,2,wren\n2,1,wren\n5,6,rook\n6,5,rook\n")
    tour.press("Import data")
    tour.find("dialog[open] input[type=file]").send_keys(str(table))
    tour.press("Load points")
    tour.until(lambda: tour.js(POINTS) == ["1 2", "2 1", "5 6", "6 5"])
    tour.until(lambda: driver.current_url != link)
    tour.solved()

    # A link brings its points back, and so does Back from a lesson.
    driver.get(link)
    tour.until(lambda: tour.js(POINTS) == dragged)
    driver.get(f"{site}/{PATH}/#lesson=dual")
    formula = tour.find("#lesson-panel math[display=block]")
    assert formula.rect["width"] > formula.rect["height"] > 10
    driver.back()
    tour.until(lambda: tour.js(POINTS) == dragged)

    # An embed that loads hidden has the page's colours once it is shown.
    driver.get(site)
    tour.until(
        lambda: tour.js("return frames[0].document.readyState == 'complete' && !!frames[0].Plotly")
    )
    frame = tour.find("iframe")
    tour.js("arguments[0].style.display = ''", frame)
    driver.switch_to.frame(frame)
    tour.solved()
    assert len(colours) >= 2
    assert tour.js(COLOURS) == colours
