"""The main job: click points, move the sliders, train, and see the API's numbers drawn."""

import base64

import numpy as np
import pytest

from tests.browser.playground import significant


def rows_of(playground, role):
    return sorted(row for trace in playground.traces(role) for row in trace["customdata"])


def test_it_opens_on_a_solved_example_with_a_legend(playground):
    assert playground.verdict.startswith("Converged on the best boundary")
    assert "All 160 points meet KKT." in playground.verdict
    assert len(rows_of(playground, "train")) == 160
    assert len(rows_of(playground, "test")) == 40
    assert {t["marker"]["symbol"] for t in playground.traces("train")} == {"circle", "circle-dot"}
    for trace in playground.traces("test"):
        assert trace["marker"]["symbol"].startswith("square")
        assert trace["marker"]["opacity"] < 1
    legend = playground.page.locator("#legend span > span").all_inner_texts()
    assert {"−1", "+1", "Boundary", "Support vectors", "Slack ξ"} <= set(legend)


def test_clicked_points_and_moved_sliders_draw_what_the_api_answers(playground, client):
    page = playground.page
    page.get_by_label("Draw your own").click()
    page.get_by_label("Live").uncheck()
    clicks = {
        "+1": [(0.5, 0.5), (0.8, 0.1), (0.2, 0.9), (0.9, 0.8), (-0.3, -0.5)],
        "−1": [(-0.5, -0.5), (-0.8, 0.1), (0.1, -0.8), (-0.9, -0.9), (-0.2, -0.2)],
    }
    for label, positions in clicks.items():
        page.get_by_label(f"Class {label}").click()
        for position in positions:
            playground.click_at(*position)
    before = playground.doc["settings"]
    for name in ("C", "gamma", "learning_rate", "epochs", "n_components"):
        for _ in range(8):
            playground.control(name).get_by_role("slider").press("ArrowRight")
        assert playground.doc["settings"][name] != before[name]
    assert playground.snapshot is None

    page.get_by_role("button", name="Train SVM").click()
    playground.settle()

    doc = playground.doc
    X, y = doc["points"]["X"], doc["points"]["y"]
    assert np.array(X) == pytest.approx(np.array([*clicks["+1"], *clicks["−1"]]), abs=0.01)
    assert y == [1] * 5 + [-1] * 5
    [boundary] = playground.traces("boundary")
    grid = {axis: [boundary[axis][0], boundary[axis][-1]] for axis in "xy"}
    answer = client.post("/api/train", json=doc["settings"] | {"X": X, "y": y, "grid": grid}).json
    [machine] = answer["machines"]
    field = np.frombuffer(base64.b64decode(answer["field"]["values"]), "<f2")
    assert np.ravel(boundary["z"]) == pytest.approx(field, abs=2e-3)
    assert playground.traces("margins")[0]["contours"]["start"] == -1

    case, slack = np.array(machine["case"]), np.array(machine["slack"])
    assert rows_of(playground, "free") == np.flatnonzero(case == 1).tolist() != []
    assert rows_of(playground, "at-bound") == np.flatnonzero(case == 2).tolist() != []
    [free] = playground.traces("free")
    alpha = np.array(machine["alpha"])[free["customdata"]]
    assert np.argsort(free["marker"]["size"]).tolist() == np.argsort(alpha).tolist()
    [circles] = playground.traces("slack")
    assert circles["customdata"] == np.flatnonzero(slack > 1e-3).tolist()
    by_slack = np.argsort(slack[circles["customdata"]])
    assert np.argsort(circles["marker"]["size"]).tolist() == by_slack.tolist()

    assert playground.figure("support") == len(machine["support"])
    assert playground.figure("train") == pytest.approx(100 * answer["train"]["accuracy"], abs=0.05)
    assert playground.figure("margin") == significant(machine["margin_width"])
    for name in ("primal", "dual", "regulariser", "loss"):
        assert playground.figure(name) == significant(machine[name])
    assert f"{machine['n_components']:,} Fourier features" in page.inner_text("#panel-report")


def test_hover_gives_a_points_own_numbers(playground):
    machine = playground.snapshot["machines"][0]
    row = int(np.argmax(machine["slack"]))
    index = playground.js("state.run.trained.trainRows")[row]
    playground.page.mouse.move(*playground.pixel(*playground.doc["points"]["X"][index]))
    facts = playground.hover_facts()
    for name, field in {"α": "alpha", "ξ": "slack", "y·f": "margin"}.items():
        assert facts[name] == significant(machine[field][row])


def test_a_run_cut_short_says_so_and_marks_its_violators(playground):
    playground.type_setting("epochs", "1")
    machine = playground.snapshot["machines"][0]
    train_rows = np.array(playground.js("state.run.trained.trainRows"))
    violators = train_rows[~np.array(machine["satisfied"])].tolist()
    assert playground.verdict.startswith("Stopped short after 1 epoch.")
    assert rows_of(playground, "violator") == violators != []
    assert playground.figure("kkt") < 100
    for kind, tally in enumerate(machine["kkt_cases"]):
        shown = playground.page.inner_text(f'[data-figure="case-{kind}"]')
        assert shown == f"{tally['satisfied']} of {tally['count']}"


def test_thumbnails_and_their_options_generate_sets(playground, client):
    playground.page.get_by_role("button", name="Spirals").click()
    playground.page.click("#data-options summary")
    for name, value in {"size": 60, "noise": 0.1, "data_seed": 3, "test_share": 0.5}.items():
        playground.type_setting(name, str(value))
    source = {"name": "spirals", "size": 60, "noise": 0.1, "seed": 3, "test_share": 0.5}
    generated = client.post("/api/generate", json=source).json
    assert playground.doc["points"] == {name: generated[name] for name in ("X", "y", "test")}


def test_only_the_controls_that_apply_are_shown(playground):
    def shown():
        names = ("C", "gamma", "degree", "epsilon", "learning_rate", "n_components")
        return {name for name in names if playground.control(name).is_visible()}

    assert shown() == {"C", "gamma", "learning_rate", "n_components"}
    playground.page.get_by_role("button", name="Polynomial").click()
    assert shown() == {"C", "gamma", "degree", "learning_rate"}
    playground.type_setting("degree", "4")
    assert playground.page.text_content(".formula math msup > mn") == "4"
    assert playground.js("document.fonts.load('1em \"Playground Math\"').then((f) => f.length)")
    playground.page.get_by_role("button", name="Linear").click()
    playground.page.get_by_label("Hard margin").check()
    assert shown() == set()
    assert playground.doc["settings"]["solver"] == "exact"


def test_bad_input_names_its_field_and_keeps_the_points(playground):
    doc = playground.doc
    playground.type_setting("C", "-3")
    assert playground.control("C").get_by_role("alert").inner_text().startswith("C must be")
    assert playground.doc == doc

    playground.expect_error("status of 4")
    X = [[300, 200], [310, 250], [500, 480], [520, 450]]
    playground.load_points(X, [-1, -1, 1, 1], kernel="poly", gamma=1, degree=60, solver="exact")
    assert "degree" in playground.verdict.lower()
    assert playground.traces("boundary") == []
    assert playground.doc["points"]["X"] == X
    playground.type_setting("degree", "2")
    assert playground.verdict.startswith("Converged")
