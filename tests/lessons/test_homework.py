"""Hand-ins are marked on their answers alone."""

import csv
import json

import pytest

from svm_core import mark
from svm_core.lessons.exercise import Exercise
from svm_core.lessons.homework import variant_for
from svm_core.lessons.library import read_folder
from svm_core.web.routes.lessons import FOLDER

LIBRARY = read_folder(FOLDER)
PLACES = ["dual/balance", "slack/box", "slack/trade-off"]
LINK = f"http://example.org/#homework=Week%202&steps={','.join(PLACES)}."


def work_of(place, student, attempt="right"):
    file, step = LIBRARY.find(*place.split("/"))
    exercise = Exercise(file, step, variant=variant_for("Week 2", student))
    scene = exercise.start if step.is_about_its_start else getattr(exercise, attempt)
    points = scene.points
    return {
        "X": [*points.X.tolist(), *points.X_test.tolist()],
        "y": [*points.y.tolist(), *points.y_test.tolist()],
        "test": [False] * len(points.y) + [True] * len(points.y_test),
        "settings": scene.settings.model_dump(),
        "answer": exercise.answer_of(getattr(step, attempt)),
    }


def hand_in(answers, student="Zoë B", **more):
    data = json.dumps(
        {"version": 1, "title": "Week 2", "student": student, "answers": answers} | more
    )
    return f'<p>Right!</p><script type="application/json" id="hand-in">{data}</script>'


@pytest.fixture
def marks(client):
    def of(text):
        body = {"link": LINK, "name": "a.html", "text": text}
        return client.post("/api/lessons/mark", json=body).json["table"][1][2:]

    return of


RIGHT = {place: work_of(place, "Zoë B") for place in PLACES}


def test_right_answers_count_however_the_name_is_typed(marks):
    for name in ("Zoë B", " zoe\u0308  b"):
        assert marks(hand_in(RIGHT, name)) == ["3", "3", "1", "1", "1", ""]


def test_a_file_edited_to_claim_a_pass_is_marked_wrong(marks):
    claim = {"passed": True, "solved": True}
    answers = {place: work_of(place, "Zoë B", "wrong") | claim for place in PLACES}
    assert marks(hand_in(answers, mark=3)) == ["0", "3", "0", "0", "0", ""]


def test_another_students_numbers_and_easier_points_do_not_count(marks):
    assert marks(hand_in(RIGHT, "Someone else"))[2] == "0"
    easier = {name: RIGHT["slack/trade-off"][name][::2] for name in ("X", "y", "test")}
    row = marks(hand_in({"slack/trade-off": RIGHT["slack/trade-off"] | easier}))
    assert row[:5] == ["0", "3", "", "", "0"]


@pytest.mark.parametrize(
    "damage",
    [
        {"X": []},
        {"X": [[1], [2, 3]]},
        {"test": [True]},
        {"y": None},
        {"X": [], "y": [], "test": []},
    ],
)
def test_a_damaged_answer_costs_only_its_own_mark(marks, damage):
    row = marks(hand_in(RIGHT | {"dual/balance": RIGHT["dual/balance"] | damage}))
    assert row[:5] == ["2", "3", "0", "1", "1"]
    assert row[5].startswith("dual/balance: ")


def test_the_command_prints_a_row_for_each_file(tmp_path, monkeypatch, capsysbinary):
    texts = {"a.html": hand_in(RIGHT), "b.html": hand_in({}, "=1+1"), "c.html": "Notes"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setattr("sys.argv", ["mark", LINK, *(str(tmp_path / name) for name in texts)])
    mark.main()
    header, *rows = csv.reader(capsysbinary.readouterr().out.decode("utf-8-sig").splitlines())
    assert header == ["File", "Student", "Mark", "Out of", *PLACES, "Notes"]
    assert [row[1:3] for row in rows] == [["Zoë B", "3"], ["'=1+1", "0"], ["", ""]]
    assert "not a hand-in" in rows[2][-1]


def test_a_file_that_runs_out_of_time_gets_no_mark(tmp_path, monkeypatch, capsysbinary):
    (tmp_path / "a.html").write_text(hand_in(RIGHT), "utf-8")
    monkeypatch.setattr(mark, "_SECONDS_A_FILE", -1)
    monkeypatch.setattr("sys.argv", ["mark", LINK, str(tmp_path / "a.html")])
    mark.main()
    assert b"a.html,,,,,,," in capsysbinary.readouterr().out
