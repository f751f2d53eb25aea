import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.kernel_approximation import RBFSampler

from svm_core.kernels import grid_points, make_kernel
from svm_core.kernels.features import exact_features
from svm_core.kernels.fourier import FourierFeatures
from svm_core.lanes import exp_below_zero


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def rbf(left, right, gamma):
    return np.exp(-gamma * cdist(left, right, "sqeuclidean"))


@pytest.mark.parametrize("dimension", [1, 2, 7])
@pytest.mark.parametrize("shift", [0, 1e6])
def test_rbf_matrix(dimension, shift):
    points = normal(60, dimension) + shift
    assert make_kernel("rbf", 0.7).matrix(points, points) == pytest.approx(
        rbf(points, points, 0.7), abs=1e-13
    )


def test_the_exponential_is_exact_to_rounding_and_vanishes_far_out():
    exponents = -np.concatenate([[0.0], np.geomspace(1e-18, 99.9, 5000)])
    found = np.array([exp_below_zero(exponent) for exponent in exponents])
    assert (np.abs(found / np.exp(exponents) - 1) <= 3e-16 * (2 - exponents)).all()
    assert [exp_below_zero(exponent) for exponent in (-100.1, -1e300, -np.inf)] == [0, 0, 0]


@pytest.mark.parametrize("dimension", [1, 2, 5])
@pytest.mark.parametrize("gamma", [0.001, 1, 30, 1e5])
@pytest.mark.parametrize("count", [20, 1500])
def test_sums_are_exact_to_rounding_near_and_far(dimension, gamma, count):
    sources, weights = normal(count, dimension), normal(count, seed=1)
    targets = np.vstack([sources, 4 * normal(300, dimension, seed=2), 1e40 * sources[:3]])
    sums = make_kernel("rbf", gamma).weighted_sum(sources, weights, targets)
    assert sums == pytest.approx(rbf(targets, sources, gamma) @ weights, abs=1e-11)


@pytest.mark.parametrize("coef0", [0, 1.5])
@pytest.mark.parametrize(("dimension", "degree"), [(1, 1), (2, 3), (4, 5)])
def test_polynomial_features_give_the_kernel(dimension, degree, coef0):
    kernel, points = make_kernel("poly", 0.6, degree, coef0), normal(30, dimension)
    features = exact_features(kernel, dimension, 1000).transform(points)
    expected = (0.6 * points @ points.T + coef0) ** degree
    assert features @ features.T == pytest.approx(expected)
    assert kernel.matrix(points, points) == pytest.approx(expected)


@pytest.mark.parametrize(
    "features",
    [
        exact_features(make_kernel("linear"), 2, 9),
        exact_features(make_kernel("poly"), 2, 99),
        FourierFeatures(2, 2, 50, 0),
    ],
)
def test_features_on_a_grid(features):
    xs, ys, weights = normal(7), normal(5, seed=1), normal(features.size)
    expected = features.transform(grid_points(xs, ys)) @ weights
    assert features.apply_on_grid(xs, ys, weights).ravel() == pytest.approx(expected)


@pytest.mark.parametrize("name", ["rbf", "poly", "sigmoid", "laplacian"])
@pytest.mark.parametrize("count", [9, 900])
def test_kernel_sums_on_a_grid(name, count):
    xs, ys, sources, weights = 3 * normal(7), normal(5, seed=1), normal(count, 2), normal(count)
    expected = make_kernel(name).matrix(grid_points(xs, ys), sources) @ weights
    assert make_kernel(name).grid_sum(sources, weights, xs, ys).ravel() == pytest.approx(
        expected, rel=1e-10
    )


def test_fourier_features_have_the_kernels_scale():
    z = FourierFeatures(0.5, 2, 256, 0).transform(np.array([[0.0, 0], [1, 1]]))
    assert z[0] @ z[1] == pytest.approx(np.exp(-1), abs=1e-3)
    assert z[1] @ z[1] == pytest.approx(1, abs=1e-12)


def test_fourier_features_beat_independent_draws():
    points = normal(150, 2) / 2
    theirs = RBFSampler(gamma=2, n_components=256, random_state=0).fit_transform(points)
    their_error = np.sqrt(np.mean((theirs @ theirs.T - rbf(points, points, 2)) ** 2))
    ours = FourierFeatures(2, 2, 256, 0).transform(points)
    assert np.sqrt(np.mean((ours @ ours.T - rbf(points, points, 2)) ** 2)) < their_error / 10


def test_an_unknown_kernel_is_an_error():
    with pytest.raises(ValueError, match="not 'cubic'"):
        make_kernel("cubic")
