"""One screen on a laptop, a column on a phone, and no serious barrier in either scheme."""

import pytest

OVERFLOW = """[document.documentElement.scrollWidth - innerWidth,
  document.documentElement.scrollHeight - innerHeight]"""


def test_one_screen_with_the_plane_largest_and_its_scales_equal(playground):
    assert playground.js(OVERFLOW) == [0, 0]
    boxes = {
        name: playground.page.locator(f"#{name}").bounding_box()
        for name in ("controls", "plane", "side")
    }
    assert max(boxes, key=lambda name: boxes[name]["width"] * boxes[name]["height"]) == "plane"
    (left, bottom), (right, top) = playground.pixel(0, 0), playground.pixel(0.5, 0.5)
    assert right - left == pytest.approx(bottom - top)

    # Presses are mapped without Plotly's help, so the two must agree on where a point is.
    trace = playground.traces("test")[0]
    box = playground.page.locator("#points-layer .point").first.bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert centre == pytest.approx(playground.pixel(trace["x"][0], trace["y"][0]), abs=1)


def test_a_phone_stacks_the_plane_first_and_can_train(open_playground):
    playground = open_playground(viewport={"width": 390, "height": 844}, has_touch=True)
    page = playground.page
    assert playground.js(OVERFLOW)[0] == 0
    plane, side, controls = (
        page.locator(f"#{name}").bounding_box() for name in ("plane", "side", "controls")
    )
    assert plane["y"] < side["y"] < controls["y"]
    assert plane["width"] > 360
    page.touchscreen.tap(*playground.pixel(0, -1))
    page.get_by_role("button", name="Train SVM").tap()
    playground.settle()
    assert "All 161 points meet KKT." in playground.verdict
    playground.load_dataset("blobs")
    assert playground.js(OVERFLOW)[0] == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(open_playground, scheme):
    playground = open_playground(color_scheme=scheme)
    for summary in playground.page.locator("#controls summary").all():
        summary.click()
    assert playground.accessibility_violations() == []
    playground.load_dataset("blobs", {"epochs": 1})
    playground.page.get_by_label("More").click()
    assert playground.accessibility_violations() == []
    playground.load_dataset("overlapping", {"kernel": "linear", "hard_margin": True})
    assert playground.accessibility_violations() == []


def test_the_plot_follows_the_systems_scheme(playground):
    light = playground.traces("boundary")[0]["line"]["color"]
    playground.page.emulate_media(color_scheme="dark")
    playground.until("state.ui.dark")
    playground.settle()
    dark = playground.traces("boundary")[0]["line"]["color"]
    assert int(light[1:3], 16) < 64 < 192 < int(dark[1:3], 16)
