"""A trained model: one machine, or one for each pair of classes, and how they predict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices
from svm_core.kernels import Kernel
from svm_core.kernels.approximation import Approximation
from svm_core.lazy import cached_property
from svm_core.model.functions import FeatureFunction, together
from svm_core.model.machine import Machine
from svm_core.model.scaling import Scaling
from svm_core.settings import Settings
from svm_core.tasks import TASKS, Task

Status = Literal["running", "converged", "stopped", "not_separable"]
StopReason = Literal["epochs", "steps", "deadline", "precision", "features"]

_DECISIONS_AT_ONCE = 1 << 19  # 4 MB of numbers


@dataclass(frozen=True)
class Overlap:
    """Why two classes cannot be separated. Every index is into X."""

    classes: tuple[int, int]
    rows: Indices  # a mixture of these of one class equals a mixture of those of the other
    twins: bool  # the rows are copies of points that carry both labels
    hulls: tuple[Indices, Indices] | None  # their corners in order, for a line in the plane
    remove: Indices | None = None  # a few rows without which a margin exists


@dataclass(frozen=True)
class Model:
    settings: Settings
    kernel: Kernel
    scaling: Scaling
    classes: NDArray[Any] | None
    points: Floats  # the training inputs, in working units; in the library they may be SparseRows
    targets: NDArray[Any]  # in working units, or indices into `classes`; zeros with one class
    machines: tuple[Machine, ...]
    status: Status
    stop_reason: StopReason | None = None
    overlap: Overlap | None = None
    approximation: Approximation | None = None  # where SGD's features stand in for the kernel

    @property
    def task(self) -> Task:
        return TASKS[self.settings.task]

    @property
    def shares_work(self) -> bool:
        """Whether the machines are quicker to evaluate together than one by one."""
        explicit = isinstance(self.machines[0].function, FeatureFunction)
        return explicit or self.kernel.shares_work(self.points.shape[1])

    @property
    def step(self) -> int:
        return max((machine.step for machine in self.machines), default=0)

    @property
    def support(self) -> Indices:
        """The rows that are support vectors of any machine."""
        if len(self.machines) == 1:
            return self.machines[0].support
        supports = np.zeros(len(self.points), bool)
        for machine in self.machines:
            supports[machine.support] = True
        return supports.nonzero()[0]

    @property
    def tube(self) -> float | None:
        """ε in the user's units: as it was set, or as ν implies it. None outside regression."""
        if not self.task.numeric_targets:
            return None
        implied = self.machines[0].implied
        return (self.settings.epsilon if implied is None else implied) * self.scaling.target_scale

    def decision(self, X: NDArray[Any]) -> Floats:
        """f(x) for each raw row of X, a column for each machine."""
        return self.decision_at(self.scaling.inputs(X))

    def decision_at(self, points: Floats) -> Floats:
        """The same, for points that are in working units already."""
        return self.scaling.outputs(self._all_machines(points) + self._offsets)

    def decision_in_blocks(self, points: Floats) -> Iterator[Floats]:
        """`decision_at` for some points at a time, since many classes make very many columns."""
        size = max(_DECISIONS_AT_ONCE // len(self.machines), 1)
        for start in range(0, max(len(points), 1), size):
            yield self.decision_at(points[start : start + size])

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """f on a grid in the plane, indexed by machine, y and x."""
        offset, scale = self.scaling.input_offset, self.scaling.input_scale
        xs, ys = (xs - offset[0]) / scale[0], (ys - offset[1]) / scale[1]
        grids = np.empty((len(self.machines), len(ys), len(xs)))
        for machine, grid in zip(self.machines, grids, strict=True):
            np.add(machine.function.on_grid(xs, ys), machine.offset, out=grid)
        return self.scaling.outputs(grids)

    @cached_property
    def pairs(self) -> Indices:
        """A row for each machine: its negative and its positive class."""
        return np.array([machine.classes for machine in self.machines])

    def votes(self, decision: Floats) -> Indices:
        """How many of its pairs each class wins, a column for each class."""
        assert self.classes is not None
        count, (negative, positive) = len(self.classes), self.pairs.T
        winners = np.where(decision >= 0, positive, negative)
        winners += count * np.arange(len(decision))[:, None]  # so each point has its own tallies
        votes: Indices = np.bincount(winners.ravel("K"), minlength=count * len(decision))
        return votes.reshape(-1, count)

    def vote(self, decision: Floats) -> Indices:
        """The index of the class with most votes. A tie goes to the first, as in LIBSVM."""
        if len(self.machines) == 1:
            return np.asarray(self.pairs[0].take(decision[:, 0] >= 0))
        winners: Indices = self.votes(decision).argmax(axis=1)
        return winners

    def predict_from(self, decision: Floats) -> NDArray[Any]:
        """A label, a number, or for one class 1 inside its region and −1 outside."""
        if self.classes is not None:
            return np.asarray(self.classes[self.vote(decision)])
        return decision[:, 0] if self.task.numeric_targets else np.where(decision[:, 0] >= 0, 1, -1)

    def predict(self, X: NDArray[Any]) -> NDArray[Any]:
        blocks = self.decision_in_blocks(self.scaling.inputs(X))
        return np.concatenate([self.predict_from(decision) for decision in blocks])

    def unpredicted_classes(self) -> Indices:
        """The classes that were trained on, but that no training point is predicted as."""
        if len(self.machines) == 1:
            decision = self.machines[0].decision
            positives = np.count_nonzero(decision >= 0)
            if 0 < positives < len(decision):
                return np.empty(0, np.int64)
            return self.pairs[0, :1] if positives else self.pairs[0, 1:]
        wins = np.zeros(len(self.points), np.int64)
        for machine, (_, positive) in zip(self.machines, self.pairs, strict=True):
            wins[machine.rows] += (machine.decision >= 0) == (
                self.targets[machine.rows] == positive
            )
        # A point that wins all of its own class's pairs settles it, with no kernel sums.
        trained = np.flatnonzero(np.bincount(self.pairs.ravel()))
        doubtful = set(trained.tolist()) - set(self.targets[wins == len(trained) - 1].tolist())
        if doubtful:
            for decision in self.decision_in_blocks(self.points):
                doubtful -= set(self.vote(decision).tolist())
        return np.array(sorted(doubtful), np.int64)

    @cached_property
    def _all_machines(self) -> Callable[[Floats], Floats]:
        return together([machine.function for machine in self.machines], self.targets)

    @cached_property
    def _offsets(self) -> Floats:
        return np.array([machine.offset for machine in self.machines])


# `Model.decision`, or a stand-in that does the same work in slices.
Decide = Callable[[Model, Floats], Floats]
