"""What is particular to the static edition: its start, its worker, and its life offline."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from svm_core.data.bundled import BUNDLED
from svm_core.web.routes import all_endpoints
from tests.browser.hosting import PATH, static_host
from tests.browser.playground import Playground

pytestmark = pytest.mark.edition("static")

POST = """(await load("training/api.js")).post(...arg).then(
  (response) => response.text(), (error) => `${error.kind}: ${error.message}`)"""
POST_JSON = '(await load("training/api.js")).postJson(...arg)'
ONLY_THE_NEW_BUILD_IS_KEPT = """() => {
  caches.keys().then((names) => (window.kept = names.map((name) => name.split(" ").pop())));
  return window.kept?.join() === "new";
}"""
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # its first bytes
PHONE = {"width": 360, "height": 740}
SEEDED = [
    (name, {"solver": solver, **settings})
    for solver in ("sgd", "exact")
    for name, settings in [
        ("moons", {}),
        ("moons", {"kernel": "linear", "C": 10}),
        ("circles", {"kernel": "poly", "degree": 2}),
        ("moons", {"epochs": 2}),
        ("sine", {}),
        ("iris", {"standardize": True}),
    ]
]
SEEDED += [
    (name, {"solver": "exact", **settings})
    for name, settings in [
        ("separable", {"kernel": "linear", "hard_margin": True}),
        ("moons", {"kernel": "linear", "hard_margin": True}),
        ("moons", {"nu": 0.3}),
        ("moons", {"kernel": "laplacian"}),
    ]
]
# SGD takes minutes over these in a browser.
ENDLESS = {"C": 1e6, "tolerance": 1e-9, "epochs": 20_000, "kernel": "linear"}


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE])
def test_the_example_needs_no_python_and_work_done_meanwhile_is_kept(open_playground, viewport):
    playground = open_playground(
        "/service-worker.js", wait=False, viewport=viewport
    )  # not the page
    page = playground.page
    playground.expect_error("wheels|Failed to fetch|favicon")
    page.context.route("**/wheels.bin", lambda route: route.abort())
    page.goto(playground.url + "/")
    playground.settle()
    assert "Converged" in playground.verdict
    before = playground.snapshot
    playground.js("actions.setSettings({C: 7})")

    retry = page.get_by_role("button", name="Try again")
    retry.wait_for()
    assert playground.snapshot == before
    if viewport == PHONE:
        return
    page.context.unroute("**/wheels.bin")
    retry.click()
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    playground.settle()
    assert "Converged" in playground.verdict
    assert set(playground.snapshot["machines"][0]["bound"]) == {7}


def test_both_editions_give_the_same_answers(playground, client):
    for name in BUNDLED:
        request = {"name": name}
        answer = client.post("/api/generate", json=request).json
        assert playground.js(POST_JSON, ["api/generate", request]) == answer
    for name, settings in SEEDED:
        data = client.post("/api/generate", json={"name": name, "seed": 3, "size": 80}).json
        request = {"X": data["X"], "y": data["y"], "task": data["task"]} | settings
        served = client.post("/api/train", json=request).json
        static = playground.js(POST_JSON, ["api/train", request])
        assert static["status"] == served["status"], (name, settings)
        for ours, theirs in zip(static["machines"], served["machines"], strict=True):
            assert ours["primal"] == pytest.approx(theirs["primal"], rel=1e-6), (name, settings)

    # The build leaves out parts of Python and its packages, which no route may miss.
    for endpoint in all_endpoints():
        body = "new Blob([arg[1]])" if isinstance(endpoint.example, str) else "arg[1]"
        answer = playground.js(
            POST.replace("...arg", f"arg[0], {body}"), [endpoint.path, endpoint.example]
        )
        assert not re.match(r"(refused|busy|unreachable|cut): ", answer), (endpoint.path, answer)

    upload = POST.replace("...arg", "'api/import', new Blob([new Uint8Array(arg)])")
    table = "größe;höhe;art\n1,5;2;Bär\n2,5;1;Löwe\n".encode("cp1252")
    assert (
        json.loads(playground.js(upload, list(table)))
        == client.post("/api/import", data=table).json
    )

    assert re.match("refused: .*server edition", playground.js(upload, list(OLD_WORKBOOK)))
    wide = {
        "X": [[row, row % 2, row % 3] for row in range(12)],
        "y": [0, 1] * 6,
        "n_components": 64,
    }
    assert re.match("refused: .*server edition", playground.js(POST, ["api/train", wide]))


def test_a_long_run_gives_way_to_other_requests_and_to_stop(playground):
    playground.load_dataset("moons", {"solver": "exact"}, size=2000, noise=1)
    playground.js("actions.setSettings(arg)", ENDLESS | {"solver": "sgd"})
    expect(playground.page.locator("#python-notice")).to_contain_text("server edition")
    assert playground.js(POST_JSON, ["api/generate", {"name": "moons"}])["task"]
    assert playground.js("state.run.waiting")

    # Left to run, either would hold the worker until its deadline, and so time this out.
    playground.js("actions.setSettings({solver: 'exact', C: 1, tolerance: 1e-3})")
    expect(playground.page.locator("#verdict")).to_contain_text("Converged", timeout=30_000)
    playground.js("actions.setSettings(arg)", ENDLESS | {"solver": "sgd"})
    playground.page.get_by_role("button", name="Stop").click()
    playground.js("actions.setSettings({solver: 'exact', C: 2, tolerance: 1e-3})")
    expect(playground.page.locator("#verdict")).to_contain_text("Converged", timeout=30_000)


def test_it_works_offline_and_a_new_build_replaces_the_old(browser, site_root, tmp_path):
    site = shutil.copytree(site_root / PATH, tmp_path / PATH)
    [old] = (path.parent.name for path in site.glob("*/packed"))

    def visit(address, build):
        playground = Playground(context.new_page(), host)
        playground.page.goto(f"{host}/{PATH}/{address}")
        playground.settle()
        assert f"/{build}/" in playground.page.get_attribute("#main", "src")
        return playground

    with browser.new_context() as context:
        with static_host(tmp_path) as host:
            first = visit("", old)
            first.until("navigator.serviceWorker.controller")

            (site / old).rename(site / "new")
            for path in [*site.rglob("index.html"), site / "service-worker.js"]:
                path.write_text(path.read_text("utf-8").replace(old, "new"), "utf-8")
                os.utime(path, (0, path.stat().st_mtime + 60))
            second = visit("", "new")
            second.until("(await navigator.serviceWorker.ready).waiting")
            # The tab that is still open finds its own files, which the host no longer has.
            first.open_tab("inspector")
            assert first.problems() == second.problems() == []
            first.page.close()
            second.page.close()

            watcher = context.new_page()
            watcher.goto(f"{host}/")
            watcher.wait_for_function(ONLY_THE_NEW_BUILD_IS_KEPT)

        offline = visit("embed?controls=C", "new")
        offline.type_setting("C", "5")
        assert set(offline.snapshot["machines"][0]["bound"]) == {5}
        assert offline.problems() == []
