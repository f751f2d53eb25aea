import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC

from svm_core.analysis.metrics import rmse
from svm_core.kernels import grid_points
from tests.browser.tabs import number, table_rows


def shares(playground):
    texts = playground.page.locator("#compare-shares strong").all_inner_texts()
    return [number(text) for text in texts]


def test_the_exact_boundary_and_the_two_parts_of_the_difference(playground):
    page, verdict = playground.page, playground.page.locator("#compare-verdict")
    playground.load_dataset("moons", {"gamma": 2, "n_components": 6}, size=80, test_share=0)
    playground.open_tab("compare")
    expect(verdict).to_contain_text("More features would help most")
    X, y = (playground.doc["points"][name] for name in "Xy")
    exact = SVC(gamma=2, tol=1e-6).fit(X, y)
    distance = rmse(exact.decision_function(X), playground.snapshot["machines"][0]["decision"])
    by_epochs, by_features = shares(playground)
    assert by_epochs < 0.01
    assert by_features == pytest.approx(distance, abs=0.01)
    assert table_rows(page, "#compare-standings")[2][2] == str(len(exact.support_))

    playground.until("state.ui.overlays.exact[0].meta === 'overlay'")
    playground.settle()
    [overlay] = playground.traces("overlay")
    field = exact.decision_function(grid_points(overlay["x"], overlay["y"]))
    assert np.ravel(overlay["z"]) == pytest.approx(field, abs=0.01)

    playground.set_settings(n_components=512)
    playground.until("state.run.frames.length > 0")
    page.get_by_role("slider", name="Iterate").fill("0")
    expect(verdict).to_contain_text("After 0 updates,")
    expect(verdict).to_contain_text("More epochs would help most")
    assert shares(playground)[1] < by_features / 10

    page.get_by_label("Draw the exact model").uncheck()
    playground.settle()
    assert playground.traces("overlay") == []
    playground.set_settings(solver="exact")
    expect(verdict).to_contain_text("is the exact one")
    page.get_by_text("Train by SGD instead").click()
    expect(page.locator("#compare-shares")).to_be_visible()


def test_a_ghost_keeps_its_boundary_while_the_model_moves_on(playground):
    page = playground.page
    playground.set_settings(solver="exact", C=0.1)
    playground.open_tab("compare")
    [before], support_before = playground.traces("boundary"), playground.snapshot["support_count"]
    page.get_by_role("button", name="Pin this model").click()
    playground.set_settings(C=100)

    [ghost], [after] = playground.traces("overlay"), playground.traces("boundary")
    assert ghost["z"] == before["z"] != after["z"]
    expect(page.locator("#ghosts")).to_contain_text("C = 0.1,")
    support_now = playground.snapshot["support_count"]
    expect(page.locator("#ghosts")).to_contain_text(f"from {support_before} to {support_now}")

    playground.load_dataset("circles")
    assert playground.traces("overlay") == []

    playground.load_dataset("sine")
    assert playground.traces("overlay") == []
    for _ in range(4):
        page.get_by_role("button", name="Pin this model").click()
    page.get_by_label("Remove Ghost B").click()
    playground.open_tab("report")
    [curve] = playground.traces("curve")
    ghosts = playground.traces("overlay")
    assert [(ghost["name"], ghost["y"]) for ghost in ghosts] == [
        ("Ghost C", curve["y"]),
        ("Ghost A", curve["y"]),
    ]
    for _ in range(2):
        page.keyboard.press("Control+z")
    playground.settle()
    assert [each["z"] for each in playground.traces("overlay")] == [before["z"]]


def test_a_failed_comparison_says_so_and_can_be_tried_again(playground):
    page, verdict = playground.page, playground.page.locator("#compare-verdict")
    playground.expect_error("api/compare")
    page.route("**/api/compare", lambda route: route.abort(), times=1)
    playground.open_tab("compare")
    expect(verdict).to_contain_text("cannot be reached")
    verdict.get_by_text("Try again").click()
    expect(verdict).to_contain_text(f"After {playground.snapshot['step']} epochs")
