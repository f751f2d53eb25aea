"""The page at a phone's, a tablet's, a laptop's and a projector's size."""

import pytest
from playwright.sync_api import expect

from tests.browser.sharing import button, reload

SIZES = {390: 844, 820: 1180, 960: 720, 1280: 720, 1920: 1080}
OVERFLOW = """[document.documentElement.scrollWidth - innerWidth,
  document.documentElement.scrollHeight - innerHeight]"""
CONTROLS = ":is(button, input, select, summary, a[href], #surface):not(#legend *):visible"
# Whether the element is wholly in the window, and nothing lies over its corners or its middle.
IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const middle = [(left + right) / 2, (top + bottom) / 2];
  const spots = [[left + 4, top + 4], [right - 4, bottom - 4], middle];
  return spots.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def open_at(open_playground, width, **options):
    viewport = {"width": width, "height": SIZES[width]}
    return open_playground(viewport=viewport, has_touch=width < 1000, folded=True, **options)


def in_sight(playground, selector):
    return playground.page.locator(selector).first.evaluate(IN_SIGHT)


def open_every_fold(page):
    closed = page.locator("details:not([open]) > summary:visible")
    while closed.count():
        closed.first.click()


def box_of(playground, selector):
    return playground.page.locator(selector).bounding_box()


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] - 1 and b[start] < a[start] + a[size] - 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("width", [1280, slow(1920)])
def test_the_first_screen_is_small_and_holds_what_matters(open_playground, width):
    playground = open_at(open_playground, width)
    page = playground.page
    assert playground.js(OVERFLOW) == [0, 0]
    assert page.locator(CONTROLS).count() <= 45
    for name in ("kernel", "C", "gamma", "learning_rate", "train", "scores", "kkt"):
        assert in_sight(playground, f'[data-control="{name}"]'), name
    assert 85 < playground.figure("train") < 100
    expect(button(playground, "Moons")).to_have_text("Moons")

    boxes = {name: box_of(playground, f"#{name}") for name in ("controls", "plane", "side")}
    assert max(boxes, key=lambda name: boxes[name]["width"] * boxes[name]["height"]) == "plane"
    (left, bottom), (right, top) = playground.pixel(0, 0), playground.pixel(0.5, 0.5)
    assert right - left == pytest.approx(bottom - top)
    assert_points_are_drawn_where_they_are_pressed(playground)

    playground.control("learning_rate").get_by_role("slider").focus()
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(button(playground, "Train SVM")).to_be_focused()

    button(playground, "Start the first lesson").click()
    expect(page.locator("#lesson-panel [aria-current]")).to_have_text("1")


def assert_points_are_drawn_where_they_are_pressed(playground):
    """Presses are mapped without Plotly's help, so the two must agree."""
    trace = playground.traces("test")[0]
    box = playground.page.locator("#points-layer .point").first.bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert centre == pytest.approx(playground.pixel(trace["x"][0], trace["y"][0]), abs=1.5)


def test_a_fold_remembers_and_names_what_it_hides(open_playground):
    playground = open_at(open_playground, 1280)
    page = playground.page
    page.get_by_text("Full report").click()
    page.get_by_text("More settings").click()
    page.get_by_label("Standardise").check()
    page.get_by_text("More settings").click()
    expect(page.locator("#more-settings > summary")).to_contain_text("standardised")
    reload(playground)
    assert playground.js("[...document.querySelectorAll('.fold[open]')].map(({id}) => id)") == [
        "full-report"
    ]


@pytest.mark.parametrize("width", [390, slow(820), slow(960)])
def test_on_a_narrow_screen_the_plot_and_verdict_stay_with_every_setting(open_playground, width):
    playground = open_at(open_playground, width)
    page = playground.page
    assert in_sight(playground, "#timeline .primary")
    page.touchscreen.tap(*playground.pixel(-1, -0.8))
    playground.settle()
    assert "All 161 points meet KKT." in playground.verdict
    open_every_fold(page)

    for slider in page.locator("#controls [type=range]:visible").all():
        slider.evaluate("(slider) => slider.scrollIntoView({ block: 'nearest' })")
        assert slider.evaluate(IN_SIGHT)
        assert in_sight(playground, "#surface")
        assert in_sight(playground, "#verdict-line")
    expect(page.locator("#verdict-line")).to_contain_text("Converged")

    small = page.locator(f"{CONTROLS}, #legend button").evaluate_all(
        """(all) => all.filter((one) => {
             const { width, height } = (one.closest(".check") ?? one).getBoundingClientRect();
             const typed = one.matches("[type=text], select");
             const zooms = typed && parseFloat(getComputedStyle(one).fontSize) < 16;
             return Math.min(width, height) < 43.9 || zooms;
           }).map((one) => one.outerHTML)"""
    )
    assert small == []
    assert all(page.locator("#toolbar button:visible").all_inner_texts())
    playground.load_dataset("blobs")
    assert playground.js(OVERFLOW)[0] == 0
    page.set_viewport_size({"width": 320, "height": 640})
    playground.settle()
    assert playground.js(OVERFLOW)[0] == 0


@pytest.mark.parametrize("width", [slow(390), slow(820), 1280, slow(1920)])
def test_nothing_covers_or_moves_the_plot(open_playground, width):
    playground = open_at(open_playground, width)
    plane = box_of(playground, "#plane")
    for _ in range(5):
        playground.choose_in_menu("Add a class")
        assert box_of(playground, "#plane") == plane
        assert in_sight(playground, "#toolbar .more")

    playground.load_dataset("overlapping", {"kernel": "linear", "hard_margin": True})
    playground.js("load('ui/toast.js').then(({ toastError }) => void toastError('Bad file.'))")
    assert box_of(playground, "#plane") == plane
    for words in ("#banner", ".toast"):
        for part in ("#plane", "#toolbar", "#timeline"):
            assert not overlap(box_of(playground, words), box_of(playground, part)), (words, part)


@pytest.mark.parametrize("width", [slow(390), 1280])
def test_a_term_explains_itself_and_lights_up_what_it_names(open_playground, width):
    playground = open_at(open_playground, width)
    page = playground.page
    note = page.get_by_role("tooltip")

    def lit():
        playground.settle()
        return {trace["meta"] for trace in playground.traces() if trace.get("opacity", 1) == 1}

    support = page.locator(".scores [data-term=support]")
    support.tap() if width < 1000 else support.hover()
    expect(note).to_contain_text("Support vectors alone decide the boundary")
    assert {"free", "at-bound"} <= lit() <= {"free", "at-bound", "support"}
    assert not overlap(note.bounding_box(), box_of(playground, "#plane"))
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()
    assert "train" in lit()

    page.get_by_text("Full report").press("Enter")
    page.mouse.move(0, 0)
    for name in ("margin", "slack", "kkt", "epoch", "gap"):
        page.locator(f"[data-term={name}]:visible").last.focus()
        expect(note).to_contain_text("Karush" if name == "kkt" else name, ignore_case=True)


def test_the_projector_reveals_layers_in_turn_and_a_link_keeps_it(open_playground):
    playground = open_at(open_playground, 1920)
    page = playground.page
    page.keyboard.press("b")
    button(playground, "Choose controls").click()
    page.get_by_role("dialog").get_by_label("Kernel", exact=True).uncheck()
    page.get_by_role("dialog").get_by_label("Tolerance").check()
    button(playground, "Done").click()
    for _ in range(page.locator("#legend button").count()):
        page.keyboard.press("PageUp")
    playground.settle()
    assert playground.traces() == []
    page.keyboard.press("PageDown")
    page.locator("#legend").get_by_role("button", name="Boundary").click()
    link = playground.js("load('share/link.js').then(({ toFragment }) => toFragment(state.doc))")

    hall = open_at(open_playground, 1920, path=f"/{link}")
    assert {trace["meta"] for trace in hall.traces()} == {"train", "boundary", "shading"}
    shown = hall.page.locator("[data-control]:visible").evaluate_all(
        "(all) => all.map(({ dataset }) => dataset.control).sort()"
    )
    assert shown == ["C", "gamma", "legend", "timeline", "tolerance", "train"]
    assert hall.js(OVERFLOW) == [0, 0]
    sizes = hall.page.locator("#verdict-line, #legend button, .slider label:visible").evaluate_all(
        "(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize) * one.currentCSSZoom)"
    )
    assert min(sizes) >= 32
    assert hall.accessibility_violations() == []

    hall.page.locator("#legend").get_by_role("button", name="Test point").click()
    hall.settle()
    assert_points_are_drawn_where_they_are_pressed(hall)
    hall.click_at(-1, -0.6)
    assert hall.doc["points"]["X"][-1] == pytest.approx([-1, -0.6], abs=0.01)
    hall.page.keyboard.press("Escape")
    expect(button(hall, "Share")).to_be_visible()
    assert hall.page.locator(".fold[open]").count() == 0


@pytest.mark.parametrize(
    ("width", "scheme"),
    [
        (1280, "light"),
        slow(1280, "dark"),
        slow(390, "light"),
        slow(390, "dark"),
        slow(820, "light"),
        slow(1920, "dark"),
    ],
)
def test_axe_finds_nothing_serious(open_playground, width, scheme):
    playground = open_at(open_playground, width, color_scheme=scheme)
    open_every_fold(playground.page)
    playground.page.evaluate("scrollTo(0, 0)")
    assert playground.accessibility_violations() == []
    playground.load_dataset("blobs", {"epochs": 1})
    button(playground, "More").click()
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
