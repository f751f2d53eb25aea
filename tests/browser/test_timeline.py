"""Playing, pausing, stepping and scrubbing through the solver's real iterates."""

import json

from tests.browser.playground import significant


def streamed_frames(playground, client):
    request = playground.js("load('training/api.js').then((api) => api.trainRequest(state.doc))")
    response = client.post("/api/train", json=request, headers={"Accept": "application/x-ndjson"})
    return [json.loads(line) for line in response.text.splitlines()][1:]


def test_train_plays_the_iterates_in_order_and_can_be_stopped(open_playground):
    playground = open_playground(reduced_motion="no-preference")
    page = playground.page
    playground.js(
        """void (window.steps = [], store.watch(selectors.currentSnapshot,
             (snapshot) => store.get().run.playing && window.steps.push(snapshot.step)))"""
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
    assert len(set(steps)) > 3
    assert steps[0] == 1
    assert steps[-1] > steps[0]


def test_scrubbing_keeps_plot_charts_and_report_in_step(playground, client):
    page = playground.page
    frames = streamed_frames(playground, client)
    playground.until("state.run.frames.length > 0")
    playground.settle()
    final_field = playground.traces("boundary")[0]["z"]
    charted = playground.js("document.getElementById('objective-chart').data.map(({y}) => y)")
    assert charted == [[f["machines"][0][name] for f in frames] for name in ("dual", "primal")]

    page.get_by_role("slider", name="Iterate").fill("2")
    page.get_by_label("Step forward").click()
    page.get_by_label("Step forward").click()
    page.get_by_label("Step back").click()
    playground.settle()
    frame = frames[3]
    [machine] = frame["machines"]
    assert page.inner_text(".timeline .step") == f"Epoch {frame['step']}"
    assert playground.figure("primal") == significant(machine["primal"])
    assert len(playground.traces("violator")[0]["x"]) == machine["satisfied"].count(False) > 0
    assert playground.traces("boundary")[0]["z"] != final_field
    window = page.locator(".chart .window").first.bounding_box()
    revealed = (page.locator(".curtain").first.bounding_box()["x"] - window["x"]) / window["width"]
    assert round(revealed * (len(frames) - 1)) == 3

    page.get_by_role("slider", name="Iterate").press("End")
    playground.settle()
    assert playground.verdict.startswith("Converged")


def test_smo_shows_the_pair_it_moves(playground):
    playground.page.get_by_role("button", name="Exact").click()
    playground.settle()
    playground.until("state.run.frames.length > 0")
    playground.page.get_by_role("slider", name="Iterate").fill("4")
    playground.settle()
    train_rows = playground.js("state.run.trained.trainRows")
    moved = playground.snapshot["machines"][0]["moved"]
    assert len(moved) == 2
    assert playground.traces("moved")[0]["customdata"] == [train_rows[row] for row in moved]
