"""Cross-validated scores over a grid of C and γ.

A small fit takes a fraction of a millisecond, so little else may happen around it: each fold is
split and scaled once, and each fit sets out from the same fold's solution at the C before.
"""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.metrics import accuracy, rmse
from svm_core.arrays import Floats, Indices
from svm_core.certificate import AT_BOUND
from svm_core.errors import InputError
from svm_core.model import Decide, Model
from svm_core.model.functions import KernelFunction
from svm_core.model.scaling import fit_scaling
from svm_core.settings import Settings
from svm_core.training import fit

Metric = Literal["accuracy", "balanced_accuracy", "rmse"]
Split = tuple[Indices, Indices]

# A model of fewer input values than this is not worth the time that it takes to trim.
_FEW_VALUES = 10_000


@dataclass(frozen=True)
class Cell:
    """One pair of values, scored on every fold."""

    C: float
    gamma: float | None  # None for the linear kernel
    score: float | None = None  # the mean over the folds
    spread: float | None = None  # their standard deviation
    stopped: int = 0  # how many of the fits did not converge
    refusal: str | None = None  # why these values cannot be trained


def metric_for(settings: Settings) -> Metric:
    """Whoever weights the classes equally wants them scored equally too."""
    if settings.task == "regression":
        return "rmse"
    return "balanced_accuracy" if settings.class_weight else "accuracy"


def split_rows(y: NDArray[Any], settings: Settings, folds: int) -> list[Split]:
    """Training and validation rows: each class is shuffled and dealt out to the folds like cards.

    There are fewer folds than asked for if that is needed for each to hold every class.
    scikit-learn's splitters would do, but importing them takes many times longer than a map.
    """
    if settings.task == "regression":
        strata, needed = np.zeros(len(y), np.int64), "training points"
    else:
        strata, needed = np.unique(y, return_inverse=True)[1], "training points of each class"
        if not strata.any():
            raise InputError("Cross-validation needs training points of two classes.", "y")
    folds = min(folds, int(np.bincount(strata).min()))
    if folds < 2:
        raise InputError(f"Cross-validation needs at least two {needed}.", "y")
    deck = np.lexsort((np.random.default_rng(settings.seed).random(len(y)), strata))
    dealt_to = np.argsort(deck) % folds
    return [(np.flatnonzero(dealt_to != k), np.flatnonzero(dealt_to == k)) for k in range(folds)]


class _Fold:
    """One split in working units, with the scaling fitted on its training rows alone."""

    def __init__(
        self, X: Floats, y: NDArray[Any], split: Split, settings: Settings, decide: Decide
    ) -> None:
        self._decide = decide
        self._metric = metric_for(settings)
        self._target_scale = 1.0
        if settings.standardize:
            targets = y[split[0]] if self._metric == "rmse" else None
            scaling = fit_scaling(X[split[0]], targets, settings)
            X, self._target_scale = scaling.inputs(X), scaling.target_scale
            y = y if targets is None else (y - scaling.target_offset) / scaling.target_scale
        (self._X, self._y), (self._X_held, self._y_held) = ((X[rows], y[rows]) for rows in split)
        self.model: Model | None = None
        self.score = 0.0

    def advance(self, settings: Settings, should_stop: Callable[[], bool]) -> Model:
        """Fit and score at the next, larger C."""
        if self.model is None or _limited_by_c(self.model):
            model = fit(self._X, self._y, settings, should_stop=should_stop, start=self.model)
            if model.stop_reason != "deadline":
                self.score = self._score(model.predict_from(self._decide(model, self._X_held)))
            self.model = _without_points(model) if self._X.size > _FEW_VALUES else model
        return self.model

    def _score(self, predicted: NDArray[Any]) -> float:
        truth = self._y_held
        if self._metric == "rmse":
            return rmse(truth, predicted) * self._target_scale
        if self._metric == "accuracy":
            return accuracy(truth, predicted)
        return float(np.mean(np.bincount(truth, truth == predicted) / np.bincount(truth)))


def _without_points(model: Model) -> Model:
    """Enough to set out from. Whole, every fold's model holds several copies of the points."""
    nothing = KernelFunction(model.kernel, np.empty(0), np.empty(0))
    machines = tuple(replace(machine, function=nothing) for machine in model.machines)
    return replace(model, points=np.empty(0), machines=machines)


def _limited_by_c(model: Model) -> bool:
    """Once no multiplier is at C, the same model is the optimum at every larger C."""
    return model.status != "converged" or any(
        AT_BOUND in machine.certificate.case for machine in model.machines
    )


def cross_validate(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    splits: Sequence[Split],
    C_values: Sequence[float],
    gamma_values: Sequence[float] | None,
    should_stop: Callable[[], bool] = lambda: False,
    decide: Decide = Model.decision,
) -> Iterator[Cell]:
    """Score the exact soft-margin model in every cell: by increasing γ, and within it by C.

    `gamma_values` is None for the linear kernel. Once `should_stop` holds, the cell in hand is
    dropped and no more follow.
    """
    if settings.task == "classification":
        y = np.unique(y, return_inverse=True)[1]
    folds = [_Fold(X, y, split, settings, decide) for split in splits]
    fixed = {"solver": "exact", "hard_margin": False, "standardize": False}
    gammas: Sequence[float | None] = sorted(map(float, gamma_values)) if gamma_values else [None]
    for gamma in gammas:
        for fold in folds:
            fold.model = None
        for C in sorted(map(float, C_values)):
            trial = settings.model_copy(update={**fixed, "C": C, "gamma": gamma or 1.0})
            try:
                cell = _score_cell(folds, trial, gamma, should_stop)
            except InputError as error:
                if error.field != "degree":  # only an overflow is the fault of this cell alone
                    raise
                cell = Cell(C, gamma, refusal=error.message)
            if cell is None:
                return
            yield cell


def _score_cell(
    folds: list[_Fold], trial: Settings, gamma: float | None, should_stop: Callable[[], bool]
) -> Cell | None:
    stopped = 0
    for fold in folds:
        if should_stop():
            return None
        model = fold.advance(trial, should_stop)
        if model.stop_reason == "deadline":
            return None
        stopped += model.status != "converged"
    scores = [fold.score for fold in folds]
    mean = statistics.fmean(scores)
    spread = math.dist(scores, [mean] * len(scores)) / math.sqrt(len(scores))
    # Twelve digits, so that rounding in the sum does not break a tie between cells.
    return Cell(trial.C, gamma, float(f"{mean:.12g}"), spread, stopped)
