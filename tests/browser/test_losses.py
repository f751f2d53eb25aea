"""Ways in which work used to be lost."""

import json

import numpy as np
import pytest

from tests.browser.playground import Playground
from tests.browser.sharing import (
    button,
    draw,
    follow,
    go_back,
    kept_points,
    message,
    pack,
    points_of,
    reload,
    saved_by,
    version_1,
)

LINK = pack(version_1())
LESSON = "#lesson=regression/tube"
FILL_SESSION_STORAGE = """() => {
  for (let size = 2 ** 23, key = 0; size >= 1; ) {
    try { sessionStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


def import_rows(playground, tmp_path):
    path = tmp_path / "plants.csv"
    path.write_text("a,b,kind\n" + "".join(f"{at * at},{at % 3},k{at % 2}\n" for at in range(9)))
    playground.page.locator("#import-slot button").click()
    playground.page.locator("dialog input[type=file]").set_input_files(path)
    button(playground, "Load points").click()
    playground.until("state.doc.target === 'kind'")
    playground.settle()
    return playground.doc["points"]


def test_a_drawing_outlasts_the_task_switch_an_import_an_example_and_a_reload(playground, tmp_path):
    first = draw(playground, 6)
    playground.control("task").get_by_text("Regression").click()
    playground.until("state.doc.settings.task === 'regression'")
    reload(playground)
    second = draw(playground, 2)
    imported = import_rows(playground, tmp_path)
    playground.load_dataset("xor")
    reload(playground)
    assert kept_points(playground) == [imported, second, first]


def test_a_drawing_outlasts_a_reload_a_lesson_back_and_a_link(playground):
    drawn = draw(playground, 4)
    reload(playground)
    follow(playground, LESSON)
    go_back(playground)
    assert (playground.doc["points"], playground.doc["lesson"]) == (drawn, None)
    follow(playground, LINK)
    message(playground, "Your work (4 points) is kept under Share")
    assert kept_points(playground) == [drawn]


@pytest.mark.parametrize("tabs", [2, pytest.param(21, marks=pytest.mark.slow)])
def test_an_unedited_link_in_many_tabs_adds_nothing_to_the_list(playground, tabs):
    drawn = draw(playground, 3)
    playground.load_dataset("xor")
    for _ in range(tabs):
        tab = Playground(playground.page.context.new_page(), playground.url)
        follow(tab, LINK)
        tab.page.close(run_before_unload=True)
    assert kept_points(playground) == [drawn]


def test_back_after_a_link_returns_to_work_of_any_size(playground):
    X = np.random.default_rng(0).normal(size=(2000, 2))
    playground.load_points(X.tolist(), np.sign(X[:, 0]).tolist(), solver="exact", kernel="linear")
    follow(playground, LINK)
    message(playground, "kept under Share")
    go_back(playground)
    assert playground.doc["points"]["X"] == X.tolist()
    assert button(playground, "Back to my work").count() == 0


def test_with_storage_full_the_file_holds_the_users_points_and_a_reload_keeps_them(playground):
    devtools = playground.page.context.new_cdp_session(playground.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": playground.url, "quotaSize": 1})
    playground.page.evaluate(FILL_SESSION_STORAGE)
    drawn = draw(playground, 3)
    follow(playground, LINK)
    message(playground, "no room to keep your work")
    saved = json.loads(saved_by(playground, "Save it as a file").read_text("utf-8"))
    assert points_of(saved) == drawn

    with playground.page.expect_event("dialog") as asked:
        playground.page.on("dialog", lambda dialog: dialog.accept())
        reload(playground)
    assert asked.value.type == "beforeunload"
    assert kept_points(playground) == [drawn]


def test_points_added_to_an_example_outlast_its_noise_slider(playground):
    playground.js("actions.addPoints({X: [[0, 0]], y: [1], test: [false]})")
    edited = playground.doc["points"]
    playground.control("noise").locator("input[type=range]").evaluate(
        """(slider) => {
             slider.stepDown(5);
             for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
           }"""
    )
    message(playground, "Your work (201 points) is kept under Share")
    button(playground, "Back to my work").click()
    assert playground.doc["points"] == edited


def test_an_import_ends_a_lesson_and_leave_brings_back_the_users_own_model(playground, tmp_path):
    playground.js("actions.setView({live: false})")
    drawn = draw(playground, 4)
    follow(playground, "#lesson=street")
    button(playground, "Leave").click()
    playground.settle()
    assert playground.js("state.run.trained.points") == drawn

    follow(playground, LESSON)
    imported = import_rows(playground, tmp_path)
    assert playground.page.locator("#lesson-panel").is_hidden()
    button(playground, "Undo").click()
    assert playground.doc["points"] == drawn
    assert kept_points(playground) == [imported]
