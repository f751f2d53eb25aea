"""Seeded random problems, against scikit-learn and under changes that should not matter."""

from itertools import product

import numpy as np
import pytest
from sklearn import svm
from sklearn.metrics.pairwise import pairwise_kernels

from svm_core import SVC, SVR

TASKS = ["classification", "regression"]
KERNELS = ["linear", "poly", "rbf"]
SOLVERS = ["exact", "sgd"]
GRID = [(*cell, seed) for seed, cell in enumerate(product(TASKS, KERNELS, SOLVERS, [0.1, 1, 30]))]
# How far f may lie from the optimum's: SGD stops at 1e-3, and its RBF kernel is approximate.
MARGIN = {"exact": 2e-3, "sgd": 0.03}


def problem(task, seed, count=80, dimension=2):
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (count, dimension))
    signal = np.sin(3 * X[:, 0]) + X[:, -1] + 0.3 * random.normal(size=count)
    return X, signal if task == "regression" else np.where(signal > 0, 1, -1)


def estimators(task, kernel, solver, C):
    shared = {"kernel": kernel, "C": C, "gamma": 0.8, "coef0": 1}
    ours, theirs = (SVR, svm.SVR) if task == "regression" else (SVC, svm.SVC)
    return ours(solver=solver, n_components=512, **shared), theirs(tol=1e-6, **shared)


def values(estimator, X):
    return getattr(estimator, "decision_function", estimator.predict)(X)


def assert_agreement(ours, theirs, X, y):
    ours.fit(X, y)
    theirs.fit(X, y)
    beta, vectors = theirs.dual_coef_[0], theirs.support_vectors_
    shape = {"gamma": theirs.gamma, "coef0": theirs.coef0}
    gram = pairwise_kernels(vectors, metric=theirs.kernel, filter_params=True, **shape)
    optimum = (
        y[theirs.support_] @ beta - theirs.epsilon * np.abs(beta).sum() - beta @ gram @ beta / 2
    )
    assert ours.certificate_.converged
    assert ours.certificate_.primal == pytest.approx(optimum, rel=2e-3)
    assert ours.certificate_.dual == pytest.approx(optimum, rel=1e-3)
    assert values(ours, X) == pytest.approx(values(theirs, X), abs=ours_margin(ours, X))


def ours_margin(ours, X):
    # Past one working set the exact solver, like LIBSVM, stops at its tolerance.
    return MARGIN[ours.solver] if len(X) <= 200 else 0.02


@pytest.mark.parametrize(("task", "kernel", "solver", "C", "seed"), GRID)
def test_agrees_with_scikit_learn(task, kernel, solver, C, seed):
    assert_agreement(*estimators(task, kernel, solver, C), *problem(task, seed))


@pytest.mark.parametrize(("task", "kernel", "dimension"), list(product(TASKS, KERNELS, [1, 2, 15])))
def test_agrees_on_larger_problems(task, kernel, dimension):
    C = 0.01 if (kernel, dimension) == ("poly", 15) else 1  # LIBSVM takes minutes on that at C = 1
    assert_agreement(*estimators(task, kernel, "exact", C), *problem(task, 7, 1100, dimension))


@pytest.mark.parametrize(("task", "kernel", "solver", "C", "seed"), GRID)
def test_row_order_labels_and_origin_do_not_matter(task, kernel, solver, C, seed):
    X, y = problem(task, seed)
    ours = estimators(task, kernel, solver, C)[0]
    expected = pytest.approx(values(ours.fit(X, y), X), abs=1e-6 if solver == "exact" else 0.03)

    order = np.random.default_rng(seed).permutation(len(y))
    assert values(ours.fit(X[order], y[order]), X) == expected
    if task == "classification":
        assert -values(ours.fit(X, np.where(y > 0, "ant", "bee")), X) == expected
    if kernel != "poly":
        shifted = X + np.array([1e6, -300])
        assert values(ours.fit(shifted, y), shifted) == expected
