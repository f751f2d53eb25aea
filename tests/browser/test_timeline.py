"""Playing, pausing, stepping and scrubbing through the solver's real iterates."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.playground import significant


def streamed_frames(playground, client):
    request = playground.js("load('training/api.js').then((api) => api.trainRequest(state.doc))")
    response = client.post("/api/train", json=request, headers={"Accept": "application/x-ndjson"})
    return [json.loads(line) for line in response.text.splitlines()][1:]


@pytest.mark.slow
def test_train_plays_the_iterates_in_order_and_can_be_stopped(open_playground):
    playground = open_playground(reduced_motion="no-preference")
    page = playground.page
    playground.js(
        """void (window.steps = [], store.watch(selectors.currentSnapshot,
             (snapshot) => store.get().run.playing && window.steps.push(snapshot.updates)))"""
    )
    page.get_by_role("button", name="Train SVM").click()
    playground.until("state.run.cursor > 1 && (document.querySelector('.stop').click(), true)")
    playground.settle()
    assert playground.snapshot["status"] == "running"
    assert not playground.verdict.startswith("Converged")

    page.get_by_label("Play", exact=True).click()
    playground.settle()
    assert playground.verdict.startswith("Converged")
    steps = playground.js("window.steps")
    assert steps[:2] == [0, 1]
    assert steps == sorted(steps)
    assert len(set(steps)) > 15


def test_scrubbing_keeps_plot_charts_and_report_in_step(playground, client, is_static):
    page = playground.page
    frames = streamed_frames(playground, client)
    page.get_by_role("button", name="Train SVM").click()
    playground.settle()
    final_field = playground.traces("boundary")[0]["z"]
    charted = playground.js("document.getElementById('objective-chart').data.map(({y}) => y)")
    rounding = 1e-9 if is_static else 0  # Pyodide adds in another order than numba does
    for line, name in zip(charted, ("dual", "primal"), strict=True):
        assert line == pytest.approx([f["machines"][0][name] for f in frames], rel=rounding, abs=0)

    page.get_by_role("slider", name="Iterate").fill("3")
    playground.settle()
    frame = frames[3]
    [machine] = frame["machines"]
    assert page.inner_text(".timeline .step") == f"Update {frame['updates']}"
    assert playground.figure("primal") == significant(machine["primal"])
    assert len(playground.traces("violator")[0]["x"]) == machine["satisfied"].count(False) > 0
    assert playground.traces("boundary")[0]["z"] != final_field
    window = page.locator(".chart .window").first.bounding_box()
    revealed = (page.locator(".curtain").first.bounding_box()["x"] - window["x"]) / window["width"]
    assert round(revealed * (len(frames) - 1)) == 3

    ticks = playground.js("document.getElementById('kkt-chart').layout.xaxis.ticktext")
    assert len(set(ticks)) == len(ticks) > 1

    page.get_by_role("slider", name="Iterate").press("End")
    playground.settle()
    assert playground.verdict.startswith("Converged")


def step(playground, name="Step forward"):
    playground.page.get_by_label(name).click()
    playground.settle()
    return playground.snapshot["machines"][0]


def test_stepping_skips_no_update_and_writes_out_its_arithmetic(playground):
    page = playground.page
    X, y = [[1, 1], [2, 3], [4, 5], [0, -1], [3, 0]], [-1, 1, 1, -1, 1]
    playground.load_points(X, y, kernel="linear", solver="sgd")
    assert step(playground)["updates"] == 0
    assert playground.verdict.startswith("Before training.")
    for count in range(1, 8):
        machine = step(playground)
        row = machine["update"]["row"]
        assert page.inner_text("#working h2") == f"Update {count} visits point {row + 1}"
        assert playground.traces("visited")[0]["customdata"] == [row]
        assert bool(playground.traces("push")) == bool(machine["update"]["push"])
        if count == 1:
            assert "× 0 = 0" in page.inner_text("#working")
            assert "inside the margin" in page.inner_text("#working")
    assert step(playground, "Step back")["updates"] == 6

    # The first step from α = 0, by hand: η = ‖x₁ − x₂‖² = 5, and the top is at α = 2/η.
    playground.load_points(X[:2], y[:2], kernel="linear", solver="exact", C=0.3)
    step(playground)
    step(playground)
    assert sorted(playground.traces("moved")[0]["customdata"]) == [0, 1]
    working = page.inner_text("#working")
    assert "/ 5.00 = 0.400" in working
    assert "L = 0, H = 0.300, so α₂ = 0.300" in working
    walls, dot = (
        page.locator(f".smo-box {part}").first.bounding_box() for part in (".walls", ".after")
    )
    corner = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    assert corner == pytest.approx((walls["x"] + walls["width"], walls["y"]), abs=3)


def test_the_linear_model_is_shown_as_an_equation_an_arrow_and_a_slack(playground):
    page = playground.page
    playground.load_points([[1, 1], [2, 3]], [-1, 1], kernel="linear", solver="exact", C=0.2)
    machine = playground.snapshot["machines"][0]
    assert page.inner_text("#equation").startswith("Boundary: 0.200 x₁ + 0.400 x₂ − ")

    def f(trace):
        return np.c_[trace["x"], trace["y"]] @ [0.2, 0.4] + machine["intercept"]

    [arrow] = playground.traces("w")
    assert f(arrow)[0] == pytest.approx(0, abs=1e-9)
    assert np.diff(arrow["y"]) == pytest.approx(2 * np.diff(arrow["x"]))
    assert f(arrow)[1] > 0
    playground.js("actions.select(0)")
    playground.settle()
    assert f(playground.traces("chosen-slack")[0]) == pytest.approx([machine["decision"][0], -1])

    page.mouse.move(*playground.pixel(1.5, 2.5))
    assert page.inner_text("#at-pointer") == "Here f ≈ 0.20, so it predicts +1"


def test_a_steps_arithmetic_is_in_sight_on_another_tab_and_on_the_projector(playground):
    page, working = playground.page, playground.page.locator("#working")
    playground.set_settings(solver="exact")
    playground.open_tab("compare")
    expect(page.locator("#compare-verdict")).to_contain_text("it is the truth")
    step(playground)
    step(playground)
    expect(working).to_be_in_viewport()
    expect(page.locator("#compare-verdict")).to_contain_text("it has not converged")

    page.keyboard.press("b")
    step(playground)
    expect(working.locator("h2")).to_contain_text("Step 2")
    expect(working).to_be_in_viewport(ratio=1)
    expect(page.locator("#panel-compare")).to_be_hidden()
    page.get_by_role("slider", name="Iterate").press("End")
    expect(page.locator("#side")).to_be_hidden()
