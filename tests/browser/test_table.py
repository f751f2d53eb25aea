import csv

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_import import load, pick, tick
from tests.export.test_script import run

NAMES = ["length", "place", "depth", "mass"]


def birds():
    random = np.random.default_rng(0)
    lines = ["id,length,place,depth,mass,class"]
    for row in range(60):
        length, depth, mass = (random.normal(size=3) + row % 2 * 1.5).round(2)
        place = ["north", "=south", "east"][row % 3]
        lines.append(f"{row},{length},{place},{'' if row == 7 else depth},{mass},{'ab'[row % 2]}")
    return "\n".join(lines).encode()


def drawn(playground):
    """Each row's place across the plot."""
    traces = playground.traces("train") + playground.traces("test")
    places = {row: x for t in traces for row, x in zip(t["customdata"], t["x"], strict=True)}
    return [places[row] for row in sorted(places)]


def saved(playground, button):
    with playground.page.expect_download() as download:
        button.click()
    return download.value.path().read_text("utf-8-sig")


@pytest.fixture
def table(playground):
    pick(playground, birds())
    assert load(playground)["columns"] == NAMES
    return playground


def script_of(playground):
    playground.page.get_by_role("button", name="Export").click()
    source = saved(playground, playground.page.get_by_role("button", name="Python"))
    playground.page.keyboard.press("Escape")
    return run(source)["model"]


def test_a_table_is_drawn_exactly_sliced_unticked_and_reloaded(table):
    page, rows = table.page, np.array(table.doc["points"]["X"], object)
    model = script_of(table)
    assert drawn(table) == pytest.approx(model.decision_function(rows), abs=5e-3)
    assert table.traces("boundary")[0]["x"][:2] == [0, 0]
    expect(page.get_by_role("button", name="Spray")).to_be_hidden()
    table.click_at(0, 0)
    assert len(table.doc["points"]["y"]) == 60

    page.get_by_role("button", name="Slice").click()
    page.get_by_label("Up", exact=True).select_option("mass")
    table.js("actions.select(4)")
    table.settle()
    expect(page.locator("#caption")).to_contain_text("Only row 5 lies in this slice")
    assert table.traces("free") == []
    [field] = table.traces("boundary")
    corner = np.array([[field["x"][0], *rows[4, 1:3], field["y"][0]]], object)
    assert field["z"][0][0] == pytest.approx(model.decision_function(corner)[0], abs=5e-3)
    assert table.accessibility_violations() == []

    whole = table.doc
    for name in ("place", "depth"):
        tick(page, name).uncheck()
    table.settle()
    assert drawn(table) == rows[:, 0].tolist()
    table.click_at(1, 3.5)
    table.js("actions.removePoints([0])")
    tick(page, "place").check()
    table.settle()
    doc = table.doc
    assert [row[1] for row in doc["points"]["X"]] == [*rows[1:, 1], None]

    linked = table.js(
        """load("share/link.js").then(async (link) =>
             link.fromFragment(await link.toFragment(state.doc)))"""
    )
    assert (linked["points"]["X"], linked["spare"]) == (doc["points"]["X"], [])
    page.reload()
    table.settle()
    assert (table.doc["columns"], table.doc["spare"]) == (doc["columns"], doc["spare"])
    assert table.doc["points"]["X"] == doc["points"]["X"]
    table.js("actions.replaceDoc(arg)", whole)
    tick(page, "mass").uncheck()
    page.get_by_role("button", name="Undo").click()
    table.settle()
    assert table.doc == whole


def test_new_rows_are_typed_or_brought_in_any_order(table):
    page, before, model = table.page, table.doc, script_of(table)
    page.get_by_role("button", name="Predict new rows").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("length").fill("long")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("status")).to_contain_text("“length” must be a number")
    dialog.get_by_label("length").fill("3")
    dialog.get_by_label("mass").fill("2,5")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("status")).to_contain_text("Predicted class: b")
    expect(dialog.get_by_role("status")).to_contain_text("“depth” takes the training median")
    assert table.accessibility_violations() == []

    dialog.get_by_role("button", name="Bring a file").click()
    pick(table, b"mass,length,place\n1,2,north\n0,1,east\n")
    page.get_by_role("button", name="Predict these rows").click()
    expect(dialog.get_by_role("alert")).to_contain_text("needs “depth”")
    page.keyboard.press("Escape")

    pick(table, b"mass,tag,depth,place,length\n2,=p,2,=south,2\n-1,q,0,west,0\n0,r,,North,-1\n")
    expect(dialog).to_contain_text("no “class”")
    page.get_by_role("button", name="Predict these rows").click()
    expect(page.locator(".predictions")).to_contain_text("never saw “west” in “place”")
    assert table.accessibility_violations() == []
    text = saved(table, page.get_by_role("button", name="Download CSV"))
    answers = list(csv.DictReader(text.splitlines()))
    rows = np.array([[2, "=south", 2, 2], [0, "west", 0, -1], [-1, "north", None, 0]], object)
    assert [row["predicted class"] for row in answers] == model.predict(rows).tolist()
    found = [float(row["f"]) for row in answers]
    assert found == pytest.approx(model.decision_function(rows), abs=5e-3)
    assert [row["tag"] for row in answers] == ["'=p", "q", "r"]
    assert table.doc == before
