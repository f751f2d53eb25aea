import numpy as np
import pytest
from scipy.optimize import linprog

from svm_core.data import catalogue, generate
from svm_core.data.datasets import GENERATED, NAMES
from svm_core.errors import InputError


def is_separable(X, y):
    rows = -y[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(np.zeros(3), rows, -np.ones(len(X)), bounds=(None, None)).success


@pytest.mark.parametrize("name", GENERATED)
@pytest.mark.parametrize(("size", "noise"), [(8, 0), (200, 0.2), (1001, 1)])
def test_a_generated_set_has_its_size_and_stays_in_view(name, size, noise):
    data = generate(name, size=size, noise=noise)
    assert data.X.shape == (size, 1 if data.task == "regression" else 2)
    assert np.abs(data.X).max() <= 1.2
    assert data.task == "classification" or np.abs(data.y).max() <= 1.2


@pytest.mark.parametrize("name", NAMES)
def test_the_seed_fixes_the_points_and_the_split(name):
    first, again, other = (generate(name, seed=seed) for seed in (3, 3, 4))
    assert np.array_equal(first.X, again.X)
    assert np.array_equal(first.test, again.test)
    assert not np.array_equal(first.test, other.test)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("noise", [0, 0.2, 1])
def test_separable_is_separable_at_any_noise(seed, noise):
    data = generate("separable", size=500, noise=noise, seed=seed)
    assert is_separable(data.X, data.y)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("size", [8, 200])
def test_exactly_one_training_outlier_breaks_the_hard_margin(seed, size):
    data = generate("outlier", size=size, seed=seed)
    moved = (data.X != generate("separable", size=size, seed=seed).X).any(axis=1)
    assert moved.sum() == 1
    assert not is_separable(data.X[~data.test], data.y[~data.test])
    assert is_separable(data.X[~moved], data.y[~moved])


def test_imbalanced_is_nine_to_one_in_both_parts():
    data = generate("imbalanced")
    assert np.unique_counts(data.y[~data.test]).counts.tolist() == [144, 16]
    assert np.unique_counts(data.y[data.test]).counts.tolist() == [36, 4]


def test_a_larger_test_share_moves_no_point_and_leaves_every_class_in_training():
    few, many = (generate("blobs", size=12, test_share=share) for share in (0.3, 0.9))
    assert np.array_equal(few.X, many.X)
    assert many.test[few.test].all()
    assert set(many.y[~many.test]) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("name", "shape", "first_point", "first_target"),
    [
        ("iris", (150, 2), [1.4, 0.2], "setosa"),
        ("wine", (178, 2), [14.23, 3.06], "class_0"),
        ("breast_cancer", (569, 2), [25.38, 0.2654], "malignant"),
        ("diabetes", (442, 1), [32.1], 151),
    ],
)
def test_a_bundled_set_comes_in_its_own_units(name, shape, first_point, first_target):
    data = generate(name)
    assert (data.X.shape, data.X[0].tolist(), data.y[0]) == (shape, first_point, first_target)


def test_the_catalogue_lists_every_set_and_credits_the_real_ones():
    sets = catalogue()["sets"]
    assert tuple(entry["name"] for entry in sets) == NAMES
    assert all(entry["credit" if entry["kind"] == "bundled" else "thumbnail"] for entry in sets)


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="moons"):
        generate("mons")
