"""A busy server, a dead one and a cut stream: the page says so, keeps the work and recovers."""

import base64

import numpy as np
import pytest


@pytest.fixture
def rested(playground):
    """The page after its last request of its own accord."""
    playground.page.get_by_role("button", name="Train SVM").click()
    playground.settle()
    return playground


def wait_for_banner(playground, text):
    playground.page.locator("#banner").get_by_text(text).wait_for()


def test_a_busy_server_is_retried(rested):
    rested.expect_error("status of 503")
    page = rested.page
    refusal = {"error": {"message": "Busy.", "field": None}}
    page.route(
        "**/api/train", lambda r: r.fulfill(status=503, headers={"Retry-After": "1"}, json=refusal)
    )
    rested.js("actions.setSettings({C: 7})")
    wait_for_banner(rested, "The server is busy.")
    page.unroute("**/api/train")
    rested.settle()
    assert set(rested.snapshot["machines"][0]["bound"]) == {7}
    assert page.locator("#banner").is_hidden()


def test_work_done_while_the_server_is_down_is_trained_when_it_returns(rested):
    rested.expect_error("ERR_CONNECTION_REFUSED")
    page = rested.page
    page.route("**/api/*", lambda route: route.abort("connectionrefused"))
    rested.click_at(0, -0.8)
    wait_for_banner(rested, "The server cannot be reached.")
    rested.click_at(0.2, -0.8)
    page.get_by_role("button", name="Spirals").click()
    page.locator(".toast").get_by_text("cannot be reached").wait_for()
    assert len(rested.doc["points"]["y"]) == 202

    page.unroute("**/api/*")
    rested.until("state.run.phase === 'done'")
    rested.settle()
    assert "All 162 points meet KKT." in rested.verdict


@pytest.mark.parametrize("ending", ["", '{"type": "fra'])
def test_a_cut_stream_is_not_taken_for_an_answer(rested, ending):
    def cut_short(route):
        lines = route.fetch().text().splitlines(keepends=True)
        route.fulfill(body="".join(lines[:4]) + ending, content_type="application/x-ndjson")

    rested.page.route("**/api/train", cut_short, times=1)
    rested.page.get_by_role("button", name="Train SVM").click()
    wait_for_banner(rested, "The connection was cut")
    rested.until("state.run.phase === 'done'")
    rested.settle()
    assert rested.verdict.startswith("Converged")


def test_a_slow_request_can_be_stopped(rested):
    rested.page.route("**/api/train", lambda route: None, times=1)
    with rested.page.expect_request("**/api/train"):
        rested.js("actions.setSettings({C: 7})")
    with rested.page.expect_event("requestfailed"):
        rested.page.get_by_label("Stop", exact=True).click()
    wait_for_banner(rested, "Not trained on this yet.")


def test_the_first_example_arrives_once_the_server_does(open_playground):
    playground = open_playground("/healthz", wait=False)
    playground.expect_error("ERR_CONNECTION_REFUSED|favicon")
    playground.page.route(
        "**/api/generate", lambda route: route.abort("connectionrefused"), times=1
    )
    playground.page.goto(playground.url)
    playground.page.get_by_role("button", name="Try again").click()
    playground.settle()
    assert playground.verdict.startswith("Converged")


def test_every_half_float_is_decoded_in_a_browser_without_float16array(playground):
    playground.page.add_init_script("delete globalThis.Float16Array")
    playground.page.reload()
    playground.settle()
    halves = np.arange(2**16, dtype="<u2").view("<f2")
    field = {"x": [0] * len(halves), "y": [0], "values": base64.b64encode(halves).decode()}
    decoded = playground.js(
        "[...(await load('training/field.js')).fieldValues(arg)[0]].join()", field
    )
    np.testing.assert_array_equal(np.array(decoded.split(","), float), halves)
