"""The exact solver on tables: sparse, wide, of many classes, on threads and in little memory."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from sklearn.metrics.pairwise import rbf_kernel
from threadpoolctl import threadpool_info, threadpool_limits

from svm_core import SVC, SVR
from svm_core.kernels import inner_products, make_kernel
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
    ("columns", "share", "is_sparse", "kind"),
    [
        (7, 1, False, inner_products.DenseProducts),
        (90, 1, False, inner_products.DenseProducts),
        (90, 0.15, False, inner_products.ThinProducts),
        (90, 0.15, True, inner_products.ThinProducts),
        (900, 0.005, True, inner_products.ScatteredProducts),
    ],
)
def test_cached_rows_are_the_kernel_through_evictions(columns, share, is_sparse, kind):
    X = table(701, columns, share)[0]
    points = SparseRows(sparse.csr_array(X)) if is_sparse else X - X.mean(axis=0)
    assert isinstance(inner_products.about_any_origin(points, points), kind)
    kernel, matrix = make_kernel("rbf", 0.2), rbf_kernel(X, gamma=0.2)
    cache, random = RowCache(KernelSpace(kernel, points), 200 * 701), np.random.default_rng(0)
    for turn, moving in enumerate([0.2, 0.9, 0.1, 0.5, 0.3, 0.9, 0.0, 0.4]):
        cache.shrink((250 - 30 * turn) * 701)
        dual_coef = random.normal(size=701) * (random.uniform(size=701) < moving)
        rows = np.flatnonzero(random.uniform(size=701) < 0.3)
        assert np.abs(cache.values(dual_coef) - matrix @ dual_coef).max() < 1e-11
        assert np.abs(cache.gram(rows) - matrix[np.ix_(rows, rows)]).max() < 1e-13
    weights = random.normal(size=(300, 3))
    sums = kernel.weighted_sum(points[:300], weights, points[100:])
    assert np.abs(sums - matrix[100:, :300] @ weights).max() < 1e-11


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
