import pytest
from playwright.sync_api import expect

BIRDS = """id;species;Länge (mm);depth (mm);mass (g);sex
1;Adelie;39,1;18,7;3750;NA
2;Adelie;39,5;17,4;3800;female
3;Adelie;NA;NA;3250;female
4;Gentoo;46,1;13,2;4500;NA
5;gentoo;50,0;16,3;5700;male
6;Gentoo;48,7;14,1;4450;female
"""
SEND = """([type, text]) => {
  const data = new DataTransfer();
  if (type === "drop") data.items.add(new File([text], "dropped.txt"));
  else data.setData("text/plain", text);
  const Event = type === "drop" ? DragEvent : ClipboardEvent;
  const init = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
  document.getElementById("surface").dispatchEvent(new Event(type, init));
}"""


def pick(playground, content, name="table.csv"):
    page = playground.page
    # A dialog that has just been closed stays in the page for a moment.
    if not page.locator(".import-dialog[open]").count():
        page.get_by_role("button", name="Import data").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.set_input_files(".import-dialog[open] input[type=file]", file)
    return page.locator(".import-dialog")


def tick(dialog, name):
    return (
        dialog.get_by_role("group", name="Inputs").get_by_title(name, exact=True).locator("input")
    )


def load(playground):
    playground.page.get_by_role("button", name="Load points").click()
    playground.page.wait_for_selector(".import-dialog", state="detached")
    playground.settle()
    return playground.doc


def test_a_picked_file_is_previewed_trained_on_and_undone(playground):
    before = playground.doc
    dialog = pick(playground, BIRDS.encode("cp1252"))
    expect(dialog.get_by_role("status")).to_contain_text(
        "6 points in 2 classes, with 4 inputs. 4 missing cells are filled"
    )
    tick(dialog, "mass (g)").uncheck()
    assert playground.accessibility_violations() == []
    assert playground.doc == before

    doc = load(playground)
    assert doc["columns"] == ["Länge (mm)", "depth (mm)", "sex"]
    assert doc["points"]["X"][:3] == [
        [39.1, 18.7, None],
        [39.5, 17.4, "female"],
        [None, None, "female"],
    ]
    assert (doc["points"]["spare"][0], doc["settings"]["solver"]) == ([1, 3750], "exact")
    assert playground.snapshot["classes"] == ["Adelie", "Gentoo"]
    expect(playground.control("standardize").get_by_role("checkbox")).to_be_checked()
    expect(playground.control("standardize")).to_be_visible()
    expect(playground.page.locator("#legend")).to_contain_text("Gentoo")

    playground.page.get_by_role("button", name="Undo").click()
    assert playground.doc == before


def test_other_columns_and_another_task_can_be_chosen(playground):
    dialog = pick(playground, BIRDS.encode())
    dialog.get_by_label("Task").select_option("Regression")
    expect(dialog.get_by_role("status")).to_contain_text("“species” holds text")
    expect(dialog.get_by_role("button", name="Load points")).to_be_disabled()
    dialog.get_by_label("Target", exact=True).select_option("mass (g)")
    dialog.get_by_role("button", name="None", exact=True).click()
    expect(dialog.get_by_role("status")).to_contain_text("Tick at least one input")
    tick(dialog, "id").check()
    expect(tick(dialog, "id")).to_be_focused()
    dialog.get_by_label("Test points").select_option("50%")
    doc = load(playground)
    assert doc["points"]["y"] == [3750, 3800, 3250, 4500, 5700, 4450]
    assert (doc["columns"], doc["settings"]["task"]) == (["id"], "regression")
    assert sum(doc["points"]["test"]) == 3


def test_every_judgement_can_be_reversed_and_the_picks_stay(playground):
    text = "Trial\na,b,k\n1,2,cat\n2,-9,cat\n3,5,Cat\n4,1,NA\n5,3,dog\nTotal,2,dog\n"
    dialog = pick(playground, text.encode())
    status = dialog.get_by_role("status")
    expect(status).to_contain_text("4 points in 2 classes")
    tick(dialog, "a").check()
    tick(dialog, "a").uncheck()
    dialog.get_by_role("button", name="Keep apart").click()
    expect(status).to_contain_text("4 points in 3 classes")
    dialog.get_by_role("button", name="NA missing").click()
    expect(status).to_contain_text("5 points in 4 classes")
    dialog.get_by_label("Also count as missing").fill("-9")
    playground.page.keyboard.press("Enter")
    expect(status).to_contain_text("1 missing cell is filled")
    dialog.get_by_label("Use line 7 as data").click()
    expect(status).to_contain_text("4 points in 3 classes")
    expect(dialog.get_by_label("Use line 7 as data")).to_be_focused()
    dialog.get_by_label("Type of b").select_option("text")
    expect(dialog.get_by_role("group", name="Inputs")).to_contain_text("kinds")
    dialog.get_by_label("Type of b").select_option("numbers")
    dialog.get_by_label("Column names").select_option("None")
    expect(dialog.get_by_label("Type of column 1")).to_be_visible()
    dialog.get_by_label("Column names").select_option("Line 2")
    expect(dialog.get_by_label("Type of a")).to_be_visible()
    assert playground.accessibility_violations() == []
    points = load(playground)["points"]
    assert (points["X"], points["y"]) == ([[2], [None], [5], [1]], ["cat", "cat", "Cat", "NA"])


def test_rows_without_a_target_come_back_as_the_whole_table(playground):
    playground.js(
        """(await load("import/dialog.js")).openImport(new File([arg], "new.csv"), {
          title: "New rows", hasTarget: false, accept: (rows) => { window.rows = rows; } })""",
        "id,x,k\n7,1.5,a\n8,NA,b\n9,2.5,a\n",
    )
    playground.page.get_by_role("button", name="Predict these rows").click()
    rows = playground.page.wait_for_function("window.rows").json_value()
    assert rows["columns"][1] == {"name": "x", "type": "number", "values": [1.5, None, 2.5]}
    assert (rows["target"], rows["inputs"]) == (None, [1, 2])


def test_a_file_can_be_dropped_and_cells_pasted_anywhere(playground):
    playground.page.evaluate(SEND, ["drop", "+1 1:2 3:5\n-1 2:4\n-1\n"])
    assert load(playground)["points"]["X"] == [[2, 0, 5], [0, 4, 0], [0, 0, 0]]
    playground.page.evaluate(SEND, ["paste", "day\tt\n2024-03-02 12:00\t1.5\n2024-02-28\t4\n"])
    doc = load(playground)
    assert (doc["columns"], doc["points"]["X"]) == (["day (days since 2024-02-28)"], [[3.5], [0]])


def test_a_broken_file_leaves_the_work_and_an_ambiguous_one_is_asked_about(playground):
    playground.expect_error("400")
    before = playground.doc
    dialog = pick(playground, b"x,y,k\n1,2,a\n3,4,b,c\n5,6,a\n")
    expect(dialog.get_by_role("alert")).to_contain_text("Line 3 has 4 cells")
    assert playground.doc == before
    dialog.get_by_label("Paste cells").fill("x;t\n1.250;5\n2.500;6\n")
    dialog.get_by_role("button", name="Read cells").click()
    dialog.get_by_role("button", name="Decimal comma").click()
    assert load(playground)["points"]["X"] == [[1250], [2500]]


def test_a_real_set_has_its_credit_and_a_choice_of_columns_on_a_dark_phone(open_playground):
    playground = open_playground(viewport={"width": 390, "height": 720}, color_scheme="dark")
    playground.page.get_by_role("button", name="Import data").click()
    dialog = playground.page.locator(".import-dialog")
    iris = dialog.get_by_role("button", name="Iris")
    expect(iris).to_contain_text("Fisher")
    assert playground.accessibility_violations() == []
    iris.click()
    tick(dialog, "sepal width (cm)").uncheck()
    assert dialog.evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
    points = load(playground)["points"]
    assert (points["X"][0], len(points["y"]), sum(points["test"])) == ([5.1, 1.4, 0.2], 150, 30)


def test_names_and_labels_stay_plain_text(playground):
    dialog = pick(playground, b'<b>x</b>,"say ""a""\nb",k\n1,2,=1+1\n3,4,<i>y</i>\n')
    expect(dialog.locator("th").nth(1)).to_contain_text("<b>x</b>")
    doc = load(playground)
    assert doc["columns"] == ["<b>x</b>", 'say "a"\nb']
    assert doc["points"]["y"] == ["=1+1", "<i>y</i>"]
    expect(playground.page.locator("#plane")).to_contain_text("<b>x</b>")
    expect(playground.page.locator("#legend")).to_contain_text("<i>y</i>")


@pytest.mark.parametrize("name", ["blobs", "sine"])
def test_the_exported_table_imports_to_the_same_points(playground, name):
    playground.load_dataset(name, size=40)
    if name == "blobs":
        points = playground.doc["points"]
        labels = [["=1+1", "-", "'@x", 'a, "b"'][label - 1] for label in points["y"]]
        playground.load_points(points["X"], labels, points["test"])
    else:
        playground.js("actions.editPoint(state.doc.points.test.indexOf(false), {weight: 3})")
        assert 3 in playground.doc["points"]["weight"]
    before = playground.doc
    playground.page.get_by_role("button", name="Export").click()
    with playground.page.expect_download() as saved:
        playground.page.get_by_role("button", name="CSV").click()
    playground.page.keyboard.press("Escape")
    playground.load_dataset("xor", size=10)
    pick(playground, saved.value.path().read_bytes())
    after = load(playground)
    assert after["points"] == before["points"] | {"spare": after["points"]["spare"]}
    assert (after["columns"], after["target"]) == (before["columns"], before["target"])
    assert after["settings"]["task"] == before["settings"]["task"]
