"""Cross-validated scores over a grid of C and γ, and which of them to recommend."""

import math
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.folds import Fold, Split, split_rows
from svm_core.analysis.judgement import Metric, error_of, metric_for, score
from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.model import Decide, Model
from svm_core.settings import Settings
from svm_core.tasks import TASKS

__all__ = ["Cell", "cross_validate", "mean_and_spread", "simplest_near_best", "split_rows"]

# Scores this many standard errors apart are a near tie. Breiman's whole one costs real accuracy.
_NEAR_TIE = 0.5


@dataclass(frozen=True)
class Cell:
    """One pair of values, scored on every fold."""

    C: float
    gamma: float | None  # None for the linear kernel
    score: float | None = None  # the mean over the folds
    spread: float | None = None  # their standard deviation
    stopped: int = 0  # how many of the fits did not converge
    refusal: str | None = None  # why these values cannot be trained


_Scored = TypeVar("_Scored", bound=Cell)


def cross_validate(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    splits: Sequence[Split],
    C_values: Sequence[float],
    gamma_values: Sequence[float] | None,
    should_stop: Callable[[], bool] = lambda: False,
    decide: Decide = Model.decision,
    weights: Floats | None = None,
) -> Iterator[Cell]:
    """Score the exact soft-margin model in every cell: by increasing γ, and within it by C.

    `gamma_values` is None for the linear kernel. Once `should_stop` holds, the cell in hand is
    dropped and no more follow. `weights` act on the fits; in a score each row counts once.
    """
    if TASKS[settings.task].has_classes:
        y = np.unique(y, return_inverse=True)[1]
    folds = [(Fold(X, y, split, settings, decide, weights), y[split[1]]) for split in splits]
    gammas: Sequence[float | None] = sorted(map(float, gamma_values)) if gamma_values else [None]
    for gamma in gammas:
        for C in sorted(map(float, C_values)):
            trial = settings.model_copy(update={"C": C, "gamma": gamma or 1.0})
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
    folds: list[tuple[Fold, NDArray[Any]]],
    trial: Settings,
    gamma: float | None,
    should_stop: Callable[[], bool],
) -> Cell | None:
    stopped, scores = 0, []
    for fold, truth in folds:
        if should_stop() or (model := fold.fit(trial, should_stop)).stop_reason == "deadline":
            return None
        stopped += model.status != "converged"
        scores.append(score(metric_for(trial), truth, fold.predicted))
    return Cell(trial.C, gamma, *mean_and_spread(scores), stopped)


def mean_and_spread(scores: Sequence[float]) -> tuple[float, float]:
    mean = statistics.fmean(scores)
    spread = math.dist(scores, [mean] * len(scores)) / math.sqrt(len(scores))
    # Eleven digits, so that rounding in the sum does not break a tie between cells.
    return float(f"{mean:.11g}"), spread


def simplest_near_best(cells: Iterable[_Scored], metric: Metric, folds: int) -> _Scored | None:
    """The first of these cells, which come simplest first, that nearly ties with the best."""
    errors = {cell: error_of(metric, cell.score) for cell in cells if cell.score is not None}
    if not errors:
        return None
    best = min(errors, key=errors.__getitem__)
    allowed = errors[best] + _NEAR_TIE * (best.spread or 0.0) / math.sqrt(folds - 1)
    return next(cell for cell, error in errors.items() if error <= allowed)
