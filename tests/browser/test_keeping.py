"""Links, reloads and files never lose the user's work."""

import numpy as np

from svm_core.web.schemas.limits import LIMITS
from tests.browser.sharing import (
    button,
    follow,
    message,
    open_file,
    pack,
    reload,
    saved_by,
    unpack,
    version_1,
)

LINK = pack(version_1() | {"view": version_1()["view"] | {"tab": "report"}})
OTHER_LINK = pack(unpack(LINK) | {"settings": version_1()["settings"] | {"C": 3}})


def draw_something(playground):
    playground.load_points([[0, 0], [1, 0.1 + 0.2], [2, 2]], [-1, 1, 1], kernel="linear")
    return playground.doc


def load_too_much_for_a_link(playground):
    X = np.random.default_rng(0).normal(size=(2500, 2))
    playground.load_points(X.tolist(), np.sign(X[:, 0]).tolist(), solver="exact", kernel="linear")
    return playground.doc


def test_the_address_follows_the_work_and_gives_the_same_model_elsewhere(open_playground):
    playground = open_playground(permissions=["clipboard-read", "clipboard-write"])
    playground.set_settings(C=7.5, seed=11)
    playground.click_at(0.123, 0.456)
    playground.until("location.hash !== ''")
    button(playground, "Share").click()
    button(playground, "Copy link").click()
    button(playground, "Copied").wait_for()
    link = playground.js("navigator.clipboard.readText()")
    playground.until("location.href === arg", link)

    elsewhere = open_playground(link)

    doc = playground.doc
    assert elsewhere.doc == doc | {"source": unpack(link)["data"]["source"]}
    assert len(doc["points"]["y"]) == 201
    assert elsewhere.snapshot["machines"] == playground.snapshot["machines"]


def test_nothing_is_written_during_a_drag(playground):
    draw_something(playground)
    playground.until("location.hash !== ''")
    before, page = playground.page.url, playground.page
    page.clock.install()
    page.mouse.move(*playground.pixel(2, 2))
    page.mouse.down()
    page.mouse.move(*playground.pixel(1.5, 1.5))
    playground.until("state.doc.points.X[2][0] < 1.6")
    stored = page.evaluate("JSON.stringify(sessionStorage)")
    page.clock.run_for(2000)
    assert (page.url, page.evaluate("JSON.stringify(sessionStorage)")) == (before, stored)

    page.mouse.up()
    playground.until("location.href !== arg", before)
    assert unpack(page.url)["data"]["inputs"][0]["values"][2] < 1.6


def test_a_reload_straight_after_a_change_keeps_it(playground):
    draw_something(playground)
    playground.until("location.hash !== ''")
    playground.js("(actions.setSettings({C: 42}), setTimeout(() => location.reload()))")
    playground.page.wait_for_event("load")
    playground.settle()
    assert playground.doc["settings"]["C"] == 42
    assert playground.page.locator(".toast").count() == 0


def test_work_too_large_for_a_link_survives_a_reload_and_goes_by_file(open_playground):
    playground = open_playground(f"/{LINK}")
    work = load_too_much_for_a_link(playground)
    playground.js("actions.setView({live: true})")
    work["view"]["live"] = True
    playground.until("location.hash === ''")
    reload(playground)
    assert playground.doc == work

    button(playground, "Share").click()
    assert "too large for a link" in playground.page.get_by_role("dialog").inner_text()
    assert button(playground, "Copy link").count() == 0
    path = saved_by(playground, "Save file")

    elsewhere = open_playground()
    open_file(elsewhere, path)
    elsewhere.until("state.doc.points.y.length === 2500")
    assert elsewhere.doc == work


def test_a_pasted_link_leaves_a_way_back(playground):
    work = draw_something(playground)
    follow(playground, LINK)
    message(playground, "Opened the link")
    assert playground.doc["target"] == "kind"
    button(playground, "Back to my work").click()
    assert playground.doc == work


def test_earlier_work_outlasts_a_link_on_load_more_links_and_a_reload(playground):
    work = draw_something(playground)
    playground.page.goto(f"{playground.url}/?from=mail{LINK}")
    message(playground, "Opened the link")
    playground.page.goto(f"{playground.url}/?from=mail{OTHER_LINK}")
    playground.until("state.doc.settings.C === 3")
    reload(playground)
    assert playground.doc["settings"]["C"] == 3

    button(playground, "Share").click()
    button(playground, "Bring back").wait_for()
    assert playground.accessibility_violations() == []
    button(playground, "Bring back").click()
    assert playground.doc == work


def test_work_from_before_a_lesson_outlasts_a_reload_and_a_link(playground):
    work = draw_something(playground)
    follow(playground, "#lesson=regression/tube")
    playground.until("state.doc.lesson")
    playground.set_settings(epsilon=0.33)
    in_lesson = playground.doc
    reload(playground)
    assert playground.doc == in_lesson
    assert playground.page.url.endswith("#lesson=regression/tube")

    follow(playground, LINK)
    message(playground, "Opened the link")
    button(playground, "Back to my work").click()
    assert playground.doc == work
    button(playground, "Share").click()
    button(playground, "Bring back").click()
    assert playground.doc == in_lesson


def test_damaged_and_newer_documents_say_so_and_change_nothing(playground, tmp_path):
    work = draw_something(playground)
    follow(playground, LINK[:-40])
    message(playground, "Could not open the link. It is cut short")
    assert playground.doc == work

    playground.page.goto(f"{playground.url}/?again{pack(version_1() | {'version': 2})}")
    message(playground, "newer SVM Playground")
    assert playground.doc == work

    path = tmp_path / "notes.json"
    path.write_text('{"format": "svm-playground", "version": 1, "sett')
    open_file(playground, path)
    message(playground, "Could not open “notes.json”. It is cut short")
    path.write_bytes(b" " * (LIMITS.body_bytes + 1))
    open_file(playground, path)
    message(playground, "more than the 16 MB limit")
    assert playground.doc == work


def test_a_damaged_link_in_a_new_tab_opens_the_example(open_playground):
    playground = open_playground(f"/{LINK[:50]}")
    message(playground, "cut short")
    assert playground.snapshot["status"] == "converged"


def test_work_kept_by_a_newer_release_is_offered_as_a_file(playground):
    newer = '{"format": "svm-playground", "version": 2}'
    playground.js("sessionStorage.setItem('svm-playground.work', arg)", newer)
    reload(playground)
    message(playground, "newer SVM Playground")
    assert saved_by(playground, "Save it as a file").read_text() == newer


def test_full_storage_is_reported_and_the_address_still_holds_the_work(playground):
    draw_something(playground)
    playground.until("location.hash !== ''")
    playground.js("""{ run() {
      for (let size = 2 ** 23, key = 0; size >= 1; ) {
        try { sessionStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
      }
    } }.run()""")
    before = playground.page.url
    playground.load_dataset("xor", size=40, noise=0.1, seed=0, test_share=0)
    work = playground.doc
    message(playground, "no room to keep your work")
    playground.until("location.href !== arg", before)

    playground.page.on("dialog", lambda dialog: dialog.accept())
    reload(playground)
    assert playground.doc == work
