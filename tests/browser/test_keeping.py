"""Links, reloads and files never lose the user's work."""

import json

import numpy as np
import pytest

from svm_core.web.schemas.limits import LIMITS
from tests.browser.sharing import (
    FIXTURES,
    button,
    earlier_work,
    follow,
    go_back,
    kept_points,
    message,
    open_file,
    pack,
    points_of,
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


def as_seen(playground):
    doc = playground.doc
    return doc | {"view": doc["view"] | {"range": playground.js("geometry.visibleRange(state)")}}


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
    assert elsewhere.doc == as_seen(playground) | {"source": unpack(link)["data"]["source"]}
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
    stored = page.evaluate("history.state")
    page.clock.run_for(2000)
    assert (page.url, page.evaluate("history.state")) == (before, stored)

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
    assert elsewhere.doc == as_seen(playground)


def test_a_pasted_link_leaves_a_way_back_even_with_a_bracket_stuck_to_it(playground):
    work = draw_something(playground)
    follow(playground, LINK + ").")
    assert playground.doc["target"] == "kind"
    button(playground, "Back to my work").click()
    assert playground.doc == work


def test_a_link_shows_a_phone_all_that_its_author_had_in_sight(open_playground):
    author = open_playground(viewport={"width": 1920, "height": 950})
    seen = author.js("geometry.visibleRange(state)")
    author.click_at(0.97 * seen["x"][1] + 0.03 * seen["x"][0], 0)
    button(author, "Share").click()
    assert "opens only on this computer" in author.page.get_by_role("dialog").inner_text()
    link = author.page.get_by_label("Link", exact=True).input_value()

    reader = open_playground(link, viewport={"width": 390, "height": 844})

    for axis, (low, high) in reader.js("geometry.visibleRange(state)").items():
        assert low <= seen[axis][0] + 1e-9
        assert high >= seen[axis][1] - 1e-9


def test_sharing_and_the_figure_need_no_server(playground):
    work = draw_something(playground)
    playground.expect_error("ERR_INTERNET_DISCONNECTED")
    playground.page.context.set_offline(True)

    button(playground, "Export").click()
    assert b"<svg" in saved_by(playground, "SVG").read_bytes()
    playground.page.keyboard.press("Escape")
    playground.page.locator("#import-slot button").click()
    playground.page.get_by_role("dialog").press("Escape")
    button(playground, "Share").click()
    link = playground.page.get_by_label("Link", exact=True).input_value()
    assert points_of(unpack(link)) == work["points"]
    assert json.loads(saved_by(playground, "Save file").read_text("utf-8")) == unpack(link)


def test_a_notebook_opens_pythons_document_and_sends_changes_back(playground):
    page = playground.page
    page.route("**/document", lambda route: route.fulfill(json=unpack(LINK)))
    follow(playground, "?notebook")
    assert playground.doc["points"] == points_of(unpack(LINK))

    with page.expect_request(lambda request: request.method == "PUT") as sent:
        playground.js("actions.removePoints([0])")
    assert points_of(sent.value.post_data_json) == playground.doc["points"]
    follow(playground, "")
    assert kept_points(playground) == []


def test_back_walks_through_a_lessons_steps_and_undo_stays_in_one(playground):
    work = draw_something(playground)
    follow(playground, "#lesson=street")
    steps = []
    for _ in range(2):
        steps.append(playground.doc["lesson"])
        playground.page.click(f'[data-step="street/{steps[-1]["step"]}"] .onward')
        playground.until("state.doc.lesson.step !== arg", steps[-1]["step"])
    playground.page.keyboard.press("Control+z")
    assert playground.doc["lesson"] not in steps

    for step in reversed(steps):
        go_back(playground)
        assert playground.doc["lesson"] == step
        assert playground.page.url.endswith(f"#lesson=street/{step['step']}")
    go_back(playground)
    assert playground.doc == work


def test_earlier_work_outlasts_a_link_on_load_more_links_and_a_reload(playground):
    work = draw_something(playground)
    playground.page.goto(f"{playground.url}/?from=mail{LINK}")
    message(playground, "kept under Share")
    playground.page.goto(f"{playground.url}/?from=mail{OTHER_LINK}")
    playground.until("state.doc.settings.C === 3")
    reload(playground)
    assert playground.doc["settings"]["C"] == 3

    [row] = earlier_work(playground).all()
    assert "Drawing" in row.inner_text()
    assert row.locator("circle").count() == 3
    assert playground.accessibility_violations() == []
    button(playground, "Discard").click()
    row.get_by_role("button", name="Undo").click()
    button(playground, "Bring back").click()
    playground.settle()
    assert playground.doc == work

    playground.load_dataset("xor")
    earlier_work(playground)
    button(playground, "Discard").click()
    playground.page.get_by_text("Discarded").wait_for()
    reload(playground)
    assert kept_points(playground) == []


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
    button(playground, "Back to my work").click()
    assert playground.doc == work
    go_back(playground)
    assert playground.doc == in_lesson


def test_damaged_and_newer_documents_say_so_and_change_nothing(playground, tmp_path):
    work = draw_something(playground)
    follow(playground, LINK[:-40])
    message(playground, "Could not open the link. It is cut short")
    assert playground.doc == work

    playground.page.goto(f"{playground.url}/?again{pack(version_1() | {'version': 3})}")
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


@pytest.mark.edition("server")
def test_what_the_first_release_left_in_storage_is_brought_over(playground):
    def document(target):
        stored = unpack(LINK)
        stored["data"]["target"]["name"] = target
        stored["data"]["source"] = None
        return json.dumps(stored)

    def entry(slot, text):
        return json.dumps({"slot": slot, "time": 1.7e12, "summary": "12 points", "text": text})

    newer = '{"format": "svm-playground", "version": 99}'
    lesson = json.dumps(unpack((FIXTURES / "version-1-lesson.link").read_text().strip()))
    texts = {"earlier.1-1": document("closed"), "earlier.2-2": document("open")}
    local = {slot: entry(slot, text) for slot, text in (texts | {"earlier.3-3": newer}).items()}
    session = {"work": lesson, "before-lesson": document("open"), "slot": "earlier.2-2"}
    page = playground.page
    playground.expect_error("favicon")
    page.goto(f"{playground.url}/static/icon.svg")
    page.evaluate(
        """(areas) => Object.entries(areas).forEach(([name, slots]) => {
             window[name].clear();
             for (const slot in slots) window[name].setItem(`svm-playground.${slot}`, slots[slot]);
           })""",
        {"localStorage": local, "sessionStorage": session},
    )

    follow(playground, "#lesson=regression/tube")
    assert playground.doc["points"]["y"] == [0.25, -1.5, 1e-9]
    button(playground, "Leave").click()
    assert playground.doc["target"] == "open"
    playground.until("!Object.keys(localStorage).some((key) => key.includes('earlier'))")
    reload(playground)

    rows = earlier_work(playground)
    names = sorted(name.split()[0] for name in rows.locator("strong").all_text_contents())
    assert names == ["Unreadable", "closed", "regression"]
    with page.expect_download() as download:
        rows.filter(has_text="Unreadable").get_by_role("button", name="Save").click()
    assert download.value.path().read_text() == newer
