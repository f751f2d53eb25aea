import re
import sys

import pytest

from svm_core.data.bundled import bundled_columns
from svm_core.lessons.figures import ARROW
from svm_core.lessons.text import formulas_in
from svm_core.web.routes.lessons import JudgeAnswer, StepAnswer


def opened(client, place):
    lesson, step = place.split("/")
    answer = client.post("/api/lessons/step", json={"lesson": lesson, "step": step})
    StepAnswer.model_validate_json(answer.data)
    return answer.json


def judge(client, place, changes=None, **reader):
    """Judge the step's opening state, with changes to the playground."""
    lesson, step = place.split("/")
    start = opened(client, place)["start"]
    cut = start["test"].count(False)
    X, y = start["X"], start["y"]
    points = {"X": X[:cut], "y": y[:cut], "X_test": X[cut:], "y_test": y[cut:]}
    body = {"lesson": lesson, "step": step, "line": start["line"], "probe": start["probe"]}
    body["playground"] = start["settings"] | points | (changes or {})
    answer = client.post("/api/lessons/judge", json=body | reader)
    JudgeAnswer.model_validate_json(answer.data)
    return answer.json


def numbers_in(html):
    return [float(number) for number in re.findall(r"\d[\d.]*", " ".join(formulas_in(html)))]


def test_the_numbers_follow_the_readers_points_but_an_answer_does_not(client):
    assert judge(client, "dual/balance", answer=0.625)["passed"]
    assert not judge(client, "dual/balance", answer=1e7)["passed"]
    # Twice as far apart, every α is a quarter of what it was.
    doubled = {"X": [[2, 2], [6, 2], [2, 10]]}
    assert "as it opened" in judge(client, "dual/balance", doubled, answer=0.156)["obstacle"]
    verdict = judge(client, "dual/balance", doubled, answer=0.625, solved=True)
    assert (verdict["passed"], verdict["obstacle"]) == (False, None)
    assert numbers_in(verdict["live"]) == pytest.approx([0.156, 0.125, 0.0312, 0], abs=2e-4)


def test_a_prediction_is_not_called_right_of_other_points(client):
    X = opened(client, "lagrange/one-wall-a-point")["start"]["X"]
    X[2] = [(a + b) / 2 + 0.05 for a, b in zip(X[0], X[1], strict=True)]
    verdict = judge(client, "lagrange/one-wall-a-point", {"X": X}, answer=2, solved=True)
    assert (verdict["passed"], verdict["feedback"]) == (False, "")


def test_a_real_table_says_that_it_needs_the_server_edition(client, monkeypatch):
    bundled_columns.cache_clear()
    monkeypatch.setitem(sys.modules, "sklearn", None)
    answer = client.post("/api/lessons/step", json={"lesson": "judging", "step": "leak"})
    assert answer.json["error"]["message"].startswith("This step needs the server edition")


def test_the_answer_is_not_shown_before_it_is_given(client):
    assert 0.625 not in numbers_in(judge(client, "dual/balance")["live"])
    assert 0.625 in numbers_in(judge(client, "dual/balance", solved=True)["live"])


def test_the_bowl_is_solved_for_the_readers_line(client):
    verdict = judge(client, "lagrange/kkt", line=[[-1, 1], [1, 1]])
    marks = {mark["role"]: mark["points"] for mark in verdict["marks"]}
    assert marks["optimum"] == [[0, 1]]
    assert marks["grad-f"] == [[0, 1], [0, pytest.approx(1 + 2 * ARROW)]]
    assert marks["grad-g"] == [[0, 1], [0, pytest.approx(1 - ARROW)]]
    assert numbers_in(verdict["live"]) == [2, 0, 0]


@pytest.mark.parametrize(
    ("place", "changes", "reader", "obstacle"),
    [
        ("dual/weights", {"kernel": "rbf"}, {}, "keeps the setting “Kernel”"),
        ("dual/weights", {"y": [-1, -1, 1]}, {}, "not add, erase or flip"),
        ("dual/weights", {"X": [[0, 0], [1, 1]], "y": [-1, 1]}, {}, "not add, erase or flip"),
        ("dual/weights", {"X": [[2, 2], [1, 1], [3, 3]]}, {}, "no solution"),
        ("dual/intercept", {"X": [[2, 2], [1, 1], [3, 3]]}, {"answer": 1}, "no solution"),
        ("kernels/lift", {"X": [[0, 0], [1, 1]], "y": [-1, 1]}, {"answer": 0.4}, "as it opened"),
        ("dual/weights", {"weights": [1, 2, 1]}, {}, "weight of 1"),
        ("kernels/trick", {"X": [[0, 0], [1, 1]], "y": [-1, 1]}, {}, "own points"),
        ("kernels/swap", {"X": [[0, 0], [1, 1], [2, 0]], "y": [1, 2, 3]}, {}, "two classes"),
        ("kernels/swap", {"X": [[0, 0], [1, 1]], "y": [1, 1]}, {}, "class"),
        ("kernels/swap", {"X_test": [], "y_test": []}, {}, "test points"),
        ("lagrange/kkt", {}, {"line": [[1, 1], [1, 1]]}, "apart"),
        ("lagrange/kkt", {}, {"line": None}, "needs a line"),
        ("street/distance", {}, {"probe": None}, "needs a probe"),
    ],
)
def test_a_state_that_the_step_cannot_speak_of_is_explained(
    client, place, changes, reader, obstacle
):
    verdict = judge(client, place, changes, **reader)
    assert obstacle in verdict["obstacle"]
    assert (verdict["passed"], verdict["feedback"]) == (False, "")


@pytest.mark.parametrize("answer", [0, 1.5, 99, None])
def test_what_is_not_a_choice_fails(client, answer):
    assert not judge(client, "dual/lagrangian", answer=answer)["passed"]


@pytest.mark.parametrize(
    ("body", "field"),
    [({"lesson": "nope", "step": "balance"}, "lesson"), ({"lesson": "dual", "step": ""}, "step")],
)
def test_an_unknown_place_is_refused(client, body, field):
    answer = client.post("/api/lessons/step", json=body)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, field)


@pytest.mark.parametrize("features", [2, 8, 256])
def test_the_kernel_figure_keeps_its_words_clear_of_the_waves(client, features):
    marks = judge(client, "sgd/fourier", {"n_components": features})["marks"]
    waves = next(mark for mark in marks if mark["role"] == "copy")["points"]
    (left, right), heights = (waves[0][0], waves[-1][0]), [height for _, height in waves]
    bottom, top = opened(client, "sgd/fourier")["cover"][1]
    assert bottom < min(heights) < max(heights) < top
    for x, y in (mark["points"][0] for mark in marks if mark["shape"] == "label"):
        assert not (left <= x <= right and min(heights) <= y <= max(heights))
