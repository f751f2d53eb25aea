"""The parts that request schemas share: rows of numbers, labels, and a grid to draw on."""

from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from svm_core.errors import InputError, require_at_most
from svm_core.lazy import cached_property
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.web.schemas.cells import Number as Number
from svm_core.web.schemas.cells import Row, Text, as_table, count_inputs
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.workload import Workload

_LARGEST_INTEGER = 2**63 - 1

Label = Number | Annotated[int, Field(ge=-_LARGEST_INTEGER, le=_LARGEST_INTEGER)] | Text
Rows = Annotated[list[Row], Field(max_length=LIMITS.points, fail_fast=True)]
Labels = Annotated[list[Label], Field(max_length=LIMITS.points, fail_fast=True)]
Interval = Annotated[list[Number], Field(min_length=2, max_length=2)]


class Schema(BaseModel):
    """The base of request and response models: frozen, finite, and with no unknown field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Grid(Schema):
    """The part of the plane, or of the line, on which to evaluate the model."""

    x: Interval = Field(description="Low and high end of the first input.")
    y: Interval | None = Field(None, description="The same for the second; absent with one input.")
    size: int = Field(100, ge=2, le=LIMITS.grid_size, description="Grid lines along each axis.")

    @model_validator(mode="after")
    def _runs_from_low_to_high(self) -> Self:
        for name, ends in (("grid.x", self.x), ("grid.y", self.y)):
            if ends is not None and ends[0] >= ends[1]:
                raise InputError(f"{name} must run from low to high.", name)
        return self

    @property
    def n_points(self) -> int:
        return self.size if self.y is None else self.size**2

    def require_inputs(self, n_features: int) -> None:
        """Refuse a grid that has not one axis for each input."""
        if n_features != (1 if self.y is None else 2):
            raise InputError(
                f"grid needs x for one input, or x and y for two, and X has {n_features}.", "grid"
            )


class TrainingData(Settings):
    """Settings with the points to train on and, optionally, held-out points to score."""

    X: Rows = Field(title="X", description="Training points, one row each; at least one.")
    y: Labels = Field(title="y", description="A label (number or text) or target for each row.")
    X_test: Rows | None = Field(None, title="X_test", description="Held-out points to score.")
    y_test: Labels | None = Field(None, title="y_test", description="Their labels or targets.")

    needs_targets: ClassVar[bool] = True  # whether the route refuses the one-class task

    @field_validator("categorical", mode="before")
    @classmethod
    def _list_as_tuple(cls, columns: object) -> object:
        """Strict parsing would refuse a list here, and JSON has nothing else."""
        return tuple(columns) if isinstance(columns, list) else columns

    @cached_property
    def settings(self) -> Settings:
        """The training parameters without the data."""
        return Settings(**{name: getattr(self, name) for name in Settings.model_fields})

    @cached_property
    def inputs(self) -> NDArray[Any]:
        return as_table(self.X, len(self.X[0]), self, "X")

    @cached_property
    def n_inputs(self) -> int:
        """The number of columns once categories are encoded."""
        return count_inputs(self.inputs, self)

    @cached_property
    def targets(self) -> NDArray[Any]:
        return self._as_targets(self.y, len(self.inputs), "y", "X")

    @cached_property
    def test_inputs(self) -> NDArray[Any]:
        """The held-out points; an array of no rows when there are none."""
        return as_table(self.X_test or [], len(self.X[0]), self, "X_test")

    @cached_property
    def test_targets(self) -> NDArray[Any]:
        return self._as_targets(self.y_test or [], len(self.test_inputs), "y_test", "X_test")

    @cached_property
    def n_classes(self) -> int:
        """The number of distinct labels; 0 in regression."""
        return len(set(self.y)) if TASKS[self.task].has_classes else 0

    @property
    def n_machines(self) -> int:
        return max(1, self.n_classes * (self.n_classes - 1) // 2)

    @property
    def machine_rows(self) -> int:
        """The training rows of all the machines together."""
        return len(self.X) * max(1, self.n_classes - 1)

    @property
    def n_points(self) -> int:
        """All the points that the model is evaluated on."""
        return len(self.targets) + len(self.test_targets)

    @property
    def workload(self) -> Workload:
        rows, inputs = len(self.X), self.n_inputs
        unseen = self.n_points - rows
        return Workload(self.settings, rows, inputs, self.n_machines, self.machine_rows, unseen)

    @property
    def memory_bytes(self) -> int:
        return self.workload.memory_bytes

    @model_validator(mode="after")
    def _arrays_fit_together(self) -> Self:
        if not self.X:
            raise InputError("X has no points to train on.", "X")
        if self.needs_targets and not TASKS[self.task].has_targets:
            raise InputError("This needs labels or targets, and one class has none.", "task")
        # Counting the points builds the arrays, which checks their shapes.
        n_decisions = self.n_points * self.n_machines
        require_at_most(self.n_classes, LIMITS.classes, "classes in y", "y")
        require_at_most(self.machine_rows, LIMITS.machine_rows, "points × (classes − 1)", "X")
        require_at_most(self.n_inputs, LIMITS.features, "inputs, at one for each category", "X")
        require_at_most(self.n_points * self.n_inputs, LIMITS.cells, "points × inputs", "X")
        n_values = self.machine_rows * self.n_inputs
        require_at_most(n_values, LIMITS.machine_values, "points × (classes − 1) × features", "X")
        require_at_most(n_decisions, LIMITS.decisions, "points × pairs of classes", "X")
        return self

    def _as_targets(self, labels: Labels, n_rows: int, field: str, rows_field: str) -> NDArray[Any]:
        task = TASKS[self.task]
        if not task.has_targets:
            return np.zeros(n_rows)
        if len(labels) != n_rows:
            raise InputError(
                f"{field} needs one value for each row of {rows_field}: "
                f"it has {len(labels):,} for {n_rows:,}.",
                field,
            )
        is_text = {isinstance(label, str) for label in (*self.y[:1], *labels)}
        if task.numeric_targets and True in is_text:
            raise InputError(f"{field} must hold numbers for regression, not text.", field)
        if len(is_text) > 1:
            raise InputError(f"{field} mixes numbers and text: use one kind of label.", field)
        if task.numeric_targets:
            return np.array(labels, dtype=np.float64)
        return _as_classes(labels, field)


def _as_classes(labels: Labels, field: str) -> NDArray[Any]:
    """Refuse a label that would not be kept as it is, and so might merge with another."""
    array = np.array(labels)
    for index, (label, kept) in enumerate(zip(labels, array.tolist(), strict=True)):
        if kept != label or (isinstance(label, float) and abs(label) > _LARGEST_INTEGER):
            cause = "ends in a NUL" if isinstance(label, str) else "is too large: send text"
            raise InputError(f"The label {field}[{index}] {cause}.", field)
    return array
