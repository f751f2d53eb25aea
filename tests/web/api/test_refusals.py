"""Bad input, as a table of requests and the messages they get."""

import io
import json

import pytest

from svm_core.web.schemas.limits import LIMITS

GOOD = {"X": [[0, 0], [1, 1]], "y": [-1, 1]}
PLANE = {"x": [0, 1], "y": [0, 1]}


def labelled(n_points, n_classes):
    return {"X": [[i, 0] for i in range(n_points)], "y": [i % n_classes for i in range(n_points)]}


BAD_FIELDS = [
    ({"X": [[0, float("nan")], [1, 1]]}, "X", "X[0][1] must be a finite number"),
    ({"X": [[0, 0], [float("-inf"), 1]]}, "X", "X[1][0] must be a finite number"),
    ({"X": [[0, 1e308], [1, 1]]}, "X", "X[0][1] must be at most 1e+50"),
    ({"X": [[0, 10**400], [1, 1]]}, "X", "X[0][1] must be a number"),
    ({"X": [[0, 0], [1]]}, "X", "X[1] has length 1, but X[0] has length 2"),
    ({"X": [[0, "1"], [1, 1]]}, "X", "X[0][1] must be a number"),
    ({"X": [[0, True], [1, 1]]}, "X", "X[0][1] must be a number"),
    ({"X": [[0, None], [1, 1]]}, "X", "X[0][1] must be a number"),
    ({"X": [0, 1]}, "X", "X[0] must be a list"),
    ({"X": [[[0]], [[1]]]}, "X", "X[0][0] must be a number"),
    ({"X": [[], []]}, "X", "X[0] has too few entries"),
    ({"y": [1]}, "y", "y needs one value for each row of X: it has 1 for 2"),
    ({"y": [1, "a"]}, "y", "y mixes numbers and text"),
    ({"y": [1, None]}, "y", "y[1] must be a number or text"),
    ({"y": [1, float("nan")]}, "y", "y[1] must be a finite number"),
    ({"y": [2**64, 2**64 + 1]}, "y", "The label y[0] is too large"),
    ({"y": [0.5, 2**53 + 1]}, "y", "The label y[1] is too large"),
    ({"y": ["a", "a\0"]}, "y", "The label y[1] ends in a NUL"),
    ({"y": ["a", "b"], "task": "regression"}, "y", "y must hold numbers for regression"),
    ({"X_test": [[0, 0]]}, "y_test", "y_test needs one value for each row of X_test"),
    ({"X_test": [[0]], "y_test": [1]}, "X_test", "X_test[0] has length 1"),
    ({"X_test": [[0, 0]], "y_test": ["a"]}, "y_test", "y_test mixes numbers and text"),
    ({"X_query": [[0, 0, 0]]}, "X_query", "X_query[0] has length 3"),
    ({"C": 0}, "C", "C must be at least 1e-12"),
    ({"C": "1"}, "C", "C must be a number"),
    ({"C": float("inf")}, "C", "C must be a finite number"),
    ({"gamma": "auto"}, "gamma", "gamma must be 'scale' or a number"),
    ({"gamma": -1}, "gamma", "gamma must be at least"),
    ({"degree": 2.5}, "degree", "degree must be a whole number"),
    ({"kernel": "cubic"}, "kernel", "kernel must be 'rbf', 'linear', 'poly'"),
    ({"hard_margin": "yes"}, "hard_margin", "hard_margin must be true or false"),
    ({"cost": 1}, "cost", "cost is not a known field"),
    ({"settings": {}}, "settings", "settings is not a known field"),
    ({"pair": 1}, "pair", "pair must be less than 1"),
    ({"grid": {"y": [0, 1]}}, "grid.x", "grid.x is required"),
    ({"grid": {"x": [0, 1]}}, "grid", "x and y for two"),
    ({"grid": {**PLANE, "y": [1, 1]}}, "grid.y", "grid.y must run from low to high"),
    ({"grid": PLANE, "task": "regression"}, "grid", "one input"),
]

PAST_LIMITS = [
    ({**labelled(4_000, 20), "X": [[0] * 100] * 4_000}, "X", LIMITS.machine_values),
    (labelled(LIMITS.points + 1, 2), "X", LIMITS.points),
    ({"X": [[0] * (LIMITS.features + 1)] * 2}, "X", LIMITS.features),
    ({"X_query": [[0, 0]] * (LIMITS.query_points + 1)}, "X_query", LIMITS.query_points),
    ({"y": ["a", "b" * (LIMITS.label_length + 1)]}, "y", LIMITS.label_length),
    (labelled(100, LIMITS.classes + 1), "y", LIMITS.classes),
    (labelled(LIMITS.points, 12), "X", LIMITS.machine_rows),
    ({**labelled(40, 20), "X_query": [[0, 0]] * 20_000}, "X", LIMITS.decisions),
    ({"grid": {**PLANE, "size": LIMITS.grid_size + 1}}, "grid.size", LIMITS.grid_size),
    ({**labelled(40, 20), "grid": {**PLANE, "size": 200}}, "grid", LIMITS.grid_values),
    ({"epochs": 10**7}, "epochs", 1_000_000),
    ({"n_components": 10**5}, "n_components", 8192),
]

BAD_BODIES = [
    (b"", "empty"),
    (b"X=1", "not valid JSON"),
    (b'{"X": [[0, 0], [1', "not valid JSON"),
    (b'{"X": "\xff"}', "not valid JSON"),
    (b"[1, 2]", "must be an object"),
    (b"{}", "X is required"),
    (b'{"X":' + b"[" * 5000 + b"]" * 5000 + b"}", "nested too deeply"),
    (b"[" + b"0," * (LIMITS.json_values + 1) + b"0]", "Too many values"),
    (b"[" + b"[]," * LIMITS.json_containers + b"[]]", "Too many lists"),
    (b"[" + b"{}," * LIMITS.json_containers + b"{}]", "Too many objects"),
]


def refusal(client, changes, **options):
    response = client.post("/api/train", data=json.dumps(GOOD | changes), **options)
    assert (response.status_code, response.content_type) == (400, "application/json")
    return response.json["error"]


@pytest.mark.parametrize(("changes", "field", "words"), BAD_FIELDS)
def test_a_bad_field_is_named_in_plain_words(client, changes, field, words):
    error = refusal(client, changes)
    assert error["field"] == field
    assert words in error["message"]


@pytest.mark.parametrize(("changes", "field", "limit"), PAST_LIMITS)
def test_a_refusal_past_a_limit_names_the_limit(client, changes, field, limit):
    error = refusal(client, changes)
    assert error["field"] == field
    assert str(limit) in error["message"].replace(",", "")


@pytest.mark.parametrize(("body", "words"), BAD_BODIES, ids=[words for _, words in BAD_BODIES])
def test_a_bad_body_is_refused_with_its_cause(client, body, words):
    response = client.post("/api/train", data=body)
    assert response.status_code == 400
    assert words in response.json["error"]["message"]


def test_the_solver_refuses_before_a_stream_starts(client):
    error = refusal(client, {"y": [1, 1]}, headers={"Accept": "application/x-ndjson"})
    assert error["field"] == "y"


@pytest.mark.parametrize("length_is_stated", [True, False])
def test_an_oversized_body_is_refused(client, length_is_stated):
    chunked = {"CONTENT_LENGTH": "", "wsgi.input_terminated": True}
    response = client.post(
        "/api/train",
        input_stream=io.BytesIO(b" " * (LIMITS.body_bytes + 1)),
        environ_overrides={} if length_is_stated else chunked,
    )
    assert response.status_code == 413
    assert "16 MB" in response.json["error"]["message"]


def test_a_body_that_was_cut_short_is_refused(client):
    cut = {"CONTENT_LENGTH": "1000", "wsgi.input_terminated": True}
    response = client.post("/api/train", json=GOOD, environ_overrides=cut)
    assert response.status_code == 400
    assert "did not arrive in full" in response.json["error"]["message"]


@pytest.mark.parametrize(("path", "status"), [("/api/train", 405), ("/api/nothing", 404)])
def test_a_wrong_address_or_method_gets_the_same_kind_of_answer(client, path, status):
    response = client.get(path)
    assert response.status_code == status
    assert set(response.json["error"]) == {"message", "field"}
