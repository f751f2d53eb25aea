"""What the page says is true of the model on show. tests/js tries many more orders of events."""

import json
import random

import pytest
from playwright.sync_api import expect


def test_a_slow_run_does_not_keep_the_old_verdict_and_stays_stopped(playground):
    page = playground.page
    page.route("**/api/train", lambda route: None)
    playground.js("actions.setSettings({update: 'plain'})")
    expect(page.locator("#verdict")).to_contain_text("Training…")
    page.get_by_label("Stop", exact=True).click()
    playground.js("actions.setView({range: {x: [0, 1], y: [0, 1]}, tab: 'inspector'})")
    playground.settle()
    assert playground.js("state.run.phase") == "stale"


def test_a_stopped_run_keeps_its_verdict_through_scrubbing_zooming_and_pairs(playground):
    page = playground.page
    playground.load_dataset("blobs")
    playground.until("state.run.frames.length > 0")
    frames = playground.js("state.run.frames.slice(0, -2)")
    # A stream that never ends, which Playwright's own routes cannot give.
    playground.js(
        """void (window.realFetch = fetch, window.fetch = async () => new Response(
             new ReadableStream({start: (out) => out.enqueue(new TextEncoder().encode(arg))})))""",
        "".join(json.dumps(frame) + "\n" for frame in frames),
    )
    page.get_by_role("button", name="Train SVM").click()
    playground.until("state.run.answer === null && state.run.frames.length === arg", len(frames))
    page.get_by_label("Stop", exact=True).click()
    playground.js("void (window.fetch = window.realFetch)")
    stopped = f"You stopped it after {frames[-1]['step']} epochs."
    for act in (
        lambda: page.get_by_role("slider", name="Iterate").fill("3"),
        lambda: playground.js("actions.setView({range: {x: [0, 1], y: [0, 1]}})"),
        lambda: page.get_by_label("Pair of classes on show").select_option(label="2 against 4"),
    ):
        act()
        playground.settle()
        assert playground.verdict.startswith(stopped)
    assert playground.traces("margins") == []

    page.get_by_role("slider", name="Iterate").press("End")
    page.get_by_label("Play", exact=True).click()
    playground.settle()
    assert playground.verdict.startswith("Converged")
    assert playground.traces("margins") != []


def test_a_run_that_stops_short_names_its_failed_test_and_offers_the_exact_solver(playground):
    playground.load_dataset("moons", {"learning_rate": 1e-4, "C": 0.01, "epochs": 50})
    failed = [
        test["name"] for test in playground.snapshot["machines"][0]["tests"] if not test["passed"]
    ]
    assert "stationarity" in failed
    for name in ("stationarity", "gap", "balance"):
        assert (f"The {name} test fails" in playground.verdict) == (name in failed)
    playground.page.get_by_role("button", name="Use the exact solver").click()
    playground.settle()
    assert playground.verdict.startswith("Converged")


def test_rough_features_and_landmarks_are_named(playground):
    playground.load_dataset("moons", {"n_components": 8})
    assert playground.verdict.startswith("Converged, but on a rough copy of the kernel.")
    playground.set_settings(n_components="auto", gamma=1000)
    assert playground.snapshot["features"]["kind"] == "landmarks"
    assert "landmark points" in playground.verdict


def test_removing_the_ringed_points_gives_a_hard_margin(playground):
    page = playground.page
    playground.load_dataset("overlapping", {"kernel": "linear", "hard_margin": True})
    ringed = playground.traces("clash")[0]["customdata"]
    banner, plane = (page.locator(name).bounding_box() for name in ("#banner", "#surface"))
    assert banner["y"] + banner["height"] <= plane["y"]
    before = playground.doc["points"]["X"]
    page.get_by_role("button", name=f"Remove {len(ringed)} points").click()
    playground.settle()
    assert playground.doc["points"]["X"] == [x for at, x in enumerate(before) if at not in ringed]
    assert playground.verdict.startswith("Converged")


ACTIONS = [
    "actions.setSettings({C: [0.1, 1, 10][arg]})",
    "actions.setSettings({epochs: [1, 2, 500][arg]})",
    "actions.setView({live: arg > 0})",
    "actions.setView({pair: [null, [1, 3], [2, 4]][arg]})",
    "actions.setView({range: {x: [-1 - arg, 1], y: [-1, 1]}})",
    "actions.removePoints([arg])",
    "actions.undo()",
    "(await load('training/training.js')).trainFromScratch()",
    "(await load('training/training.js')).stopTraining()",
    "(await load('training/training.js')).seek(5 * arg)",
    "(await load('training/training.js')).step(arg ? 1 : -1)",
]


@pytest.mark.slow
def test_random_actions_leave_no_verdict_of_another_model(playground, client):
    playground.load_dataset("blobs", {"kernel": "linear"}, size=40)
    # Undo must have the blobs to come back to, however often it is drawn.
    playground.js("store.patch({history: {past: [], future: []}})")
    choose, judged = random.Random(1), 0
    for _ in range(16):
        for action in choose.choices(ACTIONS, k=3):
            playground.js(f"void {action}", choose.randrange(3))
        playground.settle()
        verdict, shown = playground.verdict, playground.snapshot
        if not verdict.startswith(("Converged", "Stopped short")):
            continue
        judged += 1
        request = playground.js("(await load('training/api.js')).trainRequest(state.doc)")
        truth = client.post("/api/train", json=request).json
        assert verdict.startswith("Converged") == (truth["status"] == "converged")
        assert [m["dual"] for m in shown["machines"]] == [m["dual"] for m in truth["machines"]]
    assert judged >= 4
