import numpy as np
import pytest

from svm_core.data import generate
from svm_core.model.advice import advise
from svm_core.settings import Settings
from svm_core.training import fit

MOONS = generate("moons", size=100)


def advice(X, y, **settings):
    return {notice.code: notice.message for notice in advise(fit(X, y, Settings(**settings)))}


def test_a_narrow_kernel_is_no_fault_where_points_repeat():
    survey = np.random.default_rng(0).integers(1, 6, (200, 2)).astype(float)
    assert not advice(survey, survey.sum(axis=1) > 6, gamma=100, solver="exact")
    assert "gamma_too_large" in advice(MOONS.X * 1000, MOONS.y, gamma=100, solver="exact")


def test_more_features_are_advised_only_while_more_are_allowed():
    assert "Use more" in advice(MOONS.X, MOONS.y, n_components=8)["rough_kernel"]
    most = advice(MOONS.X, MOONS.y, n_components=8192, gamma=1000, epochs=1)["rough_kernel"]
    assert "No more are allowed" in most


@pytest.mark.parametrize(("rate", "word"), [(1e6, "overshoot"), (1e-3, "creep")])
def test_a_stopped_run_blames_an_unusual_learning_rate(rate, word):
    assert word in advice(MOONS.X, MOONS.y, learning_rate=rate, epochs=200)["learning_rate"]
    assert "learning_rate" not in advice(MOONS.X, MOONS.y, epochs=1)


@pytest.mark.parametrize(
    ("X", "solver"),
    [
        (2000 + 10 * MOONS.X, "sgd"),
        (1.7e9 + 1e6 * MOONS.X, "sgd"),
        (1.7e9 + 1e6 * MOONS.X, "exact"),
    ],
)
def test_standardising_is_advised_where_it_is_the_cure(X, solver):
    settings = {"kernel": "poly", "solver": solver, "epochs": 2000}
    said = " ".join(advice(X, MOONS.y, **settings).values())
    assert "Standardise" in said
    assert "ower C" not in said
    assert not advice(X, MOONS.y, **settings, standardize=True)


def test_a_tiny_hard_margin_is_explained():
    mixed = generate("overlapping")
    assert "tiny_margin" in advice(mixed.X, mixed.y, hard_margin=True)
    clean = generate("separable")
    assert not advice(clean.X, clean.y, hard_margin=True)


@pytest.mark.parametrize(("kernel", "X"), [("linear", 1e9 * MOONS.X), ("poly", 500 + MOONS.X)])
def test_a_sum_over_beta_that_would_miss_f_is_put_down_to_the_units(kernel, X):
    assert "Standardise" in advice(X, MOONS.y, kernel=kernel, solver="exact", C=0.01)["standardize"]
    assert not advice(X, MOONS.y, kernel=kernel, solver="exact", standardize=True)


def test_one_class_points_that_surround_the_origin_are_said_to_have_no_region():
    around = MOONS.X - MOONS.X.mean(axis=0)
    assert "no_region" in advice(around, None, task="one_class", kernel="linear")
    assert not advice(around + 5, None, task="one_class", kernel="linear")
    assert not advice(around, None, task="one_class")
