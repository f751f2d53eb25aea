import tracemalloc

import numpy as np
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from svm_core.analysis import folds as folds_module
from svm_core.analysis.ladders import FINE, ladder
from svm_core.analysis.tuning import cross_validate, split_rows
from svm_core.data import generate
from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.training import fit

C_VALUES, GAMMAS = [0.1, 1, 10, 100], [0.1, 1, 10]


def points(name, size=120):
    data = generate(name, size=size, noise=0.4, test_share=0)
    return data.X, data.y


def cells_of(X, y, settings, C_values=C_VALUES, gammas=GAMMAS, **options):
    splits = split_rows(y, settings, 5)
    return list(cross_validate(X, y, settings, splits, C_values, gammas, **options))


def oracle(estimator, prefix, X, y, scoring, C_values=C_VALUES, gammas=GAMMAS):
    """GridSearchCV's means and deviations, in the order of our cells."""
    grid = [{f"{prefix}C": [C], f"{prefix}gamma": [gamma]} for gamma in gammas for C in C_values]
    folds = split_rows(
        y, Settings(task="regression" if "error" in scoring else "classification"), 5
    )
    found = GridSearchCV(estimator, grid, cv=folds, scoring=scoring, refit=False).fit(X, y)
    return abs(found.cv_results_["mean_test_score"]), found.cv_results_["std_test_score"]


def test_the_default_map_matches_grid_search_up_to_ties():
    X, y = points("moons", 200)
    settings = Settings()
    C_values, gammas = ladder("C", X, y, settings), ladder("gamma", X, y, settings)
    cells = cells_of(X, y, settings, C_values, gammas)
    expected, _ = oracle(SVC(), "", X, y, "accuracy", C_values, gammas)

    assert len(cells) == 100
    assert not any(cell.stopped for cell in cells)
    for cell, score in zip(cells, expected, strict=True):
        if cell.score != pytest.approx(score):
            # Only a point on the boundary, to the solvers' tolerance, may count otherwise.
            svc = SVC(C=cell.C, gamma=cell.gamma)
            ties = sum(
                (abs(svc.fit(X[train], y[train]).decision_function(X[held])) < 2e-3).sum()
                for train, held in split_rows(y, settings, 5)
            )
            assert abs(cell.score - score) * len(y) <= ties + 1e-9


@pytest.mark.parametrize(
    ("name", "options", "scoring"),
    [
        ("blobs", {}, "accuracy"),
        ("overlapping", {"kernel": "linear"}, "accuracy"),
        ("xor", {"kernel": "poly", "degree": 2, "coef0": 1}, "accuracy"),
        ("imbalanced", {"class_weight": "balanced"}, "balanced_accuracy"),
    ],
)
def test_other_classifiers_match_grid_search(name, options, scoring):
    X, y = points(name)
    labels = np.char.add("class ", y.astype(str))
    gammas = None if options.get("kernel") == "linear" else [0.3, 3]
    # At a smaller C every multiplier can be at its bound, and then a whole range of b is optimal.
    C_values = [1, 10, 100]
    cells = cells_of(X, labels, Settings(tolerance=1e-8, **options), C_values, gammas)
    scores, spreads = oracle(
        SVC(tol=1e-8, **options), "", X, labels, scoring, C_values, gammas or [1]
    )

    assert [cell.score for cell in cells] == pytest.approx(scores)
    assert [cell.spread for cell in cells] == pytest.approx(spreads)


def test_standardising_is_fitted_inside_each_fold():
    X, t = points("sine", 60)
    X, t = X * 500 + 3000, t * 40 + 1000
    X[0], t[0] = 9000, 1500  # scaling by all the rows would leak this outlier into every fold
    settings = Settings(task="regression", standardize=True, tolerance=1e-8)
    cells = cells_of(X, t, settings, [0.3, 3])
    pipeline = Pipeline([("scale", StandardScaler()), ("svr", SVR(tol=1e-8))])
    estimator = TransformedTargetRegressor(pipeline, transformer=StandardScaler())
    scores, _ = oracle(estimator, "regressor__svr__", X, t, "neg_root_mean_squared_error", [0.3, 3])

    assert [cell.score for cell in cells] == pytest.approx(scores, rel=1e-3)


def test_each_fit_sets_out_from_its_folds_last_and_none_is_repeated(monkeypatch):
    calls = []

    def watched(X, y, settings, **options):
        calls.append((settings.C, options["start"] and options["start"].settings.C))
        return fit(X, y, settings, **options)

    monkeypatch.setattr(folds_module, "fit", watched)
    X, y = points("separable")
    cells = cells_of(X, y, Settings(kernel="linear"), [0.01, 1e4, 1e5, 1e6], None)

    assert calls == [(0.01, None)] * 5 + [(1e4, 0.01)] * 5
    assert cells[1].score == cells[2].score == cells[3].score


def test_fits_that_stop_short_are_counted(monkeypatch):
    monkeypatch.setattr(folds_module, "fit", lambda *given, **options: fit(*given, max_steps=1))
    assert [cell.stopped for cell in cells_of(*points("moons"), Settings(), [1], [1])] == [5]


def test_a_stop_keeps_whole_cells_only():
    X, y = points("moons")
    polls = iter(range(10**6))
    cut = cells_of(X, y, Settings(), should_stop=lambda: next(polls) > 22)

    assert 0 < len(cut) < 12
    assert cut == cells_of(X, y, Settings())[: len(cut)]


def test_an_overflow_spoils_only_its_own_cells():
    cells = cells_of(*points("moons", 30), Settings(kernel="poly", degree=30), [1], [0.01, 1e6])

    assert cells[0].score > 0.5
    assert cells[1].score is None
    assert "overflow" in cells[1].refusal


def test_folds_hold_out_each_row_once_and_share_each_class_evenly():
    y = np.random.default_rng(0).choice(3, 103, p=[0.6, 0.3, 0.1])
    splits = split_rows(y, Settings(), 5)
    held_out = np.concatenate([held for _, held in splits])

    assert sorted(held_out) == list(range(103))
    assert all(sorted([*train, *held]) == list(range(103)) for train, held in splits)
    assert np.ptp([np.bincount(y[held]) for _, held in splits], axis=0).max() <= 1
    assert splits[0][1].tolist() != split_rows(y, Settings(seed=1), 5)[0][1].tolist()


def test_folds_are_cut_to_the_smallest_class():
    y = np.array([0] * 10 + [1] * 3)
    assert [y[held].sum() for _, held in split_rows(y, Settings(), 5)] == [1, 1, 1]
    with pytest.raises(InputError, match="two training points of each class"):
        split_rows(y[:11], Settings(), 5)
    with pytest.raises(InputError, match="two classes"):
        split_rows(y[:10], Settings(), 5)


def test_ladders_follow_the_units_of_the_data():
    X, t = points("sine")
    raw, standardised = Settings(task="regression"), Settings(task="regression", standardize=True)
    for parameter, factor in (("C", 1e3), ("epsilon", 1e3), ("gamma", 1e-4)):
        usual = np.array(ladder(parameter, X, t, raw, FINE))
        assert ladder(parameter, X * 100, t * 1e3, raw, FINE) == pytest.approx(usual * factor)
        assert ladder(parameter, X * 100, t * 1e3, standardised) == ladder(
            parameter, X, t, standardised
        )


@pytest.mark.parametrize("scale", [1e-40, 1e40])
@pytest.mark.parametrize("parameter", ["C", "gamma", "epsilon"])
def test_every_rung_is_a_valid_setting(parameter, scale):
    X, t = points("sine", 20)
    values = ladder(parameter, X * scale, t * scale, Settings(task="regression"), FINE)
    assert [getattr(Settings(**{parameter: value}), parameter) for value in values] == values


def test_folds_do_not_keep_their_models_copies_of_the_points():
    X, y = np.random.default_rng(0).normal(size=(400, 100)), np.arange(400) % 10
    settings = Settings()
    alone = [cells_of(X, y, settings, [C], [0.01])[0].score for C in (0.1, 1)]
    cells = cross_validate(X, y, settings, split_rows(y, settings, 5), [0.1, 1], [0.01])
    tracemalloc.start()
    first = next(cells)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 5 * 3 * X.nbytes  # with their support vectors, each would hold about ten
    assert [first.score, next(cells).score] == pytest.approx(alone, abs=0.01)
