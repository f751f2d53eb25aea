"""Editing the plane by mouse, by touch and by keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

X = [[-1, -1], [-1, 1], [-0.5, 0], [1, -1], [1, 1], [0.5, 0]]
Y = [-1, -1, -1, 1, 1, 1]


class Mouse:
    def __init__(self, playground):
        self.playground = playground
        self.page = playground.page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tap(self, x, y):
        self.playground.click_at(x, y)

    def drag(self, start, end):
        self.playground.drag(start, end)

    pan = drag

    def zoom_in(self):
        self.page.mouse.move(*self.playground.pixel(0, 0.5))
        self.page.mouse.wheel(0, -200)


class Finger(Mouse):
    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.playground.pixel(x, y))

    def drag(self, start, end):
        self._swipe((start, end))

    pan = drag

    def zoom_in(self):
        self._swipe(((0, 0.2), (0, 0.6)), ((0, -0.2), (0, -0.6)))

    def _swipe(self, *fingers):
        pixel = self.playground.pixel
        paths = [np.linspace(pixel(*start), pixel(*end), 5) for start, end in fingers]
        session = self.page.context.new_cdp_session(self.page)
        for step, touches in enumerate(zip(*paths, strict=True)):
            points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(touches)]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class Keyboard(Mouse):
    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).press("Enter")

    def tap(self, x, y):
        self._go_to(x, y)
        self.page.keyboard.press("Enter")

    def drag(self, start, end):
        self.tap(*start)
        self._arrows(np.subtract(self.playground.pixel(*end), self.playground.pixel(*start)))

    def pan(self, start, end):
        self.page.focus("#surface")
        self.page.keyboard.press("ArrowLeft" if end[0] > start[0] else "ArrowRight")

    def zoom_in(self):
        self.page.press("#surface", "+")

    def _go_to(self, x, y):
        self.page.press("#surface", "Escape")
        box = self.page.locator(".crosshair").bounding_box()
        cursor = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self._arrows(np.subtract(self.playground.pixel(x, y), cursor))

    def _arrows(self, pixels):
        for steps, keys in zip(
            np.round(pixels / 10), (("Left", "Right"), ("Up", "Down")), strict=True
        ):
            key = f"Arrow{keys[int(steps > 0)]}"
            for _ in range(int(abs(steps))):
                self.page.keyboard.down(key)
            self.page.keyboard.up(key)


@pytest.mark.parametrize("device", [Mouse, Finger, Keyboard])
def test_each_device_can_do_everything(open_playground, device):
    playground = open_playground(has_touch=device is Finger)
    playground.load_points(X, Y, kernel="linear", solver="exact", C=100)
    hand = device(playground)

    def points():
        playground.settle()
        return playground.doc["points"]

    hand.drag((0.5, 0), (0.1, 0))
    moved = points()["X"][5]
    assert moved == pytest.approx([0.1, 0], abs=0.04)
    assert playground.figure("margin") == pytest.approx(moved[0] + 0.5, abs=0.01)
    hand.press("Undo")
    assert points()["X"] == X
    hand.press("Redo")
    assert points()["X"][5] == moved

    hand.tap(0.5, 0.4)
    assert points()["X"][6] == pytest.approx([0.5, 0.4], abs=0.04)
    hand.press("Flip")
    hand.tap(0.5, 0.4)
    assert points()["y"] == [*Y, -1]
    hand.press("Erase")
    hand.tap(0.5, 0.4)
    assert points()["y"] == Y
    hand.press("Spray")
    hand.tap(0.5, 0.4)
    sprayed = np.array(points()["X"][6:])
    assert len(sprayed) > 1
    assert np.abs(sprayed - [0.5, 0.4]).max() < 0.2

    edited = points()
    low, high = playground.js("geometry.visibleRange(state).x")
    hand.press("More")
    hand.press("Pan")
    hand.pan((0, -0.5), (0.4, -0.5))
    playground.until("geometry.visibleRange(state).x[1] < arg - 0.05", high)
    hand.zoom_in()
    playground.until("(({x}) => x[1] - x[0] < 0.8 * arg)(geometry.visibleRange(state))", high - low)
    playground.until("!state.ui.gesturing")
    assert points() == edited
    low, high = playground.js("geometry.visibleRange(state).x")
    drawn = playground.traces("boundary")[0]["x"]
    assert drawn[0] < low + 0.01
    assert drawn[-1] > high - 0.01

    hand.press("More")
    hand.press("Clear")
    assert points()["X"] == []


def test_strokes_spray_flip_and_erase_along_their_path(playground):
    playground.load_points(X, Y, kernel="linear", solver="exact")
    hand = Mouse(playground)
    hand.press("Flip")
    hand.drag((-0.8, 0), (0.8, 0))
    assert playground.doc["points"]["y"] == [-1, -1, 1, 1, 1, -1]
    hand.press("Spray")
    hand.drag((-0.8, 0.5), (0.8, 0.5))
    assert len(playground.doc["points"]["y"]) == 6 + 5
    hand.press("Erase")
    playground.drag((-0.8, 0), (0.8, 0), steps=1)
    assert len(playground.doc["points"]["y"]) == 4 + 5
    for _ in range(3):
        playground.page.keyboard.press("Control+z")
    assert playground.doc["points"]["y"] == Y


def test_a_click_may_slip_and_a_points_card_closes_without_adding_one(open_playground):
    playground = open_playground(has_touch=True)
    playground.load_points(X, Y, kernel="linear", solver="exact")
    page, view = playground.page, playground.doc["view"]

    def hovered():
        playground.settle()
        return playground.js("state.ui.hovered")

    page.touchscreen.tap(*playground.pixel(0.5, 0))
    assert hovered() == 5
    page.touchscreen.tap(*playground.pixel(0, 0.5))
    assert hovered() is None
    assert playground.doc["points"]["y"] == Y

    for leave in ("Escape", "Tab"):
        page.press("#surface", "n")
        assert hovered() is not None
        expect(page.locator("#plane-keys")).to_be_visible()
        page.keyboard.press(leave)
        assert hovered() is None

    left, top = playground.pixel(0, 0.5)
    page.mouse.move(left, top)
    page.mouse.down()
    page.mouse.move(left + 4, top + 3)
    page.mouse.up()
    assert playground.doc["points"]["y"] == [*Y, 1]
    assert playground.doc["view"]["range"] == view["range"]


def test_the_boundary_follows_a_drag_that_never_rests(playground):
    playground.load_points(X, Y, kernel="linear", solver="exact", C=100)
    page = playground.page
    playground.until("state.run.frames.length > 0")
    left, top = playground.pixel(0.5, 0)
    waiting = []
    page.route("**/api/train", lambda route: waiting.append(route))
    # With the clock held, no request is given up on for being slow.
    page.evaluate("window.setTimeout = () => 0")
    page.mouse.move(left, top)
    page.mouse.down()
    with page.expect_request("**/api/train"):
        page.mouse.move(left - 20, top)
    page.mouse.move(left - 60, top, steps=4)
    assert len(waiting) == 1

    with page.expect_request("**/api/train") as following:
        waiting[0].continue_()
    first = waiting[0].request.post_data_json["X"][5]
    playground.until(
        "document.getElementById('model-layer').data"
        ".some(({meta, x}) => meta === 'free' && x.includes(arg))",
        first[0],
    )
    assert following.value.post_data_json["X"] == playground.doc["points"]["X"]
    waiting[1].continue_()
    playground.settle()
    assert playground.js("state.run.trained.points === state.doc.points && state.ui.gesturing")


def test_an_older_answer_never_replaces_a_newer_one(playground):
    page = playground.page
    playground.until("state.run.frames.length > 0")
    waiting = []
    page.route("**/api/train", lambda route: waiting.append(route), times=1)
    with page.expect_request("**/api/train") as older:
        playground.js("actions.setSettings({C: 0.01})")
    with page.expect_event("requestfailed") as dropped:
        playground.set_settings(C=50)
    assert dropped.value == older.value
    assert set(playground.snapshot["machines"][0]["bound"]) == {50}


def test_with_live_off_a_change_waits_for_train(playground):
    page = playground.page
    page.get_by_label("Live").uncheck()
    playground.type_setting("C", "50")
    assert set(playground.snapshot["machines"][0]["bound"]) == {1}
    assert "Not trained on this yet" in page.inner_text("#banner")
    page.get_by_role("button", name="Train now").click()
    playground.settle()
    assert set(playground.snapshot["machines"][0]["bound"]) == {50}


@pytest.mark.parametrize("solver", ["exact", "sgd"])
def test_removing_all_but_the_support_vectors_moves_nothing(playground, solver):
    # Not the opening example itself, which the static edition draws on a grid of its own.
    playground.set_settings(solver=solver, seed=1)
    support = playground.figure("support")
    before = np.array(playground.traces("boundary")[0]["z"])
    playground.choose_in_menu("Remove all but the support vectors")
    assert len(playground.doc["points"]["y"]) == support
    assert np.array(playground.traces("boundary")[0]["z"]) == pytest.approx(before, abs=0.02)
    assert playground.traces("overlay")[0]["z"] == before.tolist()

    playground.page.keyboard.press("Control+z")
    playground.settle()
    assert len(playground.doc["points"]["y"]) == 200
    assert playground.doc["settings"]["gamma"] == "scale"
    assert playground.traces("overlay") == []


def test_past_five_thousand_points_a_stated_sample_is_drawn(playground):
    playground.load_dataset(
        "separable", {"kernel": "linear", "solver": "exact"}, size=6000, test_share=0
    )
    drawn = sum(len(trace["x"]) for trace in playground.traces("train"))
    assert drawn == pytest.approx(5000, abs=5)
    assert f"Showing {drawn:,} of 6,000 points" in playground.page.inner_text("#legend")
    assert "All 6,000 points meet KKT" in playground.verdict
