"""The exact solver on tables: sparse, wide, of many classes, on threads and in little memory."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.metrics.pairwise import rbf_kernel
from threadpoolctl import threadpool_info, threadpool_limits

from svm_core import SVC, SVR
from svm_core.kernels import make_kernel
from svm_core.settings import Settings
from svm_core.solvers.exact.row_cache import RowCache
from svm_core.spaces import KernelSpace
from svm_core.sparse import SparseRows
from svm_core.threads import allow_threads, spread
from svm_core.training import fit, train


def table(count, columns, share=1.0, classes=2):
    random = np.random.default_rng(columns)
    X = random.uniform(size=(count, columns)) * (random.uniform(size=(count, columns)) < share)
    signal = X @ random.normal(size=columns)
    signal = signal / signal.std() + 0.3 * random.normal(size=count)
    return X, signal, signal.argsort().argsort() * classes // count


@pytest.mark.parametrize(
    ("columns", "share", "is_sparse", "in_strips"),
    [
        (7, 1, False, True),
        (300, 1, False, False),
        (300, 0.4, False, True),  # in several bands
        (90, 0.15, False, True),
        (90, 0.15, True, True),
        (900, 0.005, True, False),
    ],
)
def test_cached_rows_are_the_kernel_through_evictions(columns, share, is_sparse, in_strips):
    X = table(701, columns, share)[0]
    points = SparseRows(sparse.csr_array(X)) if is_sparse else X - X.mean(axis=0)
    gamma = 0.2 if columns * share < 100 else 0.02
    kernel, matrix = make_kernel("rbf", gamma), rbf_kernel(X, gamma=gamma)
    assert bool(kernel.strips(points, points)) == in_strips
    cache, random = RowCache(KernelSpace(kernel, points), 200 * 701), np.random.default_rng(0)
    for turn, moving in enumerate([0.2, 0.9, 0.1, 0.5, 0.3, 0.9, 0.0, 0.4]):
        cache.shrink((250 - 30 * turn) * 701)
        dual_coef = random.normal(size=701) * (random.uniform(size=701) < moving)
        rows = np.flatnonzero(random.uniform(size=701) < 0.3)
        assert np.abs(cache.values(dual_coef) - matrix @ dual_coef).max() < 1e-11
        gram = cache.gram(rows)[:, : len(rows)]  # without its padding
        assert np.abs(gram - matrix[np.ix_(rows, rows)]).max() < 1e-13
    weights = random.normal(size=(300, 3))
    sums = kernel.weighted_sum(points[:300], weights, points[100:])
    assert np.abs(sums - matrix[100:, :300] @ weights).max() < 1e-11


@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(("count", "columns"), [(401, 2), (450, 9), (1500, 9)])
def test_rows_made_on_demand_give_libsvms_machine(regression, count, columns):
    """The largest runs out of room for rows, and goes on in working sets."""
    X, signal, labels = table(count, columns)
    y, (ours, theirs) = (signal, (SVR, svm.SVR)) if regression else (labels, (SVC, svm.SVC))
    ours, theirs = ours(C=3).fit(X, y), theirs(C=3, tol=1e-6).fit(X, y)
    read = "predict" if regression else "decision_function"
    assert ours.certificate_.converged
    assert getattr(ours, read)(X) == pytest.approx(getattr(theirs, read)(X), abs=0.005)


def test_a_separable_table_at_a_large_c_is_left_with_no_slack():
    X = table(1500, 9)[0]
    X = X[np.abs(X[:, 0] - 0.5) > 0.1]
    signs = np.sign(X[:, 0] - 0.5)
    model = SVC(C=1e4).fit(X, signs)
    values = rbf_kernel(X, model.support_vectors_, gamma=1 / (9 * X.var())) @ model.dual_coef_[0]
    assert model.certificate_.converged
    assert (signs * (values + model.intercept_)).min() == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("is_sparse", [False, True])
@pytest.mark.parametrize("regression", [False, True])
@pytest.mark.parametrize(("columns", "C"), [(600, 0.1), (40, 10)])
def test_wide_linear_machines_agree_with_libsvm(is_sparse, regression, columns, C):
    X, signal, labels = table(500, columns, 0.1)
    y, weights = signal if regression else labels, np.linspace(0.5, 2, 500)
    ours, theirs = (SVR, svm.SVR) if regression else (SVC, svm.SVC)
    ours = ours(kernel="linear", C=C).fit(sparse.csr_array(X) if is_sparse else X, y, weights)
    theirs = theirs(kernel="linear", C=C, tol=1e-5).fit(X, y, weights)
    assert ours.certificate_.converged
    if columns > len(X):
        assert ours.model_.machines[0].method == "coordinate_descent"
    found = X @ sparse.csr_array(ours.coef_).toarray()[0] + ours.intercept_
    assert found == pytest.approx(X @ theirs.coef_[0] + theirs.intercept_, abs=0.01)


@pytest.mark.parametrize("classes", [2, 4])
def test_results_do_not_depend_on_the_number_of_threads(classes):
    X, _, y = table(1600, 60, classes=classes)
    results = []
    for threads in (1, 3):
        with threadpool_limits(threads):
            limits = threadpool_info()
            model = SVC().fit(X, y)
            results.append((model.dual_coef_.tolist(), model.decision_function(X).tolist()))
            assert threadpool_info() == limits
    assert results[0] == results[1]


def test_an_error_on_any_thread_reaches_the_caller():
    with allow_threads(3):
        assert spread(lambda k: k * k, range(50), most=3) == [k * k for k in range(50)]
        with pytest.raises(ZeroDivisionError):
            spread(lambda k: 1 / (k - 30), range(50), most=3)


@pytest.mark.parametrize(("count", "classes"), [(3000, 2), (3000, 20)])
def test_a_fit_stays_within_its_cache_size(count, classes):
    X, _, y = table(count, 40, classes=classes)
    SVC(cache_size=10).fit(X[:900], y[:900] % 2).predict(X)  # compiling is not counted
    tracemalloc.start()
    SVC(cache_size=10).fit(X, y).predict(X[:500])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6 + 8 * X.nbytes


def test_recording_leaves_coordinate_descent_on_its_path():
    X, _, y = table(450, 500, 0.1)
    settings = Settings(solver="exact", kernel="linear")
    *frames, recorded = train(X, y, settings, record=True)
    assert frames[-1].machines[0].method == "coordinate_descent"
    direct = fit(X, y, settings)
    assert recorded.machines[0].dual_coef.tolist() == direct.machines[0].dual_coef.tolist()
