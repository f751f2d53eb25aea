from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from svm_core.analysis.folds import split_rows
from svm_core.analysis.grid import grid_for
from svm_core.analysis.selection import find_best
from svm_core.analysis.tuning import Cell, simplest_near_best
from svm_core.data import generate
from svm_core.errors import InputError
from svm_core.settings import Settings

SETTINGS = Settings(tolerance=1e-6)


def points(name, size=100, noise=0.5):
    data = generate(name, size=size, noise=noise, test_share=0)
    return data.X, data.y


def search(X, y, settings=SETTINGS, kernels=("linear", "rbf"), splits=None, **given):
    grid = grid_for(X, y, settings, kernels, given)
    *_, finding = find_best(X, y, settings, splits or split_rows(y, settings, 5, X), grid)
    return finding


def test_the_nested_estimate_is_that_of_searching_again_without_each_fold():
    X, y = points("moons")
    grid = {"C": [1, 10], "gamma": [1, 10]}
    splits = split_rows(y, SETTINGS, 4)
    found, right = search(X, y, splits=splits, **grid), 0
    for training, held in splits:
        inner = [(np.setdiff1d(training, rows), rows) for _, rows in splits if rows is not held]
        choice = search(X, y, splits=inner, **grid).best
        svc = SVC(kernel=choice.kernel, C=choice.C, gamma=choice.gamma or 1, tol=1e-6)
        right += (svc.fit(X[training], y[training]).predict(X[held]) == y[held]).sum()

    assert found.estimate.score == right / len(y)
    assert found.estimate.verdict == "better"
    best = SVC(kernel=found.best.kernel, C=found.best.C, gamma=found.best.gamma or 1, tol=1e-6)
    assert found.best.score == pytest.approx(cross_val_score(best, X, y, cv=splits).mean())


def test_a_line_is_preferred_where_it_does_as_well_and_only_there():
    assert search(*points("separable", noise=0.1)).best.kernel == "linear"
    found = search(*points("circles", noise=0.1))
    assert found.best.kernel == "rbf"
    assert [(rival.kernel, rival.score < 0.8) for rival in found.rivals] == [("linear", True)]


def test_of_distant_ties_the_simpler_is_chosen_and_a_clear_winner_beats_both():
    cells = [Cell(1, 1, 0.895, 0.04), Cell(300, 100, 0.9, 0.04)]
    assert simplest_near_best(cells, "accuracy", 5) is cells[0]
    cells[1] = replace(cells[1], score=0.95)
    assert simplest_near_best(cells, "accuracy", 5) is cells[1]
    assert simplest_near_best([Cell(1, 1, refusal="overflow")], "accuracy", 5) is None


def test_the_grid_is_widened_past_an_edge_but_a_single_value_is_kept():
    found = search(*points("spirals", 150, 0.1), kernels=["rbf"], C=[10], gamma=[1, 3])
    assert (found.best.C, found.widened, found.at_edge) == (10, ("gamma",), ())
    assert found.best.gamma > 3
    assert found.fits == found.planned


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_labels_are_no_better_than_chance_even_with_every_row_twice(seed):
    random = np.random.default_rng(seed)
    X, y = np.tile(random.normal(size=(80, 4)), (2, 1)), np.tile(random.integers(2, size=80), 2)
    estimate = search(X, y, Settings()).estimate
    assert (estimate.rows, estimate.verdict != "better") == (80, True)


def test_regression_searches_the_tube_in_the_users_units():
    X, t = points("sine", 60, 0.2)
    found = search(X, t * 100, Settings(task="regression", standardize=True), ["rbf"])
    assert found.best.epsilon > 0
    assert 1 < found.estimate.score < found.estimate.guess_score / 2


def test_a_stop_keeps_the_recommendation_and_claims_no_estimate():
    X, y = points("moons")
    seen = []
    grid, splits = grid_for(X, y, SETTINGS), split_rows(y, SETTINGS, 5)
    for finding in find_best(X, y, SETTINGS, splits, grid, lambda: seen and seen[-1].best):
        seen.append(finding)
    assert seen[-1].best == search(X, y).best
    assert seen[-1].estimate is None
    with pytest.raises(InputError, match="three distinct rows"):
        find_best(X, y, SETTINGS, splits[:2], grid)


def test_a_large_table_is_sampled_with_every_class_in_every_fold():
    y = np.repeat([0, 1, 2], [3000, 990, 10])
    splits = split_rows(y, Settings(), 5, most_rows=400)
    assert np.bincount(y[np.concatenate(splits[0])]).tolist() == [300, 99, 5]
    assert all(set(y[held]) == {0, 1, 2} for _, held in splits)
