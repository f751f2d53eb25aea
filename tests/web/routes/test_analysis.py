import json

import pytest

from svm_core.data import generate
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.routes.compare import CompareAnswer
from svm_core.web.routes.explain import Explanation
from svm_core.web.routes.lift import LiftAnswer
from svm_core.web.routes.sweep import SweepAnswer
from svm_core.web.routes.tune import TuneAnswer

MOONS = generate("moons", size=60, test_share=0)
BODY = {"X": MOONS.X.tolist(), "y": MOONS.y.tolist()}
MACHINE = {"dual_coef": [0.5] * 60, "intercept": 0.25, "point": [0, 0]}
MANY = {"X": [[i, i % 7] for i in range(5000)], "y": [i % 2 for i in range(5000)]}
TWENTY = list(range(1, 21))


@pytest.mark.parametrize(("path", "schema"), [("tune", TuneAnswer), ("sweep", SweepAnswer)])
def test_a_search_streams_its_plan_then_its_results_then_the_whole(client, path, schema):
    answer = client.post(f"/api/{path}", json=BODY).json
    stream = client.post(f"/api/{path}", json=BODY, headers={"Accept": "application/x-ndjson"})
    start, *batches, done = map(json.loads, stream.text.splitlines())
    streamed = [result for batch in batches for result in batch["results"]]

    assert schema.model_validate(answer).status == "complete"
    assert start["count"] == len(answer["results"])
    assert streamed == answer["results"][: len(streamed)] != []
    assert done == {"type": "done", **answer}


def test_test_points_take_no_part_in_the_map(client):
    grid = {**BODY, "C_values": [10, 1, 10], "gamma_values": [2], "standardize": True}
    held_out = {"X_test": [[50, 50], [0, 0]], "y_test": [1, -1]}
    answer = client.post("/api/tune", json=grid).json

    assert answer["C"] == [1, 10]
    assert client.post("/api/tune", json=grid | held_out).json == answer


def test_the_linear_map_has_no_gamma(client):
    answer = client.post("/api/tune", json=BODY | {"kernel": "linear"}).json
    assert answer["gamma"] is None
    assert [(cell["C"], cell["gamma"]) for cell in answer["results"]] == [
        (C, None) for C in answer["C"]
    ]


def test_past_the_deadline_every_answer_says_that_it_stopped(client):
    whole = client.post("/api/compare", json=BODY).json
    client = create_app(ServerConfig(deadline_seconds=1e-6)).test_client()
    for path in ("tune", "sweep"):
        answer = client.post(f"/api/{path}", json=BODY).json
        assert (answer["status"], answer["results"]) == ("stopped", [])
    # A comparison cannot say so, and is whole or is refused.
    assert client.post("/api/compare", json=BODY).json == whole


def test_the_other_answers_fit_their_schemas(client):
    explanation = client.post("/api/explain", json=BODY | MACHINE | {"decision": 100}).json
    assert Explanation.model_validate(explanation).shortfall == 100 - explanation["decision"]
    assert CompareAnswer.model_validate(client.post("/api/compare", json=BODY).json).certified
    assert LiftAnswer.model_validate(client.post("/api/lift", json=BODY).json).converged


@pytest.mark.parametrize(
    ("path", "changes", "field", "words"),
    [
        ("tune", {"C_values": [1, 0]}, "C_values", "out of range"),
        ("tune", {"gamma_values": [-1]}, "gamma_values", "out of range"),
        ("tune", {"folds": 1}, "folds", "2"),
        ("tune", {"y": [1] * 60}, "y", "class"),
        ("tune", {"y": [0] + [1] * 59}, "y", "two training points of each class"),
        ("tune", {"C_values": list(range(1, 101))}, "C_values", "limit is 4,000"),
        (
            "tune",
            MANY | {"C_values": TWENTY, "gamma_values": TWENTY, "folds": 6},
            "C_values",
            "× points",
        ),
        ("sweep", {"parameter": "epsilon"}, "parameter", "regression"),
        ("sweep", {"parameter": "gamma", "kernel": "linear"}, "parameter", "no γ"),
        ("sweep", {"values": [1e13]}, "values", "out of range"),
        ("sweep", {"pair": 1}, "pair", "less than 1"),
        ("explain", MACHINE | {"dual_coef": [1]}, "dual_coef", "60 rows"),
        ("explain", MACHINE | {"point": [1]}, "point", "length 2"),
        ("explain", MACHINE | {"w": [1]}, "w", "length 2"),
        ("compare", {"y": [1] * 60}, "y", "one class"),
        ("lift", {"task": "regression"}, "task", "classification"),
        ("lift", {"X": [[i] for i in range(60)]}, "X", "two inputs"),
    ],
)
def test_bad_requests_are_refused_by_name(client, path, changes, field, words):
    response = client.post(f"/api/{path}", json=BODY | changes)
    assert response.status_code == 400
    assert response.json["error"]["field"] == field
    assert words in response.json["error"]["message"]
