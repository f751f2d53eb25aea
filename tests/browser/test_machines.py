"""ν, one class, the rarer kernels and point weights, as a user reaches them."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import svm

from tests.browser.playground import significant
from tests.browser.sharing import button, reload


def training(playground):
    points = playground.doc["points"]
    rows = ~np.array(points["test"])
    weights = points.get("weight", np.ones(len(rows)))
    return (np.array(values)[rows] for values in (points["X"], points["y"], weights))


def test_nu_replaces_c_and_an_infeasible_one_offers_the_largest(playground):
    page = playground.page
    playground.expect_error("400")
    playground.control("nu_for_c").get_by_role("checkbox").check()
    playground.type_setting("nu", "0.3")
    expect(playground.control("C")).to_be_hidden()
    assert playground.doc["settings"]["solver"] == "exact"
    assert playground.figure("nu-errors") <= 30 <= playground.figure("nu-support")
    by_nu = playground.snapshot["machines"][0]
    expect(playground.control("nu")).to_contain_text(f"amounts to C = {by_nu['implied']:.3g}")

    playground.load_dataset("imbalanced")
    expect(page.locator("#banner")).to_contain_text("ν can be at most 0.2 here.")
    button(playground, "Use ν = 0.2").click()
    playground.settle()
    assert playground.snapshot["status"] == "converged"

    button(playground, "SGD").click()
    expect(playground.control("C")).to_be_visible()
    assert playground.doc["settings"]["nu"] is None

    button(playground, "Sigmoid").click()
    playground.load_dataset("separable")
    assert "a better model may exist" in playground.verdict
    assert playground.figure("gap") == "no bound"


@pytest.mark.slow
def test_one_class_rings_its_outliers_and_keeps_its_weights(playground):
    page = playground.page
    playground.control("one_class").click()
    playground.settle()
    playground.click_at(-0.6, 0.6)
    added = len(playground.doc["points"]["y"]) - 1
    assert set(playground.doc["points"]["y"]) == {1}
    assert added in playground.traces("outlier")[0]["customdata"]
    assert playground.traces("margins") == []

    playground.open_tab("inspector")
    playground.click_at(-0.6, 0.6)
    box = page.locator("#point-weight").get_by_role("textbox")
    box.fill("9")
    box.press("Enter")
    reload(playground)
    X, _, weights = training(playground)
    assert weights[-1] == 9
    theirs = svm.OneClassSVM(nu=0.1, tol=1e-8).fit(X, sample_weight=weights)
    decision = playground.snapshot["machines"][0]["decision"]
    assert decision == pytest.approx(theirs.decision_function(X), abs=5e-3)
    assert added not in playground.traces("outlier")[0]["customdata"]
    sizes = playground.traces("train")[0]["marker"]["size"]
    assert sizes[-1] == 3 * sizes[0]

    for tab, words in (("tune", "one class has none"), ("judge", "no labels")):
        playground.open_tab(tab)
        expect(page.locator(f"#{tab}-notice")).to_contain_text(words)
    button(playground, "Classification").click()
    playground.settle()
    assert playground.doc["settings"]["nu"] is None


@pytest.mark.slow
def test_the_report_names_its_pair_and_a_phone_shows_a_step_by_its_buttons(open_playground):
    playground = open_playground(viewport={"width": 390, "height": 844}, has_touch=True)
    page = playground.page
    playground.load_dataset("blobs")
    assert playground.figure("support") == playground.snapshot["support_count"]
    expect(playground.control("scores")).not_to_contain_text("Margin width")
    playground.js("actions.setView({pair: [2, 4]})")
    playground.settle()
    expect(playground.control("scores")).to_contain_text("Margin width, 2 against 4")
    width = playground.snapshot["machines"][4]["margin_width"]
    assert playground.figure("margin") == significant(width)

    for _ in range(2):
        button(playground, "Step forward").click()
        playground.settle()
    expect(page.locator("#working h2")).to_contain_text("Update 1 visits")
    page.evaluate("scrollTo(0, 240)")
    for part in ("#plane", "#timeline", "#working ol"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
