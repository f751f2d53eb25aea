import re

import pytest
from playwright.sync_api import expect

from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import read_folder
from svm_core.web.routes.lessons import FOLDER
from tests.browser.lesson_reader import Reader

FILES = read_folder(FOLDER).files
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}

OVERFLOW = """Math.max(
  document.documentElement.scrollWidth - innerWidth,
  ...[...document.querySelectorAll(".lesson-body, .lesson-body .math.block")].map(
    (part) => part.scrollWidth - part.clientWidth))"""


@pytest.fixture
def read(open_playground):
    def open_step(place, **options):
        reader = Reader(open_playground(f"/#lesson={place}", wait=False, **options))
        reader.wait(place)
        return reader

    return open_step


@pytest.mark.parametrize(
    "lesson",
    [pytest.param(name, marks=() if name == "smo" else pytest.mark.slow) for name in FILES],
)
def test_every_check_fails_a_wrong_answer_and_passes_a_right_one(read, lesson):
    file = FILES[lesson]
    steps = file.lesson.steps
    reader = read(f"{lesson}/{steps[0].id}")
    for step in steps:
        place, exercise = f"{lesson}/{step.id}", Exercise(file, step)
        reader.wait(place)
        assert reader.page.url.endswith(f"#lesson={place}")
        assert reader.verdict is None, place
        reader.try_answer(exercise, step.wrong)
        assert reader.verdict == "Not yet.", place
        reader.try_answer(exercise, step.right)
        assert reader.verdict == "Right.", place
        assert reader.playground.js(OVERFLOW) <= 1, place
        assert reader.panel.locator(".temml-error, .math:not(:has(math))").count() == 0, place
        if step is not steps[-1]:
            reader.press("Next")


def test_live_numbers_are_the_plotted_models_and_a_right_prediction_comes_true(read):
    reader = read("dual/sparsity")
    reader.playground.drag((1, 5), (1.5, 4))
    reader.wait()
    cells = reader.panel.locator(".live tbody tr:first-child td").all_text_contents()[1:]
    alpha = reader.playground.snapshot["machines"][0]["alpha"]
    assert alpha != pytest.approx([0.625, 0.5, 0.125], abs=0.01)
    assert list(map(float, cells)) == pytest.approx(alpha, rel=0.006)

    reader.page.evaluate("location.hash = '#lesson=mistakes'")
    reader.wait("mistakes/more-support")
    reader.press("Fall")
    reader.wait()
    assert reader.playground.doc["settings"]["C"] == 100
    support = len(reader.playground.snapshot["machines"][0]["support"])
    assert reader.live.startswith(f"{support} support vectors")


def test_leaving_gives_the_users_work_back_even_after_a_reload(playground):
    playground.click_at(0.2, 0.6)
    playground.set_settings(C=7)
    own = playground.doc
    reader = Reader(playground)
    playground.page.get_by_role("button", name="Lessons").click()
    playground.page.get_by_role("button", name="The dual Derive").click()
    reader.wait("dual/lagrangian")
    reader.press("Next")
    reader.wait("dual/balance")
    playground.drag((3, 1), (4, 2))
    in_lesson = playground.doc
    playground.page.reload()
    reader.wait("dual/balance")
    assert playground.doc == in_lesson

    reader.press("Leave")
    reader.panel.wait_for(state="hidden")
    # Storage writes out the source's default options.
    assert playground.doc | {"source": None} == own | {"source": None}
    assert "#lesson" not in playground.page.url
    assert playground.page.locator("#controls").is_visible()
    assert playground.page.locator(".lesson-figure").count() == 0


def test_the_optimum_is_hidden_until_the_line_is_good_and_the_keys_move_it(read):
    reader = read("street/by-hand")
    assert reader.playground.traces("boundary") == []
    assert "0%" in reader.live
    reader.page.locator(".grip").first.focus()
    for _ in range(3):
        reader.page.keyboard.press("Shift+ArrowUp")
    reader.wait()
    assert 0 < float(re.search(r"([\d.]+)%", reader.live)[1]) < 90
    reader.press("Show me")
    reader.wait()
    reader.playground.settle()
    assert "100%" in reader.live
    assert len(reader.playground.traces("boundary")) == 1


def test_a_step_that_is_knocked_off_course_says_so_and_restarts(read):
    reader = read("dual/weights")
    reader.panel.get_by_label("Your answer").fill("half")
    reader.press("Check")
    assert reader.verdict is None
    reader.press("All controls")
    reader.playground.control("kernel").get_by_role("button", name="RBF").click()
    reader.wait()
    assert "“Kernel”" in reader.verdict
    reader.press("Restart the step")
    reader.playground.until("state.doc.settings.kernel === 'linear'")
    reader.wait()
    assert reader.verdict is None

    reader.playground.expect_error("ERR_FAILED")
    reader.page.route("**/api/lessons/judge", lambda route: route.abort(), times=1)
    reader.panel.get_by_label("Your answer").fill("0,5")
    reader.press("Check")
    reader.wait()
    assert reader.verdict == "The server cannot be reached."
    reader.press("Try again")
    reader.wait()
    assert reader.verdict == "Right."


def test_no_drag_makes_an_answer_right_and_answers_outlast_the_tab(read):
    reader = read("dual/balance")
    page, playground = reader.page, reader.playground
    assert not page.locator("#panel-report .chart").first.is_visible()
    for typed in ("1e7", "0.3"):
        reader.panel.get_by_label("Your answer").fill(typed)
        reader.press("Check")
        reader.wait()
        assert reader.verdict == "Not yet."
    playground.drag((3, 1), (4.5, 1.5), steps=12)
    reader.wait()
    assert "as it opened" in reader.verdict
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    reader.wait("dual/balance")
    assert reader.verdict is None

    page.evaluate("location.hash = '#lesson=slack/slack'")
    reader.wait("slack/slack")
    page.mouse.move(*playground.pixel(0.75, 0.15))
    page.mouse.down()
    for position in ((0.15, 0.15), (-0.85, 0)):
        page.mouse.move(*playground.pixel(*position), steps=2)
        playground.until("state.doc.points.X[0][0] < arg", position[0] + 0.05)
        reader.wait()
    page.mouse.up()
    reader.wait()
    assert reader.panel.locator(".answered").count() == 0

    for place in ("slack/hinge", "slack/box"):
        reader.press("Next")
        reader.wait(place)
    reader.panel.locator(".choices button").nth(2).click()
    reader.wait()
    page.reload()
    reader.wait("slack/box")
    assert reader.verdict == "Right."
    for place in ("slack/hinge", "slack/slack"):
        page.go_back()
        reader.wait(place)

    other = page.context.new_page()
    other.goto(page.url.split("#")[0])
    other.get_by_role("button", name="Lessons").click()
    expect(other.get_by_role("button", name="Slack and C")).to_contain_text("1 of 5")


def test_the_notation_switch_rewrites_the_lesson_and_the_views(read):
    reader = read("slack/box")
    page, report = reader.page, reader.page.locator("#panel-report")
    for symbols, absent in (("tₙyₙ", "α"), ("y·f", "ₙ")):
        page.get_by_role("button", name="Lessons").click()
        page.get_by_role("dialog").get_by_label("Bishop").click()
        page.keyboard.press("Escape")
        for _ in range(2):
            expect(report).to_contain_text(symbols)
            views = page.locator("#lesson-panel, #stage, #side").all_text_contents()
            assert absent not in "".join(views)
            page.reload()
            reader.wait("slack/box")


def test_a_link_to_no_step_leaves_the_page_usable(open_playground):
    playground = open_playground("/#lesson=dual/nowhere")
    assert "no such lesson or step" in playground.page.locator(".toast").text_content()
    assert playground.doc["lesson"] is None
    assert playground.snapshot["status"] == "converged"


@pytest.mark.parametrize("options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_the_panel_is_accessible_and_fits(read, options):
    reader = read("lagrange/kkt", **options)
    reader.press("Show me")
    reader.wait()
    assert reader.playground.accessibility_violations() == []
    reader.page.evaluate("location.hash = '#lesson=slack/trade-off'")
    reader.wait("slack/trade-off")
    reader.press("Check")
    reader.wait()
    assert reader.playground.accessibility_violations() == []
    assert reader.playground.js(OVERFLOW) <= 1
    if "viewport" not in options:
        assert reader.playground.js("document.documentElement.scrollHeight <= innerHeight")
        stage, panel = (
            reader.page.locator(name).bounding_box() for name in ("#stage", "#lesson-panel")
        )
        assert stage["width"] > panel["width"]
    reader.page.get_by_role("button", name="Lessons").click()
    reader.page.wait_for_selector(".lesson-list")
    assert reader.playground.accessibility_violations() == []
