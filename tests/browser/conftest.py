"""One server and one browser for all the browser tests, and a fresh page for each.

With `--edition=static` the server is a plain file server, and Python runs in the browser.
"""

import logging
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.hosting import PATH, static_host
from tests.browser.playground import BROWSER_NAMES, TIMEOUT_MS, Playground, launch_chromium

expect.set_options(timeout=TIMEOUT_MS)

UNFOLD = """new MutationObserver((_, observer) => {
  const folds = document.querySelectorAll("body:not(.trimmed) .fold");
  for (const fold of folds) fold.open = true;
  if (folds.length > 0) observer.disconnect();
}).observe(document, { childList: true, subtree: true });"""


# A page takes seconds to open, so `make test` walks only the main path. CI runs every file.
MAIN_PATH = {"test_training.py", "test_timeline.py", "test_verdict.py", "test_stored_format.py"}


def pytest_itemcollected(item):
    if item.path.name not in MAIN_PATH:
        item.add_marker("slow")


def _skip_or_fail(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def _skip_on_watching_the_api(page):
    """The static edition's requests never reach the network, where a test could intercept them."""

    def guarded(method):
        def call(address, *args, **options):
            if "/api/" in str(address):
                pytest.skip("It intercepts requests to the server.")
            return method(address, *args, **options)

        return call

    page.route, page.expect_request = guarded(page.route), guarded(page.expect_request)


@pytest.fixture(scope="session")
def is_static(pytestconfig):
    return pytestconfig.getoption("edition") == "static"


@pytest.fixture(scope="session")
def site_root(tmp_path_factory):
    """A host's folder, with a fresh build of the static edition at `PATH`."""
    from scripts.site.build import build

    root = tmp_path_factory.mktemp("host")
    build(root / PATH)
    return root


@pytest.fixture(scope="session")
def server_url(app, is_static, request):
    if is_static:
        with static_host(request.getfixturevalue("site_root")) as host:
            yield f"{host}/{PATH}"
        return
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
def open_playground(browser, server_url, is_static):
    """Opens the page in a new browser context, with Playwright's context options.

    Every fold is open, unless `folded` asks for the page as a newcomer sees it.
    The test fails on a console error or a request to another host.
    """
    opened = []

    def open_page(path="/", *, wait=True, folded=False, **options):
        defaults = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
        playground = Playground(browser.new_context(**defaults | options).new_page(), server_url)
        opened.append(playground)
        if is_static:
            _skip_on_watching_the_api(playground.page)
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
