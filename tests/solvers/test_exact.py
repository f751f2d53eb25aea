import tracemalloc

import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core.data import generate
from svm_core.model.advice import advise
from svm_core.settings import Settings
from svm_core.training import fit


def exact(X, y, start=None, **settings):
    return fit(X, y, Settings(solver="exact", **settings), start=start)


@pytest.mark.parametrize("name", ["moons", "xor", "sinc"])
@pytest.mark.parametrize("size", [200, 2000])
@pytest.mark.parametrize("C", [0.01, 1e6])
@pytest.mark.parametrize(
    "kernel",
    [
        {"kernel": "linear"},
        {"kernel": "poly", "degree": 6, "gamma": 1},
        {"gamma": 0.01},
        {"gamma": 1000},
    ],
    ids=str,
)
def test_the_sliders_corners_converge(name, size, C, kernel):
    data = generate(name, size=size)
    assert exact(data.X, data.y, task=data.task, C=C, **kernel).status == "converged"


@pytest.mark.parametrize("size", [100, 1000])
@pytest.mark.parametrize("C", [1, 1e6])
def test_columns_far_apart_in_scale_converge(size, C):
    data = generate("overlapping", size=size)
    X = data.X * [10, 30_000] + [40, 70_000]
    certificate = exact(X, data.y, kernel="linear", C=C).machines[0].certificate
    # At a huge C the optimum is still found, but its multipliers are too coarse to sum to f.
    failed = [test.name for test in certificate.tests if not test.passed]
    assert failed == ([] if C == 1 else ["expansion"])


@pytest.mark.parametrize("seed", range(40))
def test_a_converged_models_multipliers_give_its_f_at_any_scale(seed):
    random = np.random.default_rng(seed)
    plain = random.normal(size=(random.choice([10, 60, 600]), random.integers(1, 5)))
    y = plain.sum(axis=1) + random.normal(size=len(plain)) / 2 > 0
    X = plain * 10 ** random.uniform(-2, 5, plain.shape[1]) + random.choice([0, 2000, 1.7e9])
    model = exact(X, y, kernel=["linear", "poly"][seed % 2], C=10 ** random.uniform(-2, 7))
    [machine], points = model.machines, model.points
    miss = model.kernel.matrix(points, points) @ machine.dual_coef - machine.function(points)
    assert model.stop_reason == "precision" or np.abs(miss).max() < 0.02


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("size", [100, 1500])
def test_the_hard_margin_leaves_no_slack(kernel, size):
    data = generate("separable", size=size)
    machine = exact(data.X, data.y, kernel=kernel, hard_margin=True).machines[0]
    oracle = SVC(kernel=kernel, C=1e9, coef0=1, tol=1e-8).fit(data.X, data.y)
    assert machine.certificate.converged
    assert (data.y * machine.decision).min() == pytest.approx(1, abs=1e-3)
    assert machine.norm**2 == pytest.approx(np.abs(oracle.dual_coef_).sum(), rel=1e-3)


def test_a_hard_margin_beyond_floating_point_says_so():
    data = generate("overlapping")
    model = exact(data.X, data.y, gamma=0.01, hard_margin=True)
    assert (model.status, model.stop_reason) == ("stopped", "precision")
    assert "precision" in [notice.code for notice in advise(model)]


def test_a_warm_start_reaches_the_same_model_sooner():
    data = generate("moons")
    cold = exact(data.X, data.y, C=1200)
    warm = exact(data.X, data.y, C=1200, start=exact(data.X, data.y, C=1000))
    assert warm.machines[0].decision == pytest.approx(cold.machines[0].decision, abs=1e-6)
    assert warm.step < cold.step / 3


def test_memory_is_far_below_a_full_kernel_matrix():
    data = generate("moons", size=12_000)
    tracemalloc.start()
    model = exact(data.X, data.y, gamma=30)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.status == "converged"
    assert peak < 12_000**2 * 8 / 10
