"""The folds of a cross-validation, and the models that are fitted to one.

A small fit takes a fraction of a millisecond, so little else may happen around it: each fold is
split and scaled once, and each fit sets out from the same fold's solution at the C before.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.ladders import EXACT_SOFT
from svm_core.analysis.repeats import copies
from svm_core.arrays import Floats, Indices
from svm_core.certificate import AT_BOUND
from svm_core.errors import InputError
from svm_core.model import Decide, Model
from svm_core.model.scaling import fit_scaling
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.training import fit
from svm_core.training.weighting import checked_weights

Split = tuple[Indices, Indices]

_PREPARED = {"standardize": False, "categorical": (), "impute": False}


def split_rows(
    y: NDArray[Any],
    settings: Settings,
    folds: int,
    X: Floats | None = None,
    most_rows: int | None = None,
) -> list[Split]:
    """Training and validation rows: each class is shuffled and dealt out to the folds like cards.

    Given X, rows that copy others are left out. Past `most_rows`, so is a share of each class.
    There are fewer folds than asked for if that is needed for each to hold every class.
    scikit-learn's splitters would do, but importing them takes many times longer than a map.
    """
    if not TASKS[settings.task].has_targets:
        raise InputError("Cross-validation needs labels or targets. One class has none.", "task")
    rows = np.arange(len(y)) if X is None else np.flatnonzero(~copies(X, y))
    if TASKS[settings.task].numeric_targets:
        strata, needed = np.zeros(len(rows), np.int64), "training points"
    else:
        strata, needed = np.unique(y[rows], return_inverse=True)[1], "training points of each class"
        if not strata.any():
            raise InputError("Cross-validation needs training points of two classes.", "y")
    sizes = np.bincount(strata)
    folds = min(folds, int(sizes.min()))
    if folds < 2:
        raise InputError(f"Cross-validation needs at least two {needed}.", "y")
    deck = np.lexsort((np.random.default_rng(settings.seed).random(len(rows)), strata))
    if most_rows and len(rows) > most_rows:
        kept = np.maximum(sizes * most_rows // len(rows), folds)
        piles = np.split(deck, sizes.cumsum()[:-1])
        deck = np.concatenate([pile[:size] for pile, size in zip(piles, kept, strict=True)])
    dealt = np.sort(rows[deck])
    dealt_to = np.argsort(rows[deck]) % folds
    return [(dealt[dealt_to != k], dealt[dealt_to == k]) for k in range(folds)]


class Fold:
    """One split in working units, encoded and scaled by its training rows alone."""

    def __init__(
        self,
        X: Floats,
        y: NDArray[Any],
        split: Split,
        settings: Settings,
        decide: Decide,
        weights: Floats | None = None,
    ) -> None:
        self._decide = decide
        self._outputs: Callable[[NDArray[Any]], NDArray[Any]] = lambda values: values
        training, held = split
        self._X, self._y, self._X_held = X[training], y[training], X[held]
        self._weights = None if weights is None else checked_weights(weights, len(X))[training]
        if settings.standardize or settings.categorical or settings.impute:
            targets = self._y if TASKS[settings.task].numeric_targets else None
            # As for the kernel that allows no centring, so that the points suit every kernel.
            scaling = fit_scaling(self._X, targets, settings.model_copy(update={"kernel": "poly"}))
            self._X, self._X_held = scaling.inputs(self._X), scaling.inputs(self._X_held)
            self._outputs = scaling.outputs
            if targets is not None:
                self._y = (targets - scaling.target_offset) / scaling.target_scale
        self._model: Model | None = None
        self.predicted: NDArray[Any] = np.empty(0)  # for the held-out rows, in the user's units

    def fit(self, trial: Settings, should_stop: Callable[[], bool]) -> Model:
        """Fit the exact soft margin and predict. It is quickest where only C has risen."""
        trial = trial.model_copy(update=EXACT_SOFT | _PREPARED)
        start = self._model if self._model and _only_c_rose(self._model.settings, trial) else None
        if start and not _limited_by_c(start):
            return start
        model = fit(
            self._X, self._y, trial, weights=self._weights, should_stop=should_stop, start=start
        )
        if model.stop_reason != "deadline":
            self.predicted = self._outputs(model.predict_from(self._decide(model, self._X_held)))
        self._model = replace(model)  # without the copy of its support vectors that predicting made
        return model


def _only_c_rose(before: Settings, after: Settings) -> bool:
    return before.C <= after.C and vars(before) | {"C": after.C} == vars(after)


def _limited_by_c(model: Model) -> bool:
    """Once no multiplier is at C, the same model is the optimum at every larger C."""
    return model.status != "converged" or any(
        AT_BOUND in machine.certificate.case for machine in model.machines
    )
