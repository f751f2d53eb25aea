"""Searches, the judge and the lift train with the points' weights, and need targets."""

import numpy as np
import pytest
from sklearn.svm import SVC, NuSVR

from svm_core.analysis.folds import split_rows
from svm_core.data import generate
from svm_core.settings import Settings

DATA = generate("overlapping", size=90, noise=1)
X, Y = DATA.X, DATA.y
WEIGHTS = np.where(Y > 0, 3.0, 1.0)
BODY = {"X": X.tolist(), "y": Y.tolist(), "kernel": "linear", "solver": "exact", "tolerance": 1e-7}
WEIGHTED = BODY | {"weights": WEIGHTS.tolist()}
ROUTES = ["tune", "sweep", "best", "judge", "lift"]


def fitted(rows=slice(None), points=X):
    return SVC(kernel="linear", tol=1e-8).fit(points[rows], Y[rows], WEIGHTS[rows])


def test_cross_validation_weighs_its_fits(client):
    folds = split_rows(Y, Settings(), 5, X)
    expected = np.mean([fitted(rows).score(X[held], Y[held]) for rows, held in folds])

    def scores(body):
        body = body | {"C_values": [1]}
        cell = client.post("/api/tune", json=body).json["results"][0]
        best = client.post("/api/best", json=body | {"kernels": ["linear"]}).json["best"]
        return [cell["score"], best["score"]]

    assert scores(WEIGHTED) == pytest.approx([expected] * 2)
    assert min(scores(BODY)) > expected + 0.02


def test_the_sweep_the_judge_and_the_lift_weigh_their_fits(client):
    [step] = client.post("/api/sweep", json=WEIGHTED | {"values": [1]}).json["results"]
    assert step["norm"] == pytest.approx(np.linalg.norm(fitted().coef_), rel=1e-4)
    test = {"X_test": (X + 0.01).tolist(), "y_test": BODY["y"]}
    judged = client.post("/api/judge", json=WEIGHTED | test).json
    assert judged["predicted"] == fitted().predict(X + 0.01).tolist()
    lifted = np.column_stack([X, (X**2).sum(axis=1)])
    accuracy = client.post("/api/lift", json=WEIGHTED).json["accuracy"]
    assert accuracy == pytest.approx(fitted(points=lifted).score(lifted, Y))


def test_a_sweep_of_c_keeps_nu_in_regression(client):
    sine = generate("sine", size=60)
    body = BODY | {"X": sine.X.tolist(), "y": sine.y.tolist(), "task": "regression", "nu": 0.2}
    for step in client.post("/api/sweep", json=body | {"values": [0.1, 10]}).json["results"]:
        theirs = NuSVR(nu=0.2, C=step["value"], kernel="linear", tol=1e-8).fit(sine.X, sine.y)
        assert step["norm"] == pytest.approx(abs(theirs.coef_.item()), rel=1e-3)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("field", "value"), [("task", "one_class"), ("weights", [1.0])])
def test_one_class_and_too_few_weights_are_refused(client, route, field, value):
    body = BODY | {"X_test": [[9, 9]], "y_test": [1], field: value}
    response = client.post(f"/api/{route}", json=body)
    assert (response.status_code, response.json["error"]["field"]) == (400, field)
