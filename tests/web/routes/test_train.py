"""The answer of /api/train, against scikit-learn and against its own definitions."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.svm import SVC, SVR

from svm_core.data import generate
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.scheduling import job
from tests.web.api_client import train

EXACT = {"solver": "exact", "tolerance": 1e-8}


@pytest.fixture(scope="module")
def hurried():
    return create_app(ServerConfig(deadline_seconds=1e-9)).test_client()


def split(name, size=150):
    data = generate(name, size=size, noise=0.5)
    return {
        "X": data.X[~data.test],
        "y": data.y[~data.test],
        "X_test": data.X[data.test],
        "y_test": data.y[data.test],
    }


def close(expected):
    return pytest.approx(np.asarray(expected), abs=1e-4)


def test_only_x_and_y_are_required(client):
    answer = train(client, X=[[0, 0], [1, 1]], y=["yes", "no"])
    assert (answer.status, answer.classes) == ("converged", ["no", "yes"])
    assert answer.train.prediction == ["yes", "no"]
    assert answer.test is answer.query is answer.field is None
    assert answer.machines[0].kernel_error <= 0.003


def test_a_classifier_reports_the_textbook_quantities(client):
    data = split("overlapping")
    answer = train(client, **data, **EXACT, kernel="linear", C=2, X_query=[[0.3, -0.2]])
    oracle = SVC(kernel="linear", C=2, tol=1e-8).fit(data["X"], data["y"])
    [machine] = answer.machines
    f, norm = oracle.decision_function(data["X"]), np.linalg.norm(oracle.coef_)
    alpha = np.zeros(len(f))
    alpha[oracle.support_] = np.abs(oracle.dual_coef_[0])
    slack = np.maximum(0, 1 - data["y"] * f)

    assert machine.support == sorted(oracle.support_)
    assert answer.support_count == len(oracle.support_)
    assert machine.alpha == close(alpha)
    assert machine.dual_coef == close(alpha * data["y"])
    assert machine.margin == close(data["y"] * f)
    assert machine.distance == close(f / norm)
    assert machine.slack == close(slack)
    assert machine.margin_width == close(2 / norm)
    assert [machine.regulariser, machine.loss] == close([norm**2 / 2, 2 * slack.sum()])
    assert machine.dual == close(machine.primal)
    counts = [sum(alpha == 0), sum((alpha > 0) & (alpha < 2)), sum(alpha == 2)]
    assert [(case.count, case.satisfied) for case in machine.kkt_cases] == [(n, n) for n in counts]
    assert answer.train.accuracy == oracle.score(data["X"], data["y"])
    assert answer.test.accuracy == oracle.score(data["X_test"], data["y_test"])
    assert answer.test.decision == close(oracle.decision_function(data["X_test"]))
    assert answer.query.decision == close(oracle.decision_function([[0.3, -0.2]]))


def test_a_regression_reports_both_slacks_and_its_scores(client):
    data = split("sine")
    answer = train(client, **data, **EXACT, task="regression", gamma=2)
    oracle = SVR(gamma=2, tol=1e-8).fit(data["X"], data["y"])
    [machine] = answer.machines
    residual = data["y"] - oracle.predict(data["X"])
    predicted = oracle.predict(data["X_test"])

    assert machine.margin == close(residual)
    assert machine.slack_above == close(np.maximum(0, residual - 0.1))
    assert machine.slack_below == close(np.maximum(0, -residual - 0.1))
    assert answer.test.prediction == close(predicted)
    assert answer.test.rmse == close(metrics.root_mean_squared_error(data["y_test"], predicted))
    assert answer.train.r2 == close(oracle.score(data["X"], data["y"]))
    assert (answer.classes, answer.tube, machine.distance) == (None, 0.1, None)


def test_the_tube_and_residuals_of_a_standardised_regression_are_in_the_users_units(client):
    data = split("sine")
    y = 5000 + 1000 * data["y"]
    answer = train(client, X=data["X"], y=y, **EXACT, task="regression", standardize=True)
    [machine] = answer.machines
    assert [answer.target_scale, answer.tube] == close([y.std(), 0.1 * y.std()])
    assert machine.margin == close(y - answer.train.prediction)
    outside = np.maximum(0, np.abs(machine.margin) - answer.tube)
    assert machine.slack == close(outside / answer.target_scale)


def test_many_classes_vote_as_scikit_learn_does(client):
    data = split("blobs")
    query = np.random.default_rng(0).uniform(-1, 1, (2100, 2))
    answer = train(client, **data, **EXACT, X_query=query)
    oracle = SVC(tol=1e-8).fit(data["X"], data["y"])
    assert len(answer.machines) == 6
    assert answer.support_count == len(oracle.support_)
    assert answer.query.prediction == oracle.predict(query).tolist()
    assert answer.query.decision is None
    expected = metrics.confusion_matrix(data["y"], oracle.predict(data["X"]))
    assert answer.train.confusion == expected.tolist()
    for machine in answer.machines:
        is_positive = data["y"][machine.rows] == answer.classes[machine.classes[1]]
        assert machine.margin == close(np.where(is_positive, 1, -1) * machine.decision)


def test_a_run_cut_to_one_epoch_says_so_and_fails_kkt(client):
    answer = train(client, **split("moons"), epochs=1)
    [machine] = answer.machines
    assert (answer.status, answer.stop_reason, answer.step) == ("stopped", "epochs", 1)
    assert answer.kkt_satisfied == machine.kkt_satisfied == np.mean(machine.satisfied) < 1
    assert sum(case.satisfied for case in machine.kkt_cases) == sum(machine.satisfied)


@pytest.mark.parametrize("solver", ["sgd", "exact"])
def test_the_deadline_returns_a_scored_iterate_as_stopped(hurried, monkeypatch, solver):
    monkeypatch.setattr(job, "OVERTIME_SECONDS", 300)
    answer = train(hurried, **split("overlapping", 2000), solver=solver, C=1e4, gamma=30)
    assert (answer.status, answer.stop_reason) == ("stopped", "deadline")
    assert len(answer.test.prediction) == 400


def test_scoring_that_runs_far_past_the_deadline_is_refused(hurried, monkeypatch):
    monkeypatch.setattr(job, "OVERTIME_SECONDS", 0)
    response = hurried.post("/api/train", json={"X": [[0], [1]], "y": [0, 1], "X_query": [[2]]})
    assert response.status_code == 400
    assert "within the limit of 1e-09 s" in response.json["error"]["message"]


def test_an_overflow_far_from_the_data_is_null_not_infinity(client):
    answer = train(client, **split("xor"), **EXACT, kernel="poly", degree=9, X_query=[[1e50, 1e50]])
    assert answer.query.decision == [None]


@pytest.mark.parametrize("labels", [[0.5, 1.5], [2**53, 2**53 + 1], [-(2**62), 5], ["", "é"]])
def test_labels_come_back_exactly_as_they_were_sent(client, labels):
    body = {"X": [[0], [1]], "y": labels, "X_query": [[0], [1]]}
    answer = client.post("/api/train", json=body).json
    assert answer["classes"] == answer["query"]["prediction"] == labels
