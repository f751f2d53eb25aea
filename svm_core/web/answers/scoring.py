"""Evaluating a model on many points without holding up other requests."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.model import Model

GiveWay = Callable[[], None]

# Some tens of milliseconds' worth.
_KERNEL_VALUES_PER_SLICE = 10_000_000
# A model of few rows may still have thousands of features.
_MOST_POINTS_PER_SLICE = 2048


def decision_in_slices(model: Model, points: Floats, pause: GiveWay) -> Floats:
    """`model.decision(points)`, with a call to `pause` after each slice of the work."""
    decision = np.empty((len(points), len(model.machines)))
    for columns, part in _parts(model):
        work = sum(len(machine.rows) for machine in part.machines)
        if model.kernel.name == "poly":
            work *= model.kernel.degree
        size = min(max(_KERNEL_VALUES_PER_SLICE // work, 1), _MOST_POINTS_PER_SLICE)
        for start in range(0, len(points), size):
            decision[start : start + size, columns] = part.decision(points[start : start + size])
            pause()
    return decision


def _parts(model: Model) -> Iterator[tuple[slice, Model]]:
    """RBF machines in the plane share no work, and each is quickest on many points at once."""
    exact_rbf = model.kernel.name == "rbf" and model.settings.solver == "exact"
    if exact_rbf and model.points.shape[1] <= 2:
        for index, machine in enumerate(model.machines):
            yield slice(index, index + 1), replace(model, machines=(machine,))
    else:
        yield slice(None), model
