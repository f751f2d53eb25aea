import re

import pytest

from svm_core.lessons.exercise import Exercise
from svm_core.lessons.library import read_folder
from svm_core.web.routes.lessons import FOLDER
from tests.browser.lesson_reader import Reader

FILES = read_folder(FOLDER).files
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}

OVERFLOW = """Math.max(
  document.documentElement.scrollWidth - innerWidth,
  ...[...document.querySelectorAll(".lesson-body, .lesson-body math[display=block]")].map(
    (part) => part.scrollWidth - part.clientWidth))"""


@pytest.fixture
def read(open_playground):
    def open_step(place, **options):
        reader = Reader(open_playground(f"/#lesson={place}", wait=False, **options))
        reader.wait(place)
        return reader

    return open_step


@pytest.mark.parametrize("lesson", FILES)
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
    playground.page.get_by_role("button", name="The dual").click()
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
