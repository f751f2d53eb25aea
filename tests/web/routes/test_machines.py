import numpy as np
import pytest
from sklearn import svm
from sklearn.metrics.pairwise import laplacian_kernel

from svm_core.data import generate
from tests.web.api_client import stream, train

MOONS, SINE = generate("moons", size=80), generate("sine", size=80)
WEIGHTS = np.random.default_rng(0).uniform(0.5, 3, 80)
PLANE = {"x": [-3, 3], "y": [-3, 3], "size": 9}


@pytest.mark.parametrize(
    ("data", "settings", "theirs"),
    [
        (MOONS, {"nu": 0.3}, svm.NuSVC(nu=0.3)),
        (SINE, {"nu": 0.3, "task": "regression"}, svm.NuSVR(nu=0.3)),
        (MOONS, {"nu": 0.2, "task": "one_class"}, svm.OneClassSVM(nu=0.2)),
        (MOONS, {"kernel": "laplacian", "gamma": 0.5}, svm.SVC(kernel=laplacian_kernel)),
        (MOONS, {"solver": "exact"}, svm.SVC()),
    ],
)
def test_each_machine_with_weights_is_scikit_learns(client, data, settings, theirs):
    body = {"X": data.X, "y": data.y, "weights": WEIGHTS, "tolerance": 1e-7, **settings}
    answer = train(client, **body, X_query=data.X)
    theirs.set_params(tol=1e-8).fit(data.X, data.y, WEIGHTS)
    expected = getattr(theirs, "decision_function", theirs.predict)(data.X)
    assert answer.status == stream(client, **body)[-1].status == "converged"
    assert answer.query.decision == pytest.approx(expected, abs=1e-3)
    if "nu" in settings:
        errors, supports = answer.machines[0].nu_bounds
        assert errors <= settings["nu"] <= supports


def test_nu_amounts_to_a_c_or_an_epsilon(client):
    by_nu = train(client, X=MOONS.X, y=MOONS.y, nu=0.3).machines[0]
    by_c = train(client, X=MOONS.X, y=MOONS.y, C=by_nu.implied, solver="exact").machines[0]
    assert by_nu.decision == pytest.approx(by_c.decision, abs=0.01)
    answer = train(client, X=SINE.X, y=SINE.y, task="regression", nu=0.3)
    assert answer.tube == answer.machines[0].implied > 0


def test_one_class_needs_no_labels(client):
    answer = train(client, X=MOONS.X, task="one_class", X_test=[[9, 9]], grid=PLANE)
    assert answer.test.prediction == [-1]
    assert (answer.classes, answer.tube, answer.train.rmse) == (None, None, None)


def test_an_indefinite_kernel_claims_no_bound(client):
    answer = train(client, X=MOONS.X, y=MOONS.y, kernel="sigmoid", coef0=-1, grid=PLANE)
    assert (answer.machines[0].bounded, answer.machines[0].gap) == (False, None)


@pytest.mark.parametrize(
    ("route", "changes", "field", "words"),
    [
        ("train", {"nu": 0.9}, "nu", "The largest that would do is 0.6666."),
        ("train", {"nu": 0.1, "solver": "sgd"}, "solver", "needs the exact solver"),
        ("train", {"nu": 0.1, "hard_margin": True}, "hard_margin", "Choose one"),
        ("train", {"kernel": "sigmoid", "hard_margin": True}, "hard_margin", "semi-definite"),
        ("train", {"kernel": "poly", "coef0": -1}, "coef0", "needs the exact solver"),
        ("train", {"weights": [1]}, "weights", "each of the 3 rows"),
        ("compare", {"task": "one_class"}, "task", "one class has none"),
    ],
)
def test_what_cannot_be_trained_is_refused(client, route, changes, field, words):
    body = {"X": [[0, 1], [1, 1], [3, 2]], "y": [0, 0, 1]} | changes
    error = client.post(f"/api/{route}", json=body).json["error"]
    assert error["field"] == field
    assert words in error["message"]
