"""Refusing rows and targets that cannot be trained on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.tasks import Task


def check_data(X: NDArray[Any], y: NDArray[Any] | None, task: Task) -> NDArray[Any]:
    """Return the targets, which are zeros for a task that has none."""
    if not len(X):
        raise InputError("There are no points to train on. Add some first.", "X")
    if X.ndim != 2 or not X.shape[1]:
        raise InputError("X must be rows of at least one number each.", "X")
    if not task.has_targets:
        return np.zeros(len(X))
    if y is None or y.shape != (len(X),):
        raise InputError(f"y must have one value for each of the {len(X)} rows of X.", "y")
    if task.numeric_targets and y.dtype.kind not in "fiub":
        raise InputError("Regression needs numbers for y, not text.", "y")
    return y
