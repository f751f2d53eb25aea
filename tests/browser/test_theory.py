"""The hard margin, regression, many classes, weights and units, and small awkward inputs."""

import numpy as np
import pytest

from tests.browser.playground import significant

EXACT_LINEAR = {"kernel": "linear", "solver": "exact"}


def value_at(trace, x, y):
    column, row = (
        np.abs(np.subtract(trace[axis], at)).argmin() for axis, at in {"x": x, "y": y}.items()
    )
    return trace["z"][row][column]


def test_an_impossible_hard_margin_shows_why_and_offers_the_soft_one(playground):
    X = [[0, 0], [2, 0], [1, 2], [1, 0.5], [3, 2], [3, 3]]
    playground.load_points(X, [-1, -1, -1, 1, 1, 1], kernel="linear", hard_margin=True)
    assert "convex hulls of −1 and +1 overlap" in playground.verdict
    hulls = [set(zip(hull["x"], hull["y"], strict=True)) for hull in playground.traces("hull")]
    assert hulls == [set(map(tuple, X[:3])), set(map(tuple, X[3:]))]
    assert playground.traces("clash")[0]["customdata"] == playground.snapshot["overlap"]["remove"]
    assert playground.traces("boundary") == []

    playground.page.get_by_role("button", name="Use the soft margin").click()
    playground.settle()
    assert playground.figure("margin") == significant(2 / np.hypot(1, 0.5))


def test_twins_are_drawn_without_error_and_named_by_the_hard_margin(playground):
    playground.load_points([[1, 1], [1, 1]], [1, -1], **EXACT_LINEAR)
    assert playground.verdict.startswith("Converged")
    assert playground.page.inner_text('[data-figure="margin"]') == "∞"
    assert playground.traces("at-bound")[0]["customdata"] == [0, 1]
    playground.set_settings(kernel="rbf", hard_margin=True)
    assert "labelled both −1 and +1" in playground.verdict
    assert sorted(playground.traces("clash")[0]["customdata"]) == [0, 1]


def test_one_class_asks_for_the_other_and_recovers(playground):
    playground.load_points([[0, 0], [1, 2]], [1, 1], C=100, **EXACT_LINEAR)
    assert "add a point of class −1" in playground.verdict
    assert playground.traces("boundary") == []
    playground.page.get_by_role("button", name="Switch to −1").click()
    playground.click_at(1.2, 0.4)
    assert playground.verdict.startswith("Converged")
    assert value_at(playground.traces("boundary")[0], 1.2, 0.4) < 0


def test_label_values_and_row_order_leave_the_colours_alone(playground):
    X = [[0, 0], [1, 0], [3, 0], [4, 0]]
    pictures = []
    for rows, labels in [
        (X, [7, 7, 12, 12]),
        (X[::-1], [12, 12, 7, 7]),
        (X, ["no", "no", "yes", "yes"]),
    ]:
        playground.load_points(rows, labels, **EXACT_LINEAR)
        [shading] = playground.traces("shading")
        assert value_at(shading, 3, 0) == pytest.approx(1, abs=0.05)
        points = {
            x: trace["marker"]["color"] for trace in playground.traces("train") for x in trace["x"]
        }
        pictures.append((points, shading["colorscale"]))
    assert pictures[0] == pictures[1] == pictures[2]
    assert pictures[0][0][0] != pictures[0][0][4]


def test_a_tiny_island_shows_around_its_point(playground):
    X = [[0.013, 0.013], [1, 1], [1, -1], [-1, 1], [-1, -1]]
    playground.load_points(X, [1, -1, -1, -1, -1], solver="exact", gamma=2000, C=10)
    [shading] = playground.traces("shading")
    assert value_at(shading, 0.013, 0.013) > 0 > value_at(shading, 0.2, 0.2)
    island = playground.page.locator("#model-layer .contour").first.bounding_box()
    left, top = playground.pixel(0.013, 0.013)
    assert island["x"] < left < island["x"] + island["width"]
    assert island["y"] < top < island["y"] + island["height"]
    assert max(playground.traces("free")[0]["marker"]["size"]) < island["width"] < 30


def test_regression_draws_curve_tube_and_both_slacks(playground):
    page = playground.page
    page.get_by_role("button", name="Regression").click()
    playground.settle()
    playground.click_at(-0.5, 0.6)
    doc, snapshot = playground.doc, playground.snapshot
    assert [*doc["points"]["X"][-1], doc["points"]["y"][-1]] == pytest.approx([-0.5, 0.6], abs=0.01)

    [machine] = snapshot["machines"]
    [curve] = playground.traces("curve")
    lower, upper = playground.traces("tube")
    assert curve["y"] == snapshot["field"]["curve"]
    assert np.subtract(upper["y"], lower["y"]) == pytest.approx(2 * doc["settings"]["epsilon"])
    for side in ("above", "below"):
        ends = playground.traces(f"slack-{side}")[0]["y"]
        slack = [value for value in machine[f"slack_{side}"] if value > 1e-3]
        assert slack
        assert np.abs(np.subtract(ends[1::3], ends[::3])) == pytest.approx(slack)
    assert playground.figure("test") == significant(snapshot["test"]["rmse"])
    assert playground.figure("train-r2") == significant(snapshot["train"]["r2"])

    page.mouse.move(*np.add(playground.pixel(-0.5, 0.6), 1))
    facts = playground.hover_facts()
    assert (facts["a"], facts["â"]) == (1, 0)
    assert facts["ξ above"] == significant(machine["slack_above"][-1])


def test_many_classes_show_the_vote_and_a_chosen_pair(playground):
    playground.load_dataset("blobs", {"solver": "exact"})
    points, snapshot = playground.doc["points"], playground.snapshot
    [vote] = playground.traces("vote")
    for index, label in enumerate(snapshot["classes"]):
        centre = np.array(points["X"])[np.array(points["y"]) == label].mean(axis=0)
        assert value_at(vote, *centre) == index

    assert playground.traces("margins") == []
    assert len(playground.traces("support")[0]["x"]) == snapshot["support_count"]

    playground.page.get_by_label("Pair of classes on show").select_option(label="2 against 4")
    playground.settle()
    marked = [
        row for role in ("free", "at-bound") for row in playground.traces(role)[0]["customdata"]
    ]
    assert {points["y"][row] for row in marked} == {2, 4}
    free = playground.traces("free")[0]["customdata"][0]
    assert abs(value_at(playground.traces("margins")[0], *points["X"][free])) == pytest.approx(
        1, abs=0.1
    )


def test_each_class_gets_a_colour_until_no_more_are_offered(playground):
    most = playground.js("(await load('state/points.js')).MAX_CLASSES")
    angles = np.arange(most - 1) * 6 / most
    X = np.c_[np.cos(angles), np.sin(angles)].tolist()
    playground.load_points(X, list(range(most - 1)), solver="exact")
    playground.choose_in_menu("Add a class")
    playground.click_at(0, 0)
    assert len(playground.snapshot["machines"]) == most * (most - 1) // 2
    markers = [trace["marker"] for trace in playground.traces("train")]
    assert len({marker["color"] for marker in markers[:10]}) == 10
    assert len({(marker["color"], marker["symbol"]) for marker in markers}) == most
    add_class = playground.page.get_by_role("button", name="Add a class", include_hidden=True)
    assert add_class.is_disabled()


def test_class_weights_rescue_an_ignored_minority(playground):
    playground.load_points([[x, 0] for x in range(10)], [-1] * 9 + [1], C=0.1, **EXACT_LINEAR)
    assert "class weights" in playground.page.inner_text("#warnings")
    playground.page.get_by_label("Balanced class weights").check()
    playground.settle()
    assert playground.figure("margin") == 4
    assert playground.page.inner_text("#warnings") == ""


def test_standardising_keeps_the_axes_in_the_users_units(playground):
    targets = [1000, 3000, 5000, 7000, 9000]
    playground.load_points([[x] for x in range(5)], targets, gamma=0.5, solver="exact")
    assert playground.figure("train-r2") < 0.1
    playground.page.get_by_label("Standardise").check()
    playground.settle()
    assert playground.figure("train-r2") > 0.9
    [curve] = playground.traces("curve")
    assert np.interp(2, curve["x"], curve["y"]) == pytest.approx(5000, rel=0.01)
    low, high = playground.js("document.getElementById('points-layer').layout.yaxis.range")
    assert 0 < low < 1000 < 9000 < high < 10_000


def test_labels_stay_text(playground):
    labels = ["<b>x</b>", "a & %{y}"]
    playground.load_points([[0, 0], [1, 1]], labels, **EXACT_LINEAR)
    playground.js("actions.replaceDoc({...state.doc, columns: arg})", labels)
    playground.settle()
    assert playground.page.locator("#legend span > span").all_inner_texts()[:2] == labels
    assert (
        playground.page.locator("#points-layer :is(.xtitle, .ytitle)").all_text_contents() == labels
    )
