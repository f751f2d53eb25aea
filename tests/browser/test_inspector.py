import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.tabs import chart_traces, number, table_rows

BY_HAND = {"X": [[1, 1], [2, 3], [4, 5], [0, 3]], "y": [-1, 1, 1, 1]}


def cells(playground, column):
    return playground.page.locator(f'#point-table td[data-column="{column}"]')


def choose(playground, index):
    playground.page.click(f'#point-row-{index} [data-column="index"]')


def test_the_numbers_of_a_problem_solved_by_hand(playground):
    page = playground.page
    playground.load_points(
        **BY_HAND, test=[False, False, False, True], kernel="linear", solver="exact"
    )
    playground.open_tab("inspector")
    assert table_rows(page, "#point-table") == [
        ["1", "1.00", "1.00", "−1", "0.400", "0", "1.00", "−1.12", "free", "✓"],
        ["2", "2.00", "3.00", "+1", "0.400", "0", "1.00", "1.12", "free", "✓"],
        ["3", "4.00", "5.00", "+1", "0", "0", "3.40", "3.80", "α = 0", "✓"],
        ["4", "0.00", "3.00", "+1", "–", "–", "–", "–", "test", "–"],
    ]

    expect(page.locator("#point-kkt")).to_contain_text("meets KKT. 0 < α < C needs y·f = 1")
    choose(playground, 2)
    expect(page.locator("#point-kkt")).to_contain_text("Point 3 meets KKT. α = 0 needs y·f ≥ 1")
    expect(page.locator("#point-kkt")).to_contain_text("0 × (3.40 − 1 + 0)")
    expect(page.locator("#point-sum")).to_contain_text("Sum")
    assert table_rows(page, "#point-sum") == [
        ["Point 2", "0.400", "23.0", "9.20"],
        ["Point 1", "−0.400", "9.00", "−3.60"],
        ["b", "", "", "−2.20"],
        ["Sum", "", "", "3.40"],
    ]
    curve, points, chosen = chart_traces(page, "loss")
    assert points["x"] == pytest.approx([1, 1, 3.4])
    assert points["y"] == pytest.approx(np.interp(points["x"], curve["x"], curve["y"]))
    assert chosen["x"] == pytest.approx([3.4])
    assert table_rows(page, "#confusion") == [
        *(["−1", "1", "0"], ["+1", "0", "2"]),
        *(["−1", "0", "0"], ["+1", "0", "1"]),
    ]

    choose(playground, 3)
    expect(page.locator("#point-kkt")).to_contain_text("is a test point")
    expect(page.locator("#point-sum tr").last).to_contain_text("0.200")


def test_the_table_and_the_plot_are_linked_and_the_keyboard_edits(playground):
    page = playground.page
    playground.load_points(**BY_HAND, kernel="linear", hard_margin=True)
    playground.open_tab("inspector")
    playground.click_at(4, 5)
    expect(page.locator("#point-row-2")).to_have_attribute("aria-selected", "true")

    page.focus("#point-table table")
    page.keyboard.press("Home")
    assert playground.js("state.ui.selected") == 0
    expect(page.locator("#point-row-0 input")).to_have_count(2)
    page.keyboard.press("Enter")
    page.keyboard.type("lots\n")
    expect(page.locator("#toasts")).to_contain_text("must be a number")
    assert playground.doc["points"]["X"] == BY_HAND["X"]

    page.keyboard.type("7")
    page.keyboard.press("Escape")
    assert playground.doc["points"]["X"] == BY_HAND["X"]

    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("-1,0\n")
    # The margin now runs from x₂ = −1 to x₂ = 3, so w = (0, ½) and α = ‖w‖².
    expect(cells(playground, "alpha").first).to_have_text("0.125")
    expect(page.get_by_label("x₂ of point 1")).to_be_focused()
    assert playground.doc["points"]["X"][0] == [1, -1]

    choose(playground, 3)
    page.get_by_label("class of point 4").select_option("−1")
    assert playground.doc["points"]["y"] == [-1, 1, 1, -1]


def test_it_follows_the_timeline_and_can_show_a_violation(playground):
    playground.open_tab("inspector")
    playground.until("state.run.frames.length > 0")
    playground.page.get_by_role("slider", name="Iterate").fill("5")
    [machine] = playground.snapshot["machines"]
    row = machine["satisfied"].index(False)
    index = playground.js("state.run.trained.trainRows[arg]", row)
    playground.js("actions.select(arg)", index)

    shown = playground.page.locator(f"#point-row-{index}")
    expect(playground.page.locator("#point-kkt")).to_contain_text("violates KKT")
    expect(shown).to_contain_text("✗")
    margin = number(shown.locator('[data-column="margin"]').inner_text())
    assert margin == pytest.approx(machine["margin"][row], rel=0.05)


def test_five_thousand_points_sort_within_a_window_of_rows(playground):
    page = playground.page
    playground.load_dataset("overlapping", {"solver": "exact", "kernel": "linear"}, size=5000)
    playground.open_tab("inspector")
    page.get_by_title("Sort by slack").click()
    largest = sorted(playground.snapshot["machines"][0]["slack"])[:-6:-1]
    shown = [number(text) for text in cells(playground, "slack").all_inner_texts()]
    assert shown[:5] == pytest.approx(largest, rel=5e-3)
    assert len(shown) < 30

    page.focus("#point-table table")
    page.keyboard.press("End")
    expect(page.locator('#point-table [aria-rowindex="5001"]')).to_be_in_viewport(ratio=0.9)


def test_regression_and_many_classes(playground):
    page = playground.page
    settings = {"solver": "exact", "standardize": True}
    playground.load_dataset("sine", settings, size=40, test_share=0)
    playground.open_tab("inspector")
    [machine] = playground.snapshot["machines"]
    row = int(np.argmax(machine["slack_below"]))
    playground.js("actions.select(arg)", row)
    expect(page.locator("#point-kkt")).to_contain_text("â = C needs f − t ≥ ε, and that holds")
    expect(page.locator("#point-sum")).to_contain_text("In the target's units")
    residual, scale = -machine["margin"][row], playground.snapshot["target_scale"]
    expect(page.locator("#point-kkt")).to_contain_text(f"{residual:#.3g} ÷ {scale:#.3g} = ")
    expect(page.locator("#point-sum")).not_to_have_attribute("aria-busy", "true")
    total = number(table_rows(page, "#point-sum")[-1][-1])
    assert total == pytest.approx(machine["decision"][row], rel=5e-3)
    curve, points, _ = chart_traces(page, "loss")
    assert points["y"] == pytest.approx(np.interp(points["x"], curve["x"], curve["y"]), abs=1e-9)
    expect(page.locator("#confusion")).to_be_hidden()

    X, y = [[0, 0], [1, 0], [0, 1]], ["<b>a</b>", "b", "c"]
    playground.load_points(X, y, kernel="linear", standardize=False)
    playground.js("actions.setView({pair: arg})", [y[0], y[2]])
    expect(page.locator("#panel-inspector")).to_contain_text("For <b>a</b> against c")
    expect(cells(playground, "alpha")).to_have_text(["1.00", "–", "1.00"])
    assert [row[0] for row in table_rows(page, "#confusion")] == y


def test_with_live_off_the_working_still_names_the_right_points(playground):
    page = playground.page
    X, y = [[9, 9], [1, 1], [2, 3]], [1, -1, 1]
    playground.load_points(X, y, kernel="linear", solver="exact")
    playground.open_tab("inspector")
    playground.js("(actions.setView({live: false}), actions.removePoints([0]), actions.select(0))")
    expect(page.locator("#point-sum .link")).to_have_text(["Point 2", "Point 1"])
    playground.js("actions.editPoint(0, {x: [0, 0]})")
    expect(page.locator("#point-kkt")).to_contain_text("has changed since this model was trained")
    expect(page.locator("#point-sum .link")).to_have_text(["Point 2"])


def test_the_tolerance_is_stated_and_long_names_leave_the_verdicts_in_sight(playground):
    page = playground.page
    playground.load_dataset("moons", {"C": 1000})
    names = ["flipper_length_mm", "body mass in grams at capture"]
    playground.js("actions.replaceDoc({...state.doc, columns: arg})", names)
    playground.open_tab("inspector")
    [machine] = playground.snapshot["machines"]
    row = int(np.argmax(np.multiply(machine["violation"], np.array(machine["margin"]) > 1)))
    playground.js("actions.select(state.run.trained.trainRows[arg])", row)
    expect(page.locator("#point-kkt")).to_contain_text("and the tolerance is 0.00100.")
    written, product = page.locator(".working dd").nth(2).inner_text().split(" = ")
    alpha, margin = written.removesuffix(" − 1 + 0)").split(" × (")
    assert number(alpha) * (number(margin) - 1) == pytest.approx(number(product), rel=0.06)

    expect(page.locator('th[data-column="satisfied"]')).to_be_in_viewport(ratio=0.9)
    headings = page.locator("#point-table th > button")
    assert headings.evaluate_all("(all) => all.every((one) => one.scrollWidth <= one.clientWidth)")
