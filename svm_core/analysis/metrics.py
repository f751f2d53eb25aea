"""How well predictions match the truth. scikit-learn's versions take longer than a small fit."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats, Indices


def accuracy(truth: NDArray[Any], predicted: NDArray[Any]) -> float:
    return int(np.count_nonzero(truth == predicted)) / len(truth)


def confusion(truth: NDArray[Any], predicted: NDArray[Any], classes: NDArray[Any]) -> Indices:
    """Counts as [true][predicted], over sorted `classes`. Any other true label has no row."""
    n_classes = len(classes)
    true_index = np.searchsorted(classes, truth).clip(max=n_classes - 1)
    cells = true_index * n_classes + np.searchsorted(classes, predicted)
    known = classes[true_index] == truth
    return np.bincount(cells[known], minlength=n_classes**2).reshape(n_classes, n_classes)


def rmse(truth: Floats, predicted: Floats) -> float:
    return float(np.sqrt(np.mean((truth - predicted) ** 2)))


def r2(truth: Floats, predicted: Floats) -> float:
    """The share of the targets' variance explained; NaN when they have none to explain."""
    variance = float(np.var(truth))
    if variance == 0 or np.ptp(truth) == 0:
        return math.nan
    return 1 - float(np.mean((truth - predicted) ** 2)) / variance


@dataclass(frozen=True)
class ClassScore:
    """NaN where there is nothing to take a share of."""

    rows: int
    precision: float  # of the rows predicted as this class, the share that are
    recall: float  # of its rows, the share predicted as it


def by_class(
    truth: NDArray[Any], predicted: NDArray[Any], classes: NDArray[Any]
) -> list[ClassScore]:
    actual, called = (labels[:, None] == classes for labels in (truth, predicted))
    right, rows = (actual & called).sum(axis=0), actual.sum(axis=0)
    with np.errstate(invalid="ignore"):
        shares = zip(rows.tolist(), right / called.sum(axis=0), right / rows, strict=True)
    return [ClassScore(*each) for each in shares]


@dataclass(frozen=True)
class Roc:
    """What calling f ≥ threshold positive would find, from the highest threshold down."""

    thresholds: Floats
    true_positives: Indices
    false_positives: Indices
    auc: float


def roc(is_positive: Flags, decision: Floats) -> Roc | None:
    """None unless there are rows of both classes."""
    if is_positive.all() or not is_positive.any():
        return None
    thresholds, rank = np.unique(-decision, return_inverse=True)
    true, false = (
        np.bincount(rank[side], minlength=len(thresholds)).cumsum()
        for side in (is_positive, ~is_positive)
    )
    area = np.trapezoid(np.r_[0, true], np.r_[0, false]) / (true[-1] * false[-1])
    return Roc(-thresholds, true, false, float(area))
