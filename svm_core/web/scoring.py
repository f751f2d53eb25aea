"""Evaluating a model on many points without holding up other requests."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Floats
from svm_core.model import Model

Pause = Callable[[], None]

# Some tens of milliseconds' worth.
_KERNEL_VALUES_PER_SLICE = 10_000_000
# A model of few rows may still have thousands of features.
_MOST_POINTS_PER_SLICE = 2048


def decision_in_slices(model: Model, points: Floats, pause: Pause) -> Floats:
    """`model.decision(points)`, with a call to `pause` after each slice of the work."""
    work = sum(len(machine.rows) for machine in model.machines)
    if model.kernel.name == "poly":
        work *= model.kernel.degree
    size = min(max(_KERNEL_VALUES_PER_SLICE // work, 1), _MOST_POINTS_PER_SLICE)
    decision = np.empty((len(points), len(model.machines)))
    for start in range(0, len(points), size):
        decision[start : start + size] = model.decision(points[start : start + size])
        pause()
    return decision
