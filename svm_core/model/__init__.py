"""A trained model: one machine, or one for each pair of classes, and how they predict."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices
from svm_core.certificate import Certificate
from svm_core.kernels import Kernel
from svm_core.model.functions import FeatureFunction, Function, KernelFunction
from svm_core.model.scaling import Scaling
from svm_core.problem import Method
from svm_core.settings import Settings
from svm_core.tasks import TASKS, Task

Status = Literal["running", "converged", "stopped", "not_separable"]
StopReason = Literal["epochs", "steps", "deadline", "precision", "features"]


@dataclass(frozen=True)
class Checkpoint:
    """What the certificate said of one iterate on the way."""

    step: int
    primal: float
    dual: float
    kkt_satisfied: float


@dataclass(frozen=True)
class Overlap:
    """Why two classes cannot be separated. Every index is into X."""

    classes: tuple[int, int]
    rows: Indices  # a mixture of these of one class equals a mixture of those of the other
    twins: bool  # the rows are copies of points that carry both labels
    hulls: tuple[Indices, Indices] | None  # their corners in order, for a line in the plane
    remove: Indices | None = None  # a few rows without which a margin exists


@dataclass(frozen=True)
class Machine:
    """One solution of the problem. Arrays have an entry for each of `rows`.

    `decision` is in the user's units. With `standardize`, everything else belongs to the
    standardised problem, which is the one that was solved.
    """

    classes: tuple[int, int] | None  # the negative and the positive one, as indices
    rows: Indices
    dual_coef: Floats
    decision: Floats
    bound: Floats
    intercept: float
    function: Function  # of points in working units
    offset: float  # added to `function`, it gives f in working units
    w: Floats | None
    certificate: Certificate
    history: tuple[Checkpoint, ...]
    method: Method
    step: int
    moved: tuple[int, int] | None
    kernel_error: float | None
    n_components: int | None

    @property
    def support(self) -> Indices:
        return self.rows[np.flatnonzero(self.dual_coef)]

    @property
    def norm(self) -> float:
        return math.sqrt(2 * self.certificate.regulariser)

    @property
    def margin_width(self) -> float | None:
        """2 / ‖w‖; None in regression, and where w = 0."""
        return 2 / self.norm if self.classes is not None and self.norm else None

    @property
    def estimated(self) -> bool:
        """Whether the multipliers are estimates rather than the solver's own unknowns."""
        return self.method == "plain_sgd"


@dataclass(frozen=True)
class Model:
    settings: Settings
    kernel: Kernel
    scaling: Scaling
    classes: NDArray[Any] | None
    points: Floats  # the training inputs, in working units
    targets: NDArray[Any]  # the training targets in working units, or indices into `classes`
    machines: tuple[Machine, ...]
    status: Status
    stop_reason: StopReason | None = None
    overlap: Overlap | None = None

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
        supports = np.zeros(len(self.points), bool)
        for machine in self.machines:
            supports[machine.support] = True
        return supports.nonzero()[0]

    def decision(self, X: Floats) -> Floats:
        """f(x) for each row of X, a column for each machine."""
        return self.decision_at(self.scaling.inputs(X))

    def decision_at(self, points: Floats) -> Floats:
        """The same, for points that are in working units already."""
        offsets = [machine.offset for machine in self.machines]
        return self.scaling.outputs(self._all_machines(points) + offsets)

    @cached_property
    def _all_machines(self) -> Function:
        """One function with a column for each machine, so that they share their kernel values."""
        functions = [machine.function for machine in self.machines]
        explicit = [function for function in functions if isinstance(function, FeatureFunction)]
        if explicit:
            weights = np.column_stack([function.weights for function in explicit])
            return FeatureFunction(explicit[0].features, weights)
        dual_coef = np.zeros((len(self.points), len(self.machines)))
        for column, machine in enumerate(self.machines):
            dual_coef[machine.rows, column] = machine.dual_coef
        support = self.support
        return KernelFunction(self.kernel, self.points[support], dual_coef[support])

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """f on a grid in the plane, indexed by machine, y and x."""
        offset, scale = self.scaling.input_offset, self.scaling.input_scale
        xs, ys = (xs - offset[0]) / scale[0], (ys - offset[1]) / scale[1]
        grids = np.empty((len(self.machines), len(ys), len(xs)))
        for machine, grid in zip(self.machines, grids, strict=True):
            np.add(machine.function.on_grid(xs, ys), machine.offset, out=grid)
        return self.scaling.outputs(grids)

    def votes(self, decision: Floats) -> Indices:
        """How many of its pairs each class wins, a column for each class."""
        winners = np.array([machine.classes for machine in self.machines])
        votes = np.zeros((winners.max() + 1, len(decision)), np.int64)
        for (negative, positive), values in zip(winners, decision.T, strict=True):
            wins = values >= 0
            votes[positive] += wins
            votes[negative] += ~wins
        return votes.T

    def vote(self, decision: Floats) -> Indices:
        """The index of the class with most votes. A tie goes to the first, as in LIBSVM."""
        if len(self.machines) == 1:
            return (decision[:, 0] >= 0).astype(np.int64)
        winners: Indices = self.votes(decision).argmax(axis=1)
        return winners

    def predict_from(self, decision: Floats) -> NDArray[Any]:
        return decision[:, 0] if self.classes is None else self.classes[self.vote(decision)]

    def predict(self, X: Floats) -> NDArray[Any]:
        return self.predict_from(self.decision(X))


# `Model.decision`, or a stand-in that does the same work in slices.
Decide = Callable[[Model, Floats], Floats]
