import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from svm_core.analysis import folds as folds_module
from svm_core.settings import Settings
from svm_core.training import fit
from tests.browser.tabs import chart_traces, table_rows


def finish(playground, phase="complete"):
    playground.settle()
    playground.page.wait_for_selector(f'#tune-notice[data-phase="{phase}"]')


@pytest.mark.edition("server")  # it reads the request off the network
def test_the_map_scores_the_training_points_and_loads_a_cell(playground):
    page = playground.page
    playground.load_dataset("moons", size=100, noise=0.8)
    bodies = []
    page.on("request", lambda sent: "api/tune" in sent.url and bodies.append(sent.post_data_json))
    playground.open_tab("tune")
    finish(playground)
    X, y, test = (np.array(playground.doc["points"][name]) for name in ("X", "y", "test"))
    folds = folds_module.split_rows(y[~test], Settings(), 5)
    score = cross_val_score(SVC(C=10, gamma=3), X[~test], y[~test], cv=folds).mean()

    cell = page.get_by_label("C = 10, γ = 3:")
    assert int(cell.inner_text()) == pytest.approx(100 * score, abs=0.5)
    scores = [int(text) for text in page.locator("#tune-map button").all_inner_texts()]
    assert len(scores) == 100
    recommended = page.locator("#tune-map .best")
    assert max(scores) - 3 <= int(recommended.inner_text())
    expect(page.locator("#tune-notice")).to_contain_text(
        recommended.get_attribute("data-description")
    )

    cell.click()
    expect(cell).to_have_attribute("aria-pressed", "true")
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    playground.settle()
    assert (playground.doc["settings"]["C"], playground.snapshot["gamma"]) == (30, 10)
    [body] = bodies
    assert body["X"] == X[~test].tolist()
    assert "X_test" not in body


def test_a_large_map_waits_to_be_asked_fills_in_and_can_be_cancelled(playground):
    page, notice = playground.page, playground.page.locator("#tune-notice")
    playground.load_dataset("overlapping", {"solver": "exact"}, size=3000)
    playground.open_tab("tune")
    expect(notice).to_contain_text("waits until you press Run")
    page.click("#tune-run")
    scored = page.locator("#tune-map button:not(:empty)")
    scored.first.wait_for()
    page.get_by_role("button", name="Cancel").click()

    finish(playground, "cancelled")
    assert 0 < scored.count() < 100
    expect(notice).to_contain_text(f"Cancelled with {scored.count()}% done")
    playground.set_settings(kernel="linear")
    expect(notice).to_contain_text("have changed since")


@pytest.mark.edition("server")  # it patches the server
def test_cells_whose_fits_stopped_short_are_marked(playground, monkeypatch):
    def cut_short_at_one(X, y, settings, **options):
        return fit(X, y, settings, **({"max_steps": 1} if settings.C == 1 else options))

    monkeypatch.setattr(folds_module, "fit", cut_short_at_one)
    playground.load_dataset("sine", {"kernel": "linear"}, size=50)
    playground.open_tab("tune")
    finish(playground)
    [marked] = playground.page.locator("#tune-map .short").all()
    assert "C = 1: RMSE" in marked.get_attribute("aria-label")
    assert marked.get_attribute("aria-label").endswith("5 fits stopped short")


def test_a_sweep_charts_the_model_that_loading_a_value_gives(playground):
    page = playground.page
    playground.open_tab("tune")
    expect(page.get_by_text("Sweep ε")).to_be_hidden()
    playground.js("actions.setView({search: 'epsilon'})")
    expect(page.locator("#tune-notice")).to_have_text("Only regression has an ε to sweep.")
    page.get_by_text("Sweep C").click()
    page.get_by_text("The numbers").click()
    check_sweep(playground, "blobs", "C", "C")
    check_sweep(playground, "xor", "gamma", "γ")
    check_sweep(playground, "sine", "epsilon", "ε")


def check_sweep(playground, name, parameter, symbol):
    page = playground.page
    playground.load_dataset(name, {"solver": "exact"}, size=80, noise=0.6)
    page.get_by_text(f"Sweep {symbol}").click()
    finish(playground)
    page.get_by_role("button", name=f"{symbol} = 0.2", exact=True).click()
    playground.settle()

    assert playground.doc["settings"][parameter] == 0.2
    traces = chart_traces(page, "sweep")
    charted = [trace["y"][trace["x"].index(0.2)] for trace in traces]
    model = playground.snapshot
    [machine, *_] = model["machines"]
    errors = [model[part]["rmse"] or 1 - model[part]["accuracy"] for part in ("train", "test")]
    expected = [machine["margin_width"] or machine["norm"], model["support_count"], *errors]
    assert charted == pytest.approx(expected, rel=1e-3)
    assert [int(row[2]) for row in table_rows(page, "#sweep-numbers")] == traces[1]["y"]
