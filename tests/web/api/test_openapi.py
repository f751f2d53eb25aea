"""Every route against its published schema, with generated requests both valid and invalid."""

import json

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from tests.web.api_client import RECORD, STREAM

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
SEEDED = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
UNCOMPRESSED = {"Accept-Encoding": "identity"}
POINTS = {"X": [[i, i % 3] for i in range(10)], "y": [0, 1] * 5}
LISTS = {"X_test", "y_test", "X_query", "pair"}
EXTREME_SETTINGS = {
    name: st.sampled_from(values)
    for name, values in {
        "task": ["regression"],
        "solver": ["exact"],
        "kernel": ["linear", "poly"],
        "C": [1e-12, 1e12],
        "gamma": [1e-30, 1e30],
        "degree": [1, 100],
        "coef0": [0, 1e12],
        "epsilon": [0, 1e100],
        "hard_margin": [True],
        "class_weight": ["balanced"],
        "standardize": [True],
        "learning_rate": [1e-6, 1e6],
        "n_components": [2, 33],
        "update": ["plain"],
    }.items()
}

app = create_app(ServerConfig(deadline_seconds=0.2))


def without_longest_lists(fields):
    """The longest lists allowed take minutes to generate. test_refusals.py covers them."""
    return {name: value for name, value in fields.items() if name != "maxItems"}


def schema_without(*phases):
    config = {"phases": {phase: {"enabled": False} for phase in phases}}
    text = app.test_client().get("/openapi.json").text
    loaded = schemathesis.openapi.from_dict(
        json.loads(text, object_hook=without_longest_lists),
        config=schemathesis.Config.from_dict(config),
    )
    loaded.app = app
    return loaded


schema = schema_without("coverage")
# Trying each parameter's boundary values is slow, and most routes inherit theirs from /api/train.
boundaries = schema_without("examples", "fuzzing").include(path="/api/train")


@pytest.fixture(scope="module")
def patient_schema(app):
    return schemathesis.openapi.from_wsgi("/openapi.json", app)


def test_the_document_is_valid_and_lists_every_route():
    schema.validate()
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")}
    assert set(schema.raw_schema["paths"]) == routes | {"/healthz"}


@pytest.mark.parametrize("path", schema.raw_schema["paths"])
def test_every_routes_published_example_gets_an_answer_on_the_schema(patient_schema, path):
    [(method, operation)] = patient_schema.raw_schema["paths"][path].items()
    body = {}
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        body = {"media_type": media_type, "body": content["example"]}
    case = patient_schema[path][method].Case(**body)
    assert case.call_and_validate(checks=CHECKS, headers=UNCOMPRESSED).status_code == 200


@schema.parametrize()
@settings(SEEDED, max_examples=20)
def test_no_server_error_and_no_answer_off_the_schema(case):
    check(case)


@pytest.mark.slow
@boundaries.parametrize()
@settings(SEEDED)
def test_nor_at_the_boundaries_of_each_parameter(case):
    check(case)


def check(case):
    case.call_and_validate(checks=CHECKS, headers=UNCOMPRESSED)
    # Generated lists seldom agree in length, so try the same settings on points that can be used.
    if isinstance(case.body, dict) and {"X", "y"} <= case.body.keys():
        case.body = {name: value for name, value in case.body.items() if name not in LISTS} | POINTS
        case.call_and_validate(checks=CHECKS, headers=UNCOMPRESSED)


@st.composite
def awkward_requests(draw):
    """Well-formed requests with repeated, tiny and huge numbers, in the points and the settings."""
    number = st.sampled_from([0, 1, -1, 2.5, 1e-300, 1e-9, 1e9, 1e50, -1e50]) | st.floats(-3, 3)
    n_rows, n_inputs = draw(st.integers(2, 6)), draw(st.integers(1, 2))
    row = st.lists(number, min_size=n_inputs, max_size=n_inputs)
    X = draw(st.lists(row, min_size=n_rows, max_size=n_rows))
    y = draw(st.lists(number, min_size=n_rows, max_size=n_rows))
    ends = st.lists(number, min_size=2, max_size=2, unique=True).map(sorted)
    grid = {axis: draw(ends) for axis in "xy"[:n_inputs]}
    chosen = draw(st.fixed_dictionaries({}, optional=EXTREME_SETTINGS))
    return {"X": X, "y": y, "X_test": X, "y_test": y, "grid": grid, "epochs": 20, **chosen}


@given(awkward_requests())
@settings(SEEDED, max_examples=100)
def test_awkward_numbers_are_trained_on_or_refused(body):
    response = app.test_client().post("/api/train", json=body, headers=STREAM)
    assert response.status_code in (200, 400)
    if response.status_code == 200:
        assert [RECORD.validate_json(line) for line in response.data.splitlines()][
            -1
        ].type == "done"
