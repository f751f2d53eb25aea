import csv
import json
import struct
from xml.etree import ElementTree

import pytest

from tests.browser.sharing import button, pack, saved_by, version_1
from tests.export.examples import AWKWARD_TEXT


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_file_holds_the_model_on_show(playground):
    # Not the opening example itself, which the static edition's build rounds in its own way.
    playground.set_settings(seed=1)
    doc, [machine] = playground.doc, playground.snapshot["machines"]
    button(playground, "Export").click()

    rows = read_csv(saved_by(playground, "CSV"))
    assert [[float(row[name]) for name in doc["columns"]] for row in rows] == doc["points"]["X"]
    assert [row["set"] == "test" for row in rows] == doc["points"]["test"]
    assert [float(row["alpha"]) for row in rows if row["set"] == "train"] == machine["alpha"]

    model = json.loads(saved_by(playground, "JSON").read_bytes())
    assert model["machines"][0]["intercept"] == machine["intercept"]

    script = {}
    exec(saved_by(playground, "Python").read_text("utf-8"), script)
    assert script["model"].score(script["X_test"], script["y_test"]) > 0.9

    figure = ElementTree.parse(saved_by(playground, "SVG")).getroot()
    texts = {"".join(text.itertext()) for text in figure.iterfind(".//{*}text")}
    assert texts >= {*doc["columns"], "Boundary, f = 0"}
    assert any(text.startswith("RBF kernel, C = 1, γ = ") for text in texts)
    shapes = [path.get("class", "").split() for path in figure.iterfind(".//{*}path")]
    assert sum("point" in classes for classes in shapes) >= len(rows)

    png = saved_by(playground, "PNG").read_bytes()
    assert png.startswith(b"\x89PNG")
    size = [3 * float(figure.get(side)) for side in ("width", "height")]
    assert struct.unpack(">II", png[16:24]) == pytest.approx(size)
    assert playground.accessibility_violations() == []


def test_awkward_text_stays_text_in_the_page_and_the_figure(open_playground):
    document = version_1()
    document["view"]["tab"] = "report"
    data = document["data"]
    data["target"]["values"] = [label for label in AWKWARD_TEXT for _ in range(4)]
    names = ['<a href="/">x</a> &amp; $y$', AWKWARD_TEXT[2]]
    for column, name in zip(data["inputs"], names, strict=True):
        column["name"] = name
    playground = open_playground(f"/{pack(document)}")
    page = playground.page

    def one_line(texts):
        return {" ".join(text.split()) for text in texts}

    assert all(text in page.text_content("#legend") for text in AWKWARD_TEXT)
    assert one_line(page.locator("#plane text").all_text_contents()) >= one_line(names)
    assert page.locator("main b, #plane a").count() == 0

    button(playground, "Export").click()
    figure = ElementTree.parse(saved_by(playground, "SVG")).getroot()
    texts = ["".join(text.itertext()) for text in figure.iterfind(".//{*}text")]
    assert one_line(texts) >= one_line(AWKWARD_TEXT + names)
    assert figure.find(".//{*}a") is None
    rows = read_csv(saved_by(playground, "CSV"))
    assert {row["kind"] for row in rows} == {AWKWARD_TEXT[0], "'=1+1", AWKWARD_TEXT[2]}


def test_the_dialog_says_what_a_file_lacks(playground):
    dialog = playground.page.get_by_role("dialog")
    playground.set_settings(epochs=1)
    playground.js("actions.setView({live: false})")
    playground.set_settings(C=2)
    button(playground, "Export").click()
    assert "unfinished or earlier model" in dialog.inner_text()
    saved_by(playground, "JSON")
    assert "stopped before it converged" in dialog.inner_text()
    playground.page.keyboard.press("Escape")

    playground.expect_error("status of 400")
    playground.load_points([[0, 0], [0, 0]], [-1, 1], hard_margin=True)
    button(playground, "Export").click()
    assert len(read_csv(saved_by(playground, "CSV"))) == 2
    assert "the points alone" in dialog.inner_text()
    button(playground, "Python").click()
    dialog.get_by_text("Could not make svm_script.py. No hard margin separates").wait_for()


def test_the_figure_names_its_pair_owns_up_to_a_sample_and_cuts_no_name(playground):
    names = ["Iris setosa, from the Gaspé Peninsula in Quebec", "b", "c"]
    rows = range(5100)
    X, y = [[row % 3 + row / 9000, row % 7] for row in rows], [names[row % 3] for row in rows]
    playground.load_points(X, y, kernel="linear", solver="exact")
    playground.js("actions.setView({pair: ['b', 'c']})")
    playground.settle()
    button(playground, "Export").click()
    figure = saved_by(playground, "SVG").read_text("utf-8")

    viewer = playground.page.context.new_page()
    viewer.set_content(figure)
    frame = viewer.locator("svg").first.bounding_box()
    for words in (names[0], "Margins of b against c", "of 5,100 points"):
        box = viewer.get_by_text(words).last.bounding_box()
        assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]
        assert box["y"] >= frame["y"]
