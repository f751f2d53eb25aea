"""Two numbers for each row of a wide table, of which the first is exact in any dimension.

Across goes f itself, so the boundary and margins are the lines 0 and ±1. Up goes the direction in
which the rows vary most once their target is accounted for. That direction depends on the data
alone, so a change of settings, of pair or of iterate moves the points only sideways.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.model import Model

# The largest Gram matrix whose eigenvectors take only milliseconds. Wider tables are sampled.
_LARGEST_GRAM = 400


def remaining_directions(model: Model, count: int) -> Floats:
    """The first principal axes of the training points within their classes, a column for each.

    They are in working units. Where the points have too few dimensions, an axis is zero.
    """
    size, width = model.points.shape
    taken = size if width <= _LARGEST_GRAM else min(size, _LARGEST_GRAM)
    rows = np.linspace(0, size - 1, taken).round().astype(int)
    points = model.points[rows]
    groups = model.targets[rows] if model.classes is not None else np.zeros(len(rows))
    for group in np.unique(groups):
        points[groups == group] -= points[groups == group].mean(axis=0)
    points /= np.abs(points).max() or 1.0
    # The smaller of the two Gram matrices has the same leading eigenvalues as the larger.
    wide = width > taken
    vectors = np.linalg.eigh(points @ points.T if wide else points.T @ points)[1][:, ::-1]
    axes = np.zeros((width, count))
    for at, vector in enumerate(vectors.T[:count]):
        axis = vector @ points if wide else vector
        # An eigenvector's sign is arbitrary, and a picture should not flip.
        axes[:, at] = axis * np.sign(axis[np.abs(axis).argmax()]) / (np.linalg.norm(axis) or 1.0)
    return axes


def least_margins(model: Model, decision: Floats, labels: NDArray[Any]) -> Floats:
    """Each row's least y·f among the pairs that its class is in; NaN for an untrained class.

    Above 0 the row wins all of those pairs, and so the vote. Below 1 it has slack in one of them.
    """
    assert model.classes is not None
    least = np.full(len(labels), np.nan)
    negative, positive = model.pairs.T
    for index, label in enumerate(model.classes):
        rows, own = labels == label, (negative == index) | (positive == index)
        signs = np.where(positive[own] == index, 1.0, -1.0)
        least[rows] = (decision[np.ix_(rows, own)] * signs).min(axis=1)
    return least
