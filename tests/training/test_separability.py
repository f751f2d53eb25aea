import numpy as np
import pytest
from scipy.optimize import linprog

from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit


def hard(X, y, kernel="linear", **settings):
    return fit(
        np.array(X, float), np.array(y), Settings(kernel=kernel, hard_margin=True, **settings)
    )


def separable(X, y):
    sides = -y[:, None] * np.column_stack([X, np.ones(len(X))])
    program = linprog(np.zeros(sides.shape[1]), sides, -np.ones(len(X)), bounds=(None, None))
    return program.status == 0


@pytest.mark.parametrize("seed", range(30))
def test_the_verdict_is_a_linear_programs_at_any_scale(seed):
    random = np.random.default_rng(seed)
    count, dimension = random.choice([12, 60, 900]), random.choice([1, 2, 6])
    X = random.normal(size=(count, dimension))
    y = np.where(X[:, 0] + random.normal(size=count) * 4 / count > np.median(X[:, 0]), 1, -1)
    model = hard(X * 10.0 ** random.integers(-2, 4, dimension), y)
    assert (model.status != "not_separable") == separable(X, y)
    # A hair's-breadth margin has multipliers too large to sum to f, and then says so.
    tests = [test for machine in model.machines for test in machine.certificate.tests]
    assert {test.name for test in tests if not test.passed} <= {"expansion"}
    if model.overlap:
        rows = model.overlap.rows
        assert len(rows) <= dimension + 2
        assert not separable(X[rows], y[rows])


def test_hulls_go_round_each_class():
    overlap = hard([[0, 0], [2, 2], [0, 2], [2, 0], [1, 1.5], [3, 1.5]], [0, 0, 0, 0, 1, 1]).overlap
    assert "0312" in "".join(map(str, overlap.hulls[0])) * 2
    assert sorted(overlap.hulls[1]) == [4, 5]


def test_twins_are_named_with_their_pair_of_classes():
    overlap = hard([[0], [5], [1], [5], [7]], ["a", "b", "a", "c", "c"], "rbf").overlap
    assert (overlap.twins, overlap.rows.tolist(), overlap.classes) == (True, [1, 3], (1, 2))


def test_the_degree_decides_for_a_polynomial():
    data = generate("circles", noise=0.05)
    assert hard(data.X, data.y, "poly", degree=1).status == "not_separable"
    assert hard(data.X, data.y, "poly", degree=2).status == "converged"


def test_a_hairline_gap_is_separable():
    model = hard([[0, 0], [1, 0], [0.5, 1e-6], [0.5, 1]], [0, 0, 1, 1])
    assert model.status == "converged"
    assert 2 / model.machines[0].norm == pytest.approx(1e-6, rel=1e-3)


def test_points_that_the_kernel_cannot_tell_apart_clash():
    model = hard([[0.1, 0.7], [0.3, 0.2]], [0, 1], "poly", degree=2, coef0=0, standardize=True)
    assert model.status == "not_separable"


@pytest.mark.parametrize(
    ("name", "kernel", "most"),
    [
        ("overlapping", "linear", 0.2),
        ("outlier", "linear", 0.02),
        ("circles", "linear", 0.45),
        ("xor", "poly", 0.2),
        ("blobs", "linear", 0.2),
    ],
)
def test_the_removal_gives_a_margin_and_is_small(name, kernel, most):
    data = generate(name, noise=0.4 if name in ("xor", "blobs") else 0.2)
    data.y[0] = data.y[data.y != data.y[0]][0]  # so that even a clean set clashes
    remove = hard(data.X, data.y, kernel, degree=2).overlap.remove
    X, y = np.delete(data.X, remove, axis=0), np.delete(data.y, remove)
    assert hard(X, y, kernel, degree=2).status == "converged"
    assert set(y) == set(data.y)
    assert 0 < len(remove) <= most * len(data.y)


def test_of_twins_the_rarer_label_is_removed():
    assert hard([[0], [0], [0], [1]], [0, 1, 0, 1], "rbf").overlap.remove.tolist() == [1]
    assert not len(hard([[0], [0]], [0, 1]).overlap.remove)
