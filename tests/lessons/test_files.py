"""A teacher's own lesson: the one in the docs, and what each slip in it is told."""

import re
from pathlib import Path

import pytest

from svm_core.lessons import text
from svm_core.lessons.library import read_folder
from svm_core.lessons.proofread import faults_of_file, main
from svm_core.web.routes import lessons as routes

DOCS = Path(__file__).parents[2] / "docs" / "lessons.md"
SAMPLE = re.search(r"```toml\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1]


def write(folder, source=SAMPLE, name="09-pair.toml"):
    (folder / name).write_text(source, "utf-8")
    return folder / name


def test_the_documented_lesson_is_sound(tmp_path):
    assert faults_of_file(write(tmp_path)) == []


def test_a_new_or_edited_file_is_served_without_a_restart(tmp_path, client, monkeypatch):
    monkeypatch.setattr(routes, "FOLDER", tmp_path)
    assert client.post("/api/lessons", json={}).json["lessons"] == []
    for title in ("Two points", "Ein Paar"):
        write(tmp_path, SAMPLE.replace("Two points", title))
        (listed,) = client.post("/api/lessons", json={}).json["lessons"]
        assert (listed["id"], listed["title"]) == ("pair", title)


@pytest.mark.parametrize(
    ("sound", "slip", "message"),
    [
        ('title = "Two points"', "title = Two points", "line 1"),
        ("hint =", "hnit =", "steps 1 hint: Field required; steps 1 hnit: Extra inputs"),
        ('kernel = "linear"', 'kernel = "lineer"', "examples pair settings kernel: Input should"),
        ("[1, 1, -1]", "[1, 1]", "write each point as [x1, x2, y]"),
        ('"P", "Q"', '"C", "Q"', "C already means something"),
        ('"P", "Q"', '"P", "Q", "R"', "more names than points"),
        ('example = "pair"', 'example = "pear"', "step closer: there is no example called pear"),
        ('check = "width < 1"', "", "give either choices or a check"),
        ('"width < 1"', '"widht < 1"', "step closer: widht is not a known name"),
        ('"width < 1"', '"width < < 1"', "width < < 1"),
        ('"width < 1"', '"start.widht < 1"', "has no attribute 'widht'"),
        ("{ Q = [1.5, 1.5] }", "{ Z = [1.5, 1.5] }", "no point called Z"),
        (r"\frac", r"\farc", r'Unknown command "\farc"'),
        ('"width < 1"', '"width < 100"', "the wrong answer passes"),
        ('"width < 1"', '"width < 0"', "the right answer fails"),
        ("support == 2", "support == 1", "the solver denies that both points are support vectors"),
        ("support == 2", "test_accuracy == 1", "needs some test points"),
        ("support == 2", "x.tolist()", "unsafe"),
        ("The closer the", r"$\\farc$", r'Unknown command "\farc"'),
        ("hint =", "vary = { Q = [1, 2] }\nhint =", "Q cannot vary between 1 and 2"),
        ("hint =", "vary = { Q = [[1, 1.1], [1.2, 1.2]] }\nhint =", "the opening state passes"),
    ],
)
def test_a_slip_is_named_with_its_file(tmp_path, sound, slip, message):
    assert sound in SAMPLE
    faults = faults_of_file(write(tmp_path, SAMPLE.replace(sound, slip)))
    assert all(fault.startswith("09-pair.toml: ") for fault in faults)
    assert message in "\n".join(faults)


def test_a_broken_file_leaves_the_others_usable(tmp_path):
    write(tmp_path, "title =", "01-broken.toml")
    write(tmp_path, name="02-pair.toml")
    write(tmp_path, name="03-pair.toml")
    write(tmp_path, name="My Lesson.toml")
    library = read_folder(tmp_path)
    assert [file.name for file in library.files.values()] == ["02-pair.toml"]
    blamed = [fault.split(":")[0] for fault in library.faults]
    assert blamed == ["01-broken.toml", "03-pair.toml", "My Lesson.toml"]


@pytest.mark.parametrize(("claim", "status"), [("support == 2", 0), ("support == 1", 1)])
def test_the_command_fails_on_a_false_claim(tmp_path, monkeypatch, claim, status):
    path = write(tmp_path, SAMPLE.replace("support == 2", claim))
    monkeypatch.setattr("sys.argv", ["proofread", str(path)])
    assert main() == status


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.62501, "0.625"),
        (-2.5, "−2.5"),
        (81.25, "81.3"),
        (-1e-16, "0"),
        (12345.6, "12346"),
        (0.000012345, "0.0000123"),
        (float("inf"), "∞"),
    ],
)
def test_numbers_are_shown_to_three_digits(value, shown):
    assert text.number(value) == shown


def test_text_has_live_latex_and_no_raw_html():
    html = text.render(r"<b>x</b> $\frac{<< w[0] >>}{2}$ at << w >>", {"w": [0.25, -1]}.get)
    assert text.formulas_in(html) == [r"\frac{0.25}{2}"]
    assert "&lt;b&gt;x&lt;/b&gt;" in html
    assert "at (0.25, −1)" in html
