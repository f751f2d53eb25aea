import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import load_diabetes, load_iris
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from svm_core import SVC, SVR
from svm_core.data import generate
from svm_core.errors import NotSeparableError

EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": (
        'gamma="scale" is taken from the unweighted rows, as it is in scikit-learn'
    )
}


@parametrize_with_checks(
    [SVC(), SVR(), SVC(gamma=0.5), SVR(gamma=0.5)],
    expected_failed_checks=lambda estimator: (
        EXPECTED_FAILURES if estimator.gamma == "scale" else {}
    ),
    xfail_strict=True,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", ["overlapping", "blobs", "line"])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_fitted_attributes_are_laid_out_as_scikit_learns(name, kernel):
    data = generate(name, size=120)
    X = data.X + 2
    kinds = (SVR, svm.SVR) if data.task == "regression" else (SVC, svm.SVC)
    ours, theirs = (kind(kernel=kernel, tol=1e-9).fit(X, data.y) for kind in kinds)
    names = ["support_", "support_vectors_", "n_support_", "dual_coef_", "intercept_"]
    for attribute in names + ["coef_"] * (kernel == "linear"):
        assert getattr(ours, attribute) == pytest.approx(getattr(theirs, attribute), abs=2e-3)
    assert hasattr(ours, "coef_") == (kernel == "linear")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"decision_function_shape": "ovo"},
        {"class_weight": "balanced"},
        {"class_weight": {1: 5}, "gamma": "auto", "break_ties": True},
    ],
    ids=str,
)
def test_many_classes_match_scikit_learn(options):
    X, y = (part[20:] for part in load_iris(return_X_y=True))
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    ours = SVC(**options).fit(X, y, weights)
    theirs = svm.SVC(tol=1e-8, **options).fit(X, y, weights)
    assert (ours.predict(X) == theirs.predict(X)).all()
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-4)


def test_standardising_is_a_scaler_fitted_on_the_training_rows():
    X, y = load_iris(return_X_y=True)
    piped = make_pipeline(StandardScaler(), SVC()).fit(X[::2], y[::2])
    own = SVC(standardize=True).fit(X[::2], y[::2])
    assert own.decision_function(X) == pytest.approx(piped.decision_function(X))


def test_grid_search_and_pickle():
    X, y = load_diabetes(return_X_y=True)
    ours, theirs = (GridSearchCV(kind(), {"C": [1, 100]}).fit(X, y) for kind in (SVR, svm.SVR))
    assert ours.best_params_ == theirs.best_params_
    assert ours.best_score_ == pytest.approx(theirs.best_score_, abs=1e-3)
    assert (pickle.loads(pickle.dumps(ours)).predict(X) == ours.predict(X)).all()


@pytest.mark.parametrize("options", [{"max_iter": 5}, {"solver": "sgd", "epochs": 5}])
def test_a_fit_that_stops_short_warns(options):
    data = generate("moons")
    with pytest.warns(ConvergenceWarning, match="stopped short of the optimum after 5 steps"):
        fitted = SVC(**options).fit(data.X, data.y)
    assert not fitted.certificate_.converged
    assert fitted.history_[-1].step == 5


def test_an_impossible_hard_margin_raises_and_leaves_no_model():
    estimator = SVC(C=float("inf"), kernel="linear").fit([[0], [1]], [0, 1])
    with pytest.raises(NotSeparableError) as refusal:
        estimator.fit([[0], [1], [2]], [0, 1, 0])
    assert pickle.loads(pickle.dumps(refusal.value)).rows == [0, 1, 2]
    with pytest.raises(NotFittedError):
        estimator.predict([[0]])


def test_the_library_does_not_import_flask():
    program = "import sys; from svm_core import SVC, SVR; assert 'flask' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
