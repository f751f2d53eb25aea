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
from sklearn.utils._param_validation import InvalidParameterError
from sklearn.utils.estimator_checks import parametrize_with_checks

from svm_core import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from svm_core.data import generate
from svm_core.errors import AdviceWarning, NotSeparableError


def expected_failures(estimator):
    """scikit-learn's own estimators fail these too."""
    failures = {}
    if estimator.gamma == "scale":
        for kind in ("dense", "sparse"):
            failures[f"check_sample_weight_equivalence_on_{kind}_data"] = "γ ignores the weights"
    if isinstance(estimator, NuSVC):
        failures["check_class_weight_classifiers"] = "weights so uneven make ν infeasible"
    return failures


@pytest.mark.filterwarnings("ignore::svm_core.errors.AdviceWarning")
@parametrize_with_checks(
    [
        *(kind() for kind in (SVC, SVR, NuSVC, NuSVR, OneClassSVM)),
        *(kind(gamma=0.5) for kind in (SVC, SVR, NuSVR, OneClassSVM)),
        NuSVC(gamma=0.5, nu=0.2),
    ],
    expected_failed_checks=expected_failures,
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


def noisy(count=60):
    random = np.random.default_rng(0)
    X = random.normal(size=(count, 3))
    return X, (X[:, 0] + random.normal(size=count) / 2 > 0).astype(int)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("solver", ["exact", "sgd"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("count", [60, 450])
def test_constant_data_gives_a_constant_model(solver, kernel, count):
    X, y = noisy(count)
    flat = SVR(solver=solver, kernel=kernel, epsilon=0).fit(X, np.full(count, 0.1))
    assert (len(flat.support_), flat.intercept_[0]) == (0, 0.1)
    blind = SVC(solver=solver, kernel=kernel).fit(np.full(X.shape, 0.1), y)
    assert np.abs(blind.decision_function(X[:1] * 0 + 0.1)) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("scale", [1e5, 1e6, 1e7])
def test_the_certified_values_are_the_predicted_ones_at_large_scales(scale):
    X, y = noisy()
    fitted = SVC(kernel="linear").fit(X * scale, y)
    certified = fitted.model_.machines[0].decision
    assert fitted.decision_function(X * scale) == pytest.approx(certified, abs=1e-9)


def test_attributes_line_up_with_the_rows_of_x():
    X, y = noisy()
    fitted = SVC().fit(X, y, sample_weight=np.arange(60) % 2)
    hinge = np.maximum(1 - (2 * y - 1) * fitted.decision_function(X), 0)
    assert fitted.slack_[1::2] == pytest.approx(hinge[1::2], abs=1e-9)
    assert np.isnan(fitted.slack_[::2]).all()
    assert (fitted.support_vectors_ == X[fitted.support_]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"class_weight": {1: np.inf}}, "finite and not negative"),
        ({"class_weight": {0: -1}}, "finite and not negative"),
        ({"class_weight": {0: 0}}, "class 0 has a weight of zero"),
        ({"kernel": "sigmoid", "solver": "sgd"}, "needs the exact solver"),
        ({"kernel": "precomputed"}, "must be a square matrix, not 60×3"),
    ],
)
def test_bad_parameters_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        SVC(**options).fit(*noisy())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_iter", None),
        ("cache_size", -1),
        ("gamma", -1),
        ("kernel", "cubic"),
        ("tol", 0),
        ("nu", None),
        ("nu", 1.5),
        ("class_weight", "even"),
        ("decision_function_shape", "all"),
        ("random_state", "x"),
    ],
)
def test_bad_parameters_get_scikit_learns_kind_of_error(name, value):
    with pytest.raises(InvalidParameterError, match=f"The '{name}' parameter of NuSVC must be ."):
        NuSVC(**{name: value}).fit(*noisy())


@pytest.mark.filterwarnings("ignore::svm_core.errors.AdviceWarning")
@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize(
    "options",
    [
        {"gamma": 0},
        {"kernel": "poly", "degree": 0},
        {"kernel": "poly", "gamma": 0},
        {"kernel": "poly", "degree": 1, "coef0": -2},
        {"kernel": "linear", "degree": 500, "gamma": 1e99, "coef0": -1e20},
        {"shrinking": False, "C": 1e-15},
    ],
    ids=str,
)
def test_what_scikit_learn_accepts_is_accepted(options, columns):
    X, y = noisy()
    X = X[:, :columns]
    ours, theirs = (kind(tol=1e-8, **options).fit(X, y) for kind in (SVC, svm.SVC))
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-4)


@pytest.mark.parametrize("solver", ["exact", "sgd"])
@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("scale", [1e-60, 1e45])
def test_the_default_gamma_makes_units_irrelevant(scale, kernel, solver):
    X, y = noisy()
    plain, scaled = (SVC(kernel=kernel, solver=solver).fit(X * unit, y) for unit in (1, scale))
    assert scaled.decision_function(X * scale) == pytest.approx(
        plain.decision_function(X), abs=0.02
    )


def test_a_sum_over_support_vectors_that_misses_f_is_not_called_converged():
    X, y = noisy()
    with pytest.warns(ConvergenceWarning, match="Standardise"):
        fitted = SVC(kernel="poly", C=1e-6).fit(X[:, :1] + 1e6, y)
    vectors = fitted.support_vectors_
    kernel = fitted.model_.kernel.matrix(vectors, vectors)
    misses = fitted.dual_coef_ @ kernel + fitted.intercept_ - fitted.decision_function(vectors)
    assert 0.01 < np.abs(misses).max() < 10 * fitted.certificate_.expansion_error


def test_numbers_too_small_to_square_are_refused_unless_standardised():
    X, y = noisy()
    with pytest.raises(ValueError, match="too small"):
        SVC().fit(X * 1e-200, y)
    plain, tiny = (SVC(standardize=True).fit(X * unit, y) for unit in (1, 1e-200))
    assert tiny.decision_function(X * 1e-200) == pytest.approx(plain.decision_function(X))


def test_verbose_prints_the_verdict(capsys):
    SVC(verbose=True).fit(*noisy())
    assert "60 of 60 points meet KKT" in capsys.readouterr().out


def test_advice_and_step_counts_reach_the_estimator():
    X = np.arange(10.0)[:, None]
    with pytest.warns(AdviceWarning, match="No training point is predicted as True"):
        fitted = SVC(kernel="linear", C=0.1).fit(X, X[:, 0] == 9)
    assert [notice.code for notice in fitted.warnings_] == ["class_ignored"]
    with pytest.warns(ConvergenceWarning):
        capped = SVC(solver="sgd", update="plain", max_iter=100).fit(*noisy())
    assert capped.n_iter_.tolist() == [100]
