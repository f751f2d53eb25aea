"""One server and one browser for all the browser tests, and a fresh page for each."""

import logging
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.playground import BROWSER_NAMES, TIMEOUT_MS, Playground, launch_chromium

expect.set_options(timeout=TIMEOUT_MS)

UNFOLD = """new MutationObserver((_, observer) => {
  const folds = document.querySelectorAll("body:not(.trimmed) .fold");
  for (const fold of folds) fold.open = true;
  if (folds.length > 0) observer.disconnect();
}).observe(document, { childList: true, subtree: true });"""


def _skip_or_fail(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def server_url(app):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.fixture(scope="session")
def browser():
    if not any(map(shutil.which, BROWSER_NAMES)):
        _skip_or_fail("No Chromium on PATH. Install one, for example with `apt install chromium`.")
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def open_playground(browser, server_url):
    """Opens the page in a new browser context, with Playwright's context options.

    Every fold is open, unless `folded` asks for the page as a newcomer sees it.
    The test fails on a console error or a request to another host.
    """
    opened = []

    def open_page(path="/", *, wait=True, folded=False, **options):
        defaults = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
        playground = Playground(browser.new_context(**defaults | options).new_page(), server_url)
        opened.append(playground)
        if not folded:
            playground.page.context.add_init_script(UNFOLD)
        playground.page.goto(path if "://" in path else server_url + path)
        if wait:
            playground.settle()
        return playground

    yield open_page
    problems = [problem for playground in opened for problem in playground.problems()]
    for playground in opened:
        playground.page.context.close()
    assert problems == []


@pytest.fixture
def playground(open_playground):
    """The page as it opens, with its example solved."""
    return open_playground()
