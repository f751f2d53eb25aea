"""The machines that ν sets, and indefinite kernels, at the level of one problem."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn import svm

from svm_core import problem as problems
from svm_core.certificate import certify
from svm_core.kernels import make_kernel
from svm_core.kernels.features import exact_features
from svm_core.solvers import exact
from svm_core.solvers.protocol import Budget
from svm_core.spaces import FeatureSpace, KernelSpace

MACHINES = {"one_class": svm.OneClassSVM, "nu_svc": svm.NuSVC, "nu_svr": svm.NuSVR}
SHAPE = {"gamma": 0.8, "degree": 3, "coef0": 1.0}


def data(machine, count, dimension=2, seed=0):
    random = np.random.default_rng(seed)
    X = random.uniform(-0.5, 1.5, (count, dimension))
    signal = np.sin(2 * X[:, 0]) - X[:, -1] + 0.2 * random.normal(size=count)
    y = signal if machine == "nu_svr" else np.where(signal > np.median(signal), 1.0, -1.0)
    return X, y, random.uniform(0.5, 2, count)


def stated(machine, kernel, nu, X, y, weights):
    kernel = make_kernel(kernel, **SHAPE)
    features = exact_features(kernel, X.shape[1], 300)
    space = (
        FeatureSpace(features, X, machine != "one_class") if features else KernelSpace(kernel, X)
    )
    if machine == "one_class":
        return problems.one_class(space, weights, nu, 1e-3)
    state = problems.nu_classification if machine == "nu_svc" else problems.nu_regression
    return state(space, y, weights, nu, 1e-3)


def solved(problem):
    for pause in exact.solve(problem, Budget(10**7, lambda step: 1 << 60)):
        if pause.candidate and certify(problem, iterate := pause.iterate()).converged:
            return iterate
    pytest.fail("The solver gave up.")


@pytest.mark.parametrize(
    ("machine", "kernel", "nu", "shape"),
    list(product(MACHINES, ["linear", "poly", "rbf"], [0.4, 0.8], [(61, 2), (700, 2), (1300, 4)])),
)
def test_agrees_with_scikit_learn(machine, kernel, nu, shape):
    X, y, weights = data(machine, *shape)
    iterate = solved(stated(machine, kernel, nu, X, y, weights))
    oracle = MACHINES[machine](kernel=kernel, nu=nu, tol=1e-5, **SHAPE).fit(X, y, weights)
    expected = getattr(oracle, "decision_function", oracle.predict)(X)
    allowed = (2e-3 if len(X) < 100 else 1e-2) * max(np.abs(expected).max(), 1)
    assert iterate.values + iterate.intercept == pytest.approx(expected, abs=allowed)


@pytest.mark.parametrize(
    ("kernel", "count", "nu"), list(product(["linear", "rbf"], [7, 40], [0.97, 1]))
)
def test_a_tube_that_cannot_hold_nu_closes(kernel, count, nu):
    X, y, _ = data("nu_svr", count)
    iterate = solved(stated("nu_svr", kernel, nu, X, y, np.full(count, 30.0)))
    oracle = svm.NuSVR(kernel=kernel, nu=nu, C=30, tol=1e-7, **SHAPE).fit(X, y)
    assert iterate.values + iterate.intercept == pytest.approx(oracle.predict(X), abs=2e-3)


def test_one_class_points_around_the_origin_have_no_direction():
    X = np.random.default_rng(0).normal(size=(100, 2))
    iterate = solved(stated("one_class", "linear", 0.5, X, None, np.ones(100)))
    assert np.abs(iterate.values).max() < 1e-6


@pytest.mark.parametrize("machine", MACHINES)
def test_the_certificate_rejects_wrong_answers(machine):
    X, y, weights = data(machine, 60)
    problem = stated(machine, "rbf", 0.5, X, y, weights)
    iterate = solved(problem)

    def failed(wrong):
        return {test.name for test in certify(problem, wrong).tests if not test.passed}

    assert "kkt" in failed(replace(iterate, intercept=iterate.intercept + 0.05))
    # The optimum at another ν meets KKT at every point, but is not what was asked for.
    other = failed(solved(stated(machine, "rbf", 0.55, X, y, weights)))
    assert other - {"gap"} == {"balance" if machine == "one_class" else "nu"}
    if machine != "one_class":
        assert "kkt" in failed(replace(iterate, implied=iterate.implied * 1.2))


@pytest.mark.parametrize("machine", MACHINES)
def test_every_step_brackets_the_optimum_of_its_own_problem(machine):
    problem = stated(machine, "rbf", 0.5, *data(machine, 40))
    for pause, _ in zip(
        exact.solve(problem, Budget(10**7, lambda step: 1)), range(8), strict=False
    ):
        iterate = pause.iterate()
        verdict, equivalent = certify(problem, iterate), problem.equivalent(iterate)
        optimum = certify(equivalent, solved(equivalent)).primal
        assert verdict.dual - 1e-7 <= optimum <= verdict.primal + 1e-7


class Given:
    """A kernel whose points are row numbers of a matrix."""

    definite, name = False, "given"

    def __init__(self, matrix):
        self._matrix = matrix

    def matrix(self, left, right):
        return self._matrix[np.ix_(left[:, 0], right[:, 0])]

    def diagonal(self, points):
        return self._matrix.diagonal()[points[:, 0]]

    def weighted_sum(self, sources, weights, targets):
        return self.matrix(targets, sources) @ weights


@pytest.mark.parametrize("count", [80, 600])
@pytest.mark.parametrize("definite", [False, True])
def test_only_a_semidefinite_matrix_gives_a_bound(count, definite):
    X, y, _ = data("nu_svc", count)
    matrix = X @ X.T if definite else np.tanh(X @ X.T - 1)
    space = KernelSpace(Given(matrix), np.arange(count)[:, None])
    problem = problems.classification(space, y, np.ones(count), 1e-3)
    verdict = certify(problem, solved(problem))
    assert (verdict.bounded, np.isfinite(verdict.gap)) == (definite, definite)
    assert ("no bound" in repr(verdict)) != definite
