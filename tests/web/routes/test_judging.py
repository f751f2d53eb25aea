import json

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from svm_core.analysis.folds import split_rows
from svm_core.settings import Settings
from svm_core.web.answers import search
from svm_core.web.routes.best import BestAnswer
from svm_core.web.routes.judge import ModelAnswer

RANDOM = np.random.default_rng(0)
SOIL = RANDOM.choice(["clay", "loam", "sand"], 150)
NUMBERS = RANDOM.normal(size=(150, 2)) * [1, 50]
X = np.array(
    [[*row, soil] for row, soil in zip(NUMBERS.tolist(), SOIL.tolist(), strict=True)], object
)
Y = np.where(NUMBERS[:, 0] + 3 * (SOIL == "loam") + RANDOM.normal(size=150) / 2 > 1, "yes", "no")
TABLE = {"categorical": [2], "standardize": True, "solver": "exact", "tolerance": 1e-6}
BODY = TABLE | {"X": X[:100].tolist(), "y": Y[:100].tolist()}


def pipeline(**parameters):
    columns = make_column_transformer((StandardScaler(), [0, 1]), (OneHotEncoder(), [2]))
    return make_pipeline(columns, SVC(tol=1e-6, **parameters))


def test_a_table_is_judged_under_its_own_columns_without_its_copies(client):
    held_out = {"X_test": X[90:].tolist(), "y_test": Y[90:].tolist(), "kernel": "linear"}
    answer = ModelAnswer.model_validate(client.post("/api/judge", json=BODY | held_out).json)
    oracle = pipeline(kernel="linear").fit(X[:100], Y[:100])

    assert (answer.rows, answer.judgement.repeats) == (list(range(10, 60)), 10)
    assert answer.judgement.score == pytest.approx(oracle.score(X[100:], Y[100:]))
    decision = oracle.decision_function(X[100:])
    assert answer.roc.auc == pytest.approx(roc_auc_score(Y[100:], decision))
    assert [each.weight for each in answer.weights] == pytest.approx(oracle[1].coef_[0], abs=1e-3)
    assert [each.category for each in answer.weights] == [None, None, "clay", "loam", "sand"]
    assert np.argsort([each.loss for each in answer.results]).tolist() == [1, 0, 2]
    trained = client.post("/api/train", json=BODY | held_out).json
    assert trained["judgement"] == answer.judgement.model_dump()


def test_the_best_model_is_scored_on_raw_rows_and_streams_its_progress(client):
    stream = client.post("/api/best", json=BODY, headers={"Accept": "application/x-ndjson"})
    start, *progress, done = map(json.loads, stream.text.splitlines())
    answer = BestAnswer.model_validate({k: v for k, v in done.items() if k != "type"})
    best = answer.best
    oracle = pipeline(kernel=best.kernel, C=best.C, gamma=best.gamma or 1)
    scores = [
        oracle.fit(X[a], Y[a]).score(X[b], Y[b]) for a, b in split_rows(Y[:100], Settings(), 5)
    ]

    assert list(start["grid"]) == ["linear", "rbf"]
    assert 0 < progress[0]["fits"] < progress[-1]["fits"] == answer.planned
    assert best.score == pytest.approx(np.mean(scores))
    assert (answer.status, answer.estimate.verdict) == ("complete", "better")


@pytest.mark.parametrize("path", ["sweep", "tune"])
def test_a_deadline_that_comes_while_predicting_keeps_what_was_found(client, monkeypatch, path):
    predict, calls = search.decision_in_slices, []

    def slowly(model, points, pause):
        calls.append(model)
        if len(calls) > 7:
            monkeypatch.setattr(search.Job, "give_way_or_stop", lambda *_: True)
        return predict(model, points, pause)

    monkeypatch.setattr(search, "decision_in_slices", slowly)
    held_out = {"X_test": X[100:].tolist(), "y_test": Y[100:].tolist()}
    answer = client.post(f"/api/{path}", json=BODY | held_out).json
    assert answer["status"] == "stopped"
    assert 0 < len(answer["results"]) < answer["count"]


@pytest.mark.parametrize(
    ("path", "changes", "field", "words"),
    [
        ("judge", {}, "X_test", "needs test points"),
        ("judge", {"X_test": BODY["X"][:5], "y_test": BODY["y"][:5]}, "X_test", "not copies"),
        ("best", {"folds": 2}, "folds", "3"),
        ("best", {"y": ["a"] * 98 + ["b"] * 2}, "y", "three distinct rows"),
        ("best", {"gamma_values": [0.1, -1]}, "gamma_values", "out of range"),
        ("best", {"kernels": []}, "kernels", "1"),
        ("best", {"C_values": list(range(1, 101))}, "C_values", "limit is 4,000"),
    ],
)
def test_bad_requests_are_refused_by_name(client, path, changes, field, words):
    response = client.post(f"/api/{path}", json=BODY | changes)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)
    assert words in response.json["error"]["message"]
