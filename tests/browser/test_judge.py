import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import precision_recall_fscore_support

from tests.browser.tabs import chart_traces, number, table_rows


def test_a_score_stands_beside_the_guess_and_the_threshold_can_be_dragged(playground):
    page = playground.page
    playground.load_dataset("imbalanced", {"solver": "exact", "kernel": "linear", "C": 10})
    playground.open_tab("judge")
    expect(page.locator("#judge-score")).to_contain_text("gives 90.0%")
    expect(page.locator("#judge-score .notice.warn")).to_contain_text("better than guessing")

    points = playground.doc["points"]
    truth, test = np.array(points["y"])[points["test"]], playground.snapshot["test"]
    expected = np.array(precision_recall_fscore_support(truth, test["prediction"])[:2]).T
    shown = [[number(cell) / 100 for cell in row[2:]] for row in table_rows(page, "#judge-classes")]
    assert shown == pytest.approx(expected, abs=1e-3)
    assert sorted(row[0] for row in table_rows(page, "#judge-weights")) == ["x₁", "x₂"]

    curve = page.locator("#roc-chart")
    curve.hover()
    box = curve.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=3)
    page.mouse.up()
    expect(page.locator("#roc-readout")).to_contain_text("4 of the 4 points of +1, with 36 false")

    playground.load_dataset("sine", {"solver": "exact"}, size=50, test_share=0)
    page.get_by_role("button", name="Hold out a fifth").click()
    expect(page.locator("#judge-score")).to_contain_text("On 10 test points its RMSE")
    [residuals] = chart_traces(page, "residuals")
    assert np.sqrt(np.mean(np.square(residuals["y"]))) == pytest.approx(
        playground.snapshot["test"]["rmse"]
    )


def test_the_best_model_is_found_on_the_grid_that_is_set_and_can_be_used(playground):
    page, notice = playground.page, playground.page.locator("#best-notice")
    playground.load_dataset("circles", {"kernel": "linear"}, size=80)
    playground.open_tab("judge")
    page.get_by_text("Grid and folds").click()
    box = page.locator("#best-grid").get_by_role("textbox", name="C", exact=True)
    box.fill("two")
    page.click("#best-run")
    assert "not a number" in box.evaluate("(box) => box.validationMessage")
    box.fill("2,5")
    page.click("#best-run")
    expect(notice).to_have_attribute("data-phase", "complete")
    expect(page.locator("#best-estimate")).to_contain_text("Better than guessing")

    page.get_by_role("button", name="Use this model").click()
    playground.settle()
    settings = playground.doc["settings"]
    assert (settings["kernel"], settings["C"], settings["solver"]) == ("rbf", 2.5, "exact")
    expect(notice).to_contain_text("the RBF kernel with C = 2.5")
    assert playground.accessibility_violations() == []

    playground.load_dataset("overlapping", size=3000)
    expect(page.locator("#best-estimate")).to_be_hidden()
    box.fill("1 10 100 1000")
    page.click("#best-run")
    page.get_by_role("button", name="Cancel").click()
    expect(notice).to_contain_text("Cancelled")
