"""Evaluating a model on many points without holding up other requests."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.model import Model

# Called between slices of long work, so that other requests can have a turn.
GiveWay = Callable[[], None]

# Some tens of milliseconds' worth.
_KERNEL_VALUES_PER_SLICE = 10_000_000
# A model of few rows may still have thousands of features.
_MOST_POINTS_PER_SLICE = 2048


def decision_in_slices(model: Model, points: Floats, pause: GiveWay) -> Floats:
    """`model.decision(points)`, with a call to `pause` after each slice of the work."""
    decision = np.empty((len(points), len(model.machines)))
    for columns, part in _parts(model):
        work = model.kernel.cost * sum(len(machine.rows) for machine in part.machines)
        size = min(max(_KERNEL_VALUES_PER_SLICE // work, 1), _MOST_POINTS_PER_SLICE)
        for start in range(0, len(points), size):
            decision[start : start + size, columns] = part.decision(points[start : start + size])
            pause()
    return decision


def _parts(model: Model) -> Iterator[tuple[slice, Model]]:
    """Machines that share no work go one by one, since each is quickest on many points at once."""
    if model.shares_work:
        yield slice(None), model
    else:
        for index, machine in enumerate(model.machines):
            yield slice(index, index + 1), replace(model, machines=(machine,))
