import numpy as np
import pytest

from svm_core.data import generate
from svm_core.kernels import grid_points, make_kernel
from svm_core.kernels.landmarks import choose_landmarks
from svm_core.settings import Settings
from svm_core.training import fit


def agreement(X, y, places, **settings):
    sgd, exact = (fit(X, y, Settings(solver=solver, **settings)) for solver in ("sgd", "exact"))
    assert sgd.status == "converged"
    return sgd.approximation, min((sgd.predict(p) == exact.predict(p)).mean() for p in places)


@pytest.mark.parametrize("name", ["moons", "spirals", "blobs"])
@pytest.mark.parametrize("C", [0.01, 1, 1000])
def test_automatic_features_give_the_exact_machine_across_the_sliders(name, C):
    data = generate(name, size=160)
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    plane = grid_points(*np.linspace(low - (high - low) / 8, high + (high - low) / 8, 60).T)
    for gamma in (0.01, "scale", 30, 1000):
        places = plane, generate(name, size=1000, seed=1).X
        features, share = agreement(data.X, data.y, places, C=C, gamma=gamma)
        assert share >= 0.98, gamma
        assert features.kind == {"scale": "fourier", 1000: "landmarks"}.get(gamma, features.kind)


@pytest.mark.parametrize("count", [4, 6, 10, 20])
def test_a_small_drawing_has_no_false_boundary_in_the_empty_plane_around_it(count):
    random, y = np.random.default_rng(count), np.arange(count) % 2 * 2 - 1
    plane = grid_points(np.linspace(-1.9, 1.9, 60), np.linspace(-1.3, 1.3, 60))
    for _ in range(10):
        X = random.normal(size=(count, 2)) * 0.25 + np.outer(y, random.normal(size=2) * 0.3)
        # A large C leaves a support vector free. With none, a whole range of b is optimal.
        assert agreement(X, y, [plane], C=10)[1] >= 0.98


def test_a_wide_kernel_on_offset_columns_is_copied_closely():
    random = np.random.default_rng(0)
    X = random.normal(size=(1600, 100))
    y, X = X @ random.normal(size=100) > 0, X + np.arange(100)
    assert agreement(X[:600], y[:600], [X[600:]], C=100)[1] >= 0.98


def test_a_chosen_number_stays_fourier_and_is_measured():
    data = generate("spirals")
    model = fit(data.X, data.y, Settings(gamma=1000, n_components=32))
    features = model.approximation
    assert (model.status, features.kind, features.count) == ("converged", "fourier", 32)
    assert not features.faithful
    assert features.disagreement > 0.2


def test_with_no_room_for_faithful_features_the_run_is_stopped():
    data = generate("spirals")
    model = fit(data.X, data.y, Settings(gamma=1000), memory_mb=0.05)
    assert (model.status, model.stop_reason) == ("stopped", "features")


@pytest.mark.parametrize(("gamma", "dimension"), [(0.01, 2), (3, 2), (1000, 2), (0.1, 8)])
def test_landmarks_reproduce_the_kernel_to_the_error_asked(gamma, dimension):
    points = np.random.default_rng(0).normal(size=(300, dimension))
    kernel = make_kernel("rbf", gamma)
    features, enough = choose_landmarks(kernel, points, 1e-9, 300, lambda: False)
    z = features.transform(points)
    assert enough
    assert np.abs(z @ z.T - kernel.matrix(points, points)).max() < 2e-9


def test_a_large_regression_is_faithful_past_the_ends_of_its_data():
    data = generate("sinc", size=1500)
    X, y = data.X[~data.test], data.y[~data.test]
    line = np.linspace(X.min() - np.ptp(X) / 10, X.max() + np.ptp(X) / 10, 300)[:, None]
    settings = {"task": "regression", "C": 100, "gamma": 100}
    sgd, exact = (fit(X, y, Settings(solver=solver, **settings)) for solver in ("sgd", "exact"))
    assert np.std(sgd.predict(line) - exact.predict(line)) < 0.03 * y.std()
