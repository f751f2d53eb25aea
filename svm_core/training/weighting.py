"""How much each row counts, and which rows each machine gets."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats, Indices
from svm_core.errors import InputError
from svm_core.problem import largest_nu

Group = tuple[tuple[int, int] | None, Indices]  # a machine's classes, if it has any, and its rows


def checked_weights(weights: Floats | None, count: int) -> Floats:
    if weights is None:
        return np.ones(count)
    if weights.shape != (count,):
        raise InputError(f"weights must have a value for each of the {count} rows of X.", "weights")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("Class and sample weights must be finite and not negative.", "weights")
    if not weights.any():
        raise InputError("Every row has a weight of zero.", "weights")
    return weights.astype(np.float64)


def in_weighty_classes(classes: NDArray[Any], targets: Indices, weights: Floats) -> Flags:
    """Whether each row's class has any weight. One with none is left out, if two others remain."""
    if len(classes) < 2:
        raise InputError("There is only one class to learn from. Add points of another class.", "y")
    weighty = np.bincount(targets, weights) > 0
    if np.count_nonzero(weighty) < 2:
        label = classes[~weighty].tolist()[0]
        raise InputError(
            f"Every row of class {label} has a weight of zero, which leaves only one class.",
            "weights",
        )
    return weighty[targets]


def balancing(targets: Indices, kept: Flags) -> Floats:
    """A factor for each row that gives each kept class the same total."""
    counts = np.bincount(targets, kept)
    factors: Floats = counts.sum() / (np.count_nonzero(counts) * np.maximum(counts, 1))
    return factors[targets]


def pairs_of_classes(targets: Indices, weights: Floats) -> list[Group]:
    counted = weights.nonzero()[0]
    labels = targets[counted]
    if labels.max() == 1:
        return [((0, 1), counted)]
    members = {
        label: counted[labels == label] for label in np.bincount(labels).nonzero()[0].tolist()
    }
    return [
        ((i, j), np.sort(np.concatenate([members[i], members[j]]), kind="stable"))
        for i, j in combinations(members, 2)
    ]


def check_nu(nu: float, targets: Indices, weights: Floats) -> None:
    """Refuse a ν that the most uneven pair of classes cannot reach."""
    totals = np.bincount(targets, weights)
    extremes = np.array([totals[totals > 0].min(), totals.max()])
    largest = largest_nu(np.array([1.0, -1.0]), extremes)
    if nu > largest * (1 + 1e-12):
        # Rounded down, so that the number in the message works.
        unit = 10.0 ** (np.floor(np.log10(largest)) - 3)
        raise InputError(
            f"nu = {nu:g} is infeasible, because the classes are too uneven. "
            f"The largest that would do is {np.floor(largest / unit + 1e-9) * unit:.4g}.",
            "nu",
        )
