"""From the lecturer's link, through a student's answers, to the table of marks."""

from playwright.sync_api import expect

from svm_core.lessons.exercise import Exercise
from svm_core.lessons.homework import variant_for
from svm_core.lessons.library import read_folder
from svm_core.web.routes.lessons import FOLDER
from tests.browser.lesson_reader import Reader

LIBRARY = read_folder(FOLDER)
TITLE, STUDENT = "Week 2 (α & C)", "Zoë </script> B"
ATTEMPTS = {
    "dual/weights": "right",
    "slack/box": "right",
    "smo/two-at-a-time": "right",
    "smo/clip": "wrong",
}

DROP = """(texts) => {
  const dataTransfer = new DataTransfer();
  texts.forEach((text, index) => dataTransfer.items.add(new File([text], `hand-in-${index}.html`)));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_homework_is_set_done_handed_in_and_marked(playground, open_playground, tmp_path):
    lecturer = playground.page
    lecturer.get_by_role("button", name="Lessons").click()
    lecturer.get_by_role("button", name="Set homework").click()
    lecturer.get_by_label("Title").fill(TITLE)
    for place in ATTEMPTS:
        lecturer.locator(f'[value="{place}"]').check()
    link = lecturer.get_by_label("Assignment link").input_value()
    assert playground.accessibility_violations() == []
    lecturer.keyboard.press("Escape")

    reader = Reader(open_playground(link))
    page = reader.page
    page.get_by_label("Your name").fill(STUDENT)
    page.keyboard.press("Enter")
    for place, attempt in ATTEMPTS.items():
        reader.wait(place)
        assert reader.panel.get_by_role("button", name="Show me").count() == 0
        file, step = LIBRARY.find(*place.split("/"))
        exercise = Exercise(file, step, variant=variant_for(TITLE, STUDENT))
        reader.try_answer(exercise, getattr(step, attempt))
        if attempt == "right":
            reader.press("Next")
    page.reload()
    reader.wait("smo/clip")
    assert (reader.verdict, reader.panel.locator(".answered").count()) == ("Not yet.", 3)
    reader.press("Hand in")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the file").click()
    saving.value.save_as(tmp_path / "hand-in.html")
    text = (tmp_path / "hand-in.html").read_text("utf-8")
    assert (text.count("<img"), text.count("(right)"), text.count("</script>")) == (4, 3, 1)

    boasting = text.replace("(not right yet)", "(right)").replace(
        '"answer":', '"passed":true,"answer":'
    )
    lecturer.evaluate(DROP, [text, boasting, "<p>Sorry</p>"])
    expect(lecturer.get_by_text("Marked 3 of 3.")).to_be_visible()
    rows = [
        row.locator("td").all_text_contents()[1:]
        for row in lecturer.locator(".homework-marks tbody tr").all()
    ]
    assert rows[0] == rows[1] == [STUDENT, "3", "4", "1", "1", "1", "0", ""]
    assert "not a hand-in" in rows[2][-1]
    assert playground.accessibility_violations() == []
