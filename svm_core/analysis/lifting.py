"""The kernel trick by hand: x₁² + x₂² as a third input, and a linear SVM on all three."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.ladders import EXACT_SOFT
from svm_core.analysis.metrics import accuracy
from svm_core.arrays import Floats, Indices
from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.training import fit

_BOWL_LINES = 21
_LARGEST_INPUT = 1e24  # so that its square can still be trained on
_UNIT_CUBE = np.array(list(product((0.0, 1.0), repeat=3)))
_EDGES = [
    (i, j) for i, j in combinations(range(8), 2) if np.abs(_UNIT_CUBE[i] - _UNIT_CUBE[j]).sum() == 1
]


@dataclass(frozen=True)
class Bowl:
    """The surface on which the lifted points lie, with a row of `z` for each of `y`."""

    x: Floats
    y: Floats
    z: Floats


@dataclass(frozen=True)
class Lift:
    rows: Indices  # those of the two classes, as indices into X
    heights: Floats
    bowl: Bowl
    cut: Floats  # the corners, in order, of the plane within the box around the lifted points
    accuracy: float
    converged: bool


def lift_by_squares(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    pair: int = 0,
    should_stop: Callable[[], bool] = lambda: False,
    weights: Floats | None = None,
) -> Lift:
    """Lift the points, and cut machine `pair`'s two classes with a soft margin at this C or ν."""
    if not TASKS[settings.task].has_classes:
        raise InputError("The lift is for classification only.", "task")
    flat_numbers = X.shape[1] == 2 and X.dtype.kind in "fiu" and not settings.categorical
    if not (flat_numbers and np.abs(X).max() <= _LARGEST_INPUT):
        raise InputError(f"The lift needs two inputs, numbers within ±{_LARGEST_INPUT:g}.", "X")
    lifted = np.column_stack([X, (X**2).sum(axis=1)])
    flat = settings.model_copy(update=EXACT_SOFT | {"kernel": "linear", "nu": settings.nu})
    model = fit(lifted, y, flat, weights=weights, should_stop=should_stop)
    machine = model.machines[pair]
    assert machine.classes is not None
    points = lifted[machine.rows]
    low, high = points.min(axis=0), points.max(axis=0)
    xs, ys = (np.linspace(low[axis], high[axis], _BOWL_LINES) for axis in (0, 1))
    at_corners = model.decision(low + _UNIT_CUBE * (high - low))[:, pair]
    return Lift(
        machine.rows,
        points[:, 2],
        Bowl(xs, ys, np.add.outer(ys**2, xs**2)),
        low + _cross_section(at_corners) * (high - low),
        accuracy(model.targets[machine.rows] == machine.classes[1], machine.decision >= 0),
        machine.certificate.converged,
    )


def _cross_section(values: Floats) -> Floats:
    """The polygon in the unit cube where a linear function with these corner values is 0."""
    corners = np.array(
        [
            _UNIT_CUBE[i] + (_UNIT_CUBE[j] - _UNIT_CUBE[i]) * values[i] / (values[i] - values[j])
            for i, j in _EDGES
            if (values[i] < 0) != (values[j] < 0)
        ]
    ).reshape(-1, 3)
    if not len(corners):
        return corners
    # Seen along the axis on which the function is steepest, the polygon is not edge-on.
    steepest = np.abs(values @ (_UNIT_CUBE - 0.5)).argmax()
    across, up = np.delete(corners - corners.mean(axis=0), steepest, axis=1).T
    return corners[np.argsort(np.arctan2(up, across))]
