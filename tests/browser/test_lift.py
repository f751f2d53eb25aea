import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.tabs import chart_traces

EYE = "(chart) => chart._fullLayout.scene._scene.getCamera().eye"


def test_points_rise_to_f_and_to_their_squares_and_the_view_turns(playground):
    page, notice = playground.page, playground.page.locator("#lift-notice")
    playground.load_dataset("circles", {"solver": "exact"}, size=60, noise=0.05, test_share=0)
    playground.open_tab("lift")
    expect(page.locator("#cover > #lift-chart")).to_be_visible()
    negative, positive, _, plane, _ = chart_traces(page, "lift")
    decision = np.array(playground.snapshot["machines"][0]["decision"])
    for points in (negative, positive):
        assert points["z"] == decision[np.array(points["customdata"]) - 1].tolist()
    assert max(negative["z"]) < min(plane["z"]) == 0 == max(plane["z"]) < min(positive["z"])

    page.get_by_label("Turn").fill("90")
    eye = page.locator("#lift-chart").evaluate(EYE)
    assert np.degrees(np.arctan2(eye["y"], eye["x"])) == pytest.approx(90, abs=1)

    # No hard margin exists in the plane, and yet the lifted points can be cut.
    playground.set_settings(kernel="linear", hard_margin=True)
    expect(notice).to_contain_text("No hard margin")
    page.get_by_text("Height x₁² + x₂²").click()
    expect(notice).to_contain_text("puts 100% of the points")
    outer, inner, _, plane, _ = chart_traces(page, "lift")
    assert inner["z"] == pytest.approx(np.square(inner["x"]) + np.square(inner["y"]))
    assert max(inner["z"]) < np.mean(plane["z"]) < min(outer["z"])

    playground.load_dataset("sine")
    expect(notice).to_contain_text("The lift is for classification")
    expect(page.locator("#lift-chart")).to_be_hidden()
    expect(page.locator("#plane")).to_be_visible()
