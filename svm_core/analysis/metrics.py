"""How well predictions match the truth. scikit-learn's versions take longer than a small fit."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices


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
