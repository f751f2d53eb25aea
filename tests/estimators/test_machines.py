"""Every machine with every kernel, dense and sparse, against scikit-learn."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.metrics.pairwise import laplacian_kernel, pairwise_kernels, rbf_kernel
from sklearn.model_selection import cross_val_score

import svm_core
from svm_core import SVC, NuSVC

pytestmark = pytest.mark.filterwarnings("ignore::svm_core.errors.AdviceWarning")

MACHINES = ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"]
KERNELS = {
    "linear": {},
    "rbf": {"gamma": 0.3},
    "poly": {"gamma": 0.3, "degree": 2, "coef0": 1},
    "sigmoid": {"gamma": 0.02, "coef0": -0.5},
    "laplacian": {"gamma": 0.3},
}


def problem(machine, seed, count=70, classes=2):
    random = np.random.default_rng(seed)
    X = (random.normal(size=(count + 20, 6)) + 1) * (random.random((count + 20, 6)) < 0.6)
    t = (X[:, 0] - X[:, 1] + random.normal(size=len(X)) / 3)[:count]
    y = t if "SVR" in machine else t.argsort().argsort() * classes // count
    return X[:count], y, random.uniform(0.5, 2, count), X[count:]


def outputs(fitted, X):
    return getattr(fitted, "decision_function", fitted.predict)(X)


def dense(table):
    return table.toarray() if sparse.issparse(table) else table


def squared_norm(fitted, gram):
    dual_coef = dense(fitted.dual_coef_)[0]
    return dual_coef @ gram[np.ix_(fitted.support_, fitted.support_)] @ dual_coef


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array], ids=["dense", "sparse"])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_agreement_with_scikit_learn(machine, kernel, container, seed):
    X, y, weights, new = problem(machine, seed)
    between = partial(pairwise_kernels, metric=kernel, **KERNELS[kernel])
    gram = between(X, X)
    ours = getattr(svm_core, machine)(kernel=kernel, tol=1e-8, **KERNELS[kernel])
    ours.fit(container(X), y, weights)
    theirs = getattr(svm, machine)(kernel="precomputed", tol=1e-9).fit(gram, y, weights)
    assert ours.certificate_.converged
    assert ours.certificate_.bounded == (kernel != "sigmoid")
    assert outputs(ours, container(new)) == pytest.approx(
        outputs(theirs, between(new, X)), abs=2e-3
    )
    assert squared_norm(ours, gram) == pytest.approx(squared_norm(theirs, gram), rel=1e-3)
    if kernel != "sigmoid":
        assert ours.certificate_.dual == pytest.approx(
            dual(machine, theirs, gram, y, ours), rel=1e-4
        )


def dual(machine, fitted, gram, y, ours):
    """The dual objective at scikit-learn's coefficients."""
    dual_coef = fitted.dual_coef_[0]
    targets = y if "SVR" in machine else 2 * y - 1 if "SVC" in machine else 0 * y
    tube = (ours.model_.tube or 0) * np.abs(dual_coef).sum()
    return targets[fitted.support_] @ dual_coef - tube - squared_norm(fitted, gram) / 2


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("machine", ["SVC", "NuSVC"])
def test_sparse_attributes_of_many_classes_are_scikit_learns(machine, kernel):
    X, y, _, new = problem(machine, 0, classes=4)
    X = sparse.csr_matrix(X)
    kinds = getattr(svm_core, machine), getattr(svm, machine)
    ours, theirs = (kind(kernel=kernel, tol=1e-9).fit(X, y) for kind in kinds)
    names = ["support_", "support_vectors_", "dual_coef_", "intercept_", "class_weight_"]
    for name in [*names, "fit_status_", "shape_fit_"] + ["coef_"] * (kernel == "linear"):
        mine, expected = getattr(ours, name), getattr(theirs, name)
        assert sparse.issparse(mine) == sparse.issparse(expected)
        assert dense(mine) == pytest.approx(dense(expected), abs=5e-3)
    assert ours.decision_function(new) == pytest.approx(theirs.decision_function(new), abs=1e-3)


@pytest.mark.parametrize("options", [{"standardize": True}, {"solver": "sgd"}, {"gamma": 0.2}])
def test_sparse_rows_give_the_dense_model_even_far_from_the_origin(options):
    X, y, _, new = problem("SVC", 0)
    X, new = (rows + np.eye(6)[2] * 1e9 for rows in (X, new))
    estimator = SVC(**options, tol=1e-4)
    expected = clone(estimator).fit(X, y).decision_function(new)
    decision = estimator.fit(sparse.coo_array(X), y).decision_function(sparse.csc_array(new))
    assert decision == pytest.approx(expected, abs=1e-3)


def peak_megabytes(work):
    work()  # once to compile
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_sparse_rows_are_never_made_dense(kernel):
    X = sparse.random_array((500, 200_000), density=2e-4, rng=0, format="csr")  # 800 MB if dense
    y = np.arange(500) % 3
    assert peak_megabytes(lambda: SVC(kernel=kernel).fit(X, y).predict(X)) < 60


@pytest.mark.slow
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_many_classes_stay_within_the_cache(kernel):
    random = np.random.default_rng(0)
    y = np.arange(2000) % 50
    X = random.normal(size=(2000, 100)) + random.normal(size=(50, 100))[y]
    estimator = SVC(kernel=kernel, cache_size=5)
    assert peak_megabytes(lambda: estimator.fit(X, y).decision_function(X)) < 40


@pytest.mark.parametrize("machine", MACHINES)
def test_a_kernel_of_ones_own(machine):
    X, y, _, new = problem(machine, 0, classes=3)
    kind = partial(getattr(svm_core, machine), tol=1e-8)
    expected = outputs(kind(kernel="laplacian", gamma=1 / 6).fit(X, y), new)
    called = kind(kernel=laplacian_kernel).fit(X.tolist(), y)
    given = kind(kernel="precomputed").fit(laplacian_kernel(X), y)
    assert outputs(called, new) == pytest.approx(expected, abs=1e-5)
    assert outputs(given, laplacian_kernel(new, X)) == pytest.approx(expected, abs=1e-5)


def test_cross_validation_cuts_a_precomputed_matrix_both_ways():
    X, y = load_iris(return_X_y=True)
    scores = cross_val_score(SVC(kernel="precomputed"), rbf_kernel(X, gamma=0.2), y)
    assert (scores == cross_val_score(SVC(gamma=0.2), X, y)).all()


def test_an_infeasible_nu_is_refused_with_one_that_works():
    X, y = np.arange(7.0)[:, None], [0, 0, 0, 0, 1, 1, 2]
    with pytest.raises(ValueError, match=r"largest that would do is 0\.4\."):
        NuSVC().fit(X, y)
    assert NuSVC(nu=0.4).fit(X, y).fit_status_ == 0


@pytest.mark.parametrize("absent", range(4))
@pytest.mark.parametrize("options", [{}, {"kernel": "linear"}, {"class_weight": "balanced"}])
def test_a_class_with_no_weight_is_left_out(absent, options):
    X, y, weights, new = problem("SVC", 0, classes=4)
    kept = y != absent
    whole = SVC(**options).fit(X, y, weights * kept)
    without = SVC(**options).fit(X[kept], y[kept], weights[kept])
    scores = whole.decision_function(new)
    assert np.delete(scores, absent, 1) == pytest.approx(without.decision_function(new))
    assert (scores.argmin(axis=1) == absent).all()
    assert (whole.predict(new) == without.predict(new)).all()
    assert (whole.n_support_[absent], len(whole.intercept_)) == (0, 6)


def test_two_classes_left_of_three_keep_their_labels():
    X, y = np.arange(6.0)[:, None], np.array(list("aabbcc"))
    fitted = SVC(kernel="linear", class_weight={"a": 0}, decision_function_shape="ovo").fit(X, y)
    assert fitted.predict(X).tolist() == list("bbbbcc")
    assert fitted.decision_function(X) == pytest.approx(X @ fitted.coef_.T + fitted.intercept_)
