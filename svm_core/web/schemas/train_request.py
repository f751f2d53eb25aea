"""The body of `POST /api/train`."""

from dataclasses import replace
from typing import Annotated, Any, Self

from numpy.typing import NDArray
from pydantic import Field, model_validator

from svm_core.errors import InputError, require_at_most
from svm_core.lazy import cached_property
from svm_core.tasks import TASKS
from svm_core.web.schemas.cells import Row, as_table
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Grid, Schema
from svm_core.web.schemas.weighted_request import AnyTaskRequest
from svm_core.web.schemas.workload import Workload

QueryRows = Annotated[list[Row], Field(max_length=LIMITS.query_points, fail_fast=True)]


class Slice(Schema):
    """The plane or line through one row, along which only the grid's columns vary."""

    columns: list[Annotated[int, Field(ge=0)]] = Field(
        min_length=1, max_length=2, description="The columns of numbers on the grid's x and y."
    )
    through: Row = Field(description="A row like those of X, which gives every other column.")


class TrainRequest(AnyTaskRequest, PairRequest):
    """Points, settings, and where to evaluate the model. Only X and y are required."""

    X_query: QueryRows | None = Field(None, title="X_query", description="Points to predict.")
    grid: Grid | None = Field(None, description="Where to evaluate `field`, for drawing.")
    slice: Slice | None = Field(
        None, description="Where `grid` lies among more columns than its own."
    )
    projection: bool = Field(False, description="Whether to send each row's place in `projection`.")

    @cached_property
    def query_inputs(self) -> NDArray[Any]:
        return as_table(self.X_query or [], len(self.X[0]), self, "X_query")

    @cached_property
    def slice_row(self) -> NDArray[Any]:
        """As a table of one row, or of none."""
        rows = [self.slice.through] if self.slice else []
        return as_table(rows, len(self.X[0]), self, "slice")

    @property
    def n_points(self) -> int:
        return super().n_points + len(self.query_inputs)

    @property
    def workload(self) -> Workload:
        if not self.grid:
            return super().workload
        lines, points, sliced = self.grid.size, self.grid.n_points, self.slice is not None
        return replace(super().workload, grid_lines=lines, grid_points=points, sliced=sliced)

    @model_validator(mode="after")
    def _grid_fits_the_data(self) -> Self:
        if self.slice and not self.grid:
            raise InputError("slice needs a grid.", "slice")
        if self.grid:
            width = self.slice_row.shape[1]
            axes = self.slice.columns if self.slice else range(width)
            if max(axes) >= width or len(set(axes)) < len(axes):
                raise InputError("slice.columns must name different columns of X.", "slice")
            if set(axes) & set(self.categorical):
                raise InputError("grid needs numbers on its axes, not categories.", "grid")
            self.grid.require_inputs(len(axes))
            if TASKS[self.task].numeric_targets and self.grid.y:
                # Half precision suits f near ±1, but would misstate targets in the user's units.
                raise InputError("In regression, grid is along one input.", "grid")
            n_values = self.grid.n_points * self.n_machines
            require_at_most(n_values, LIMITS.grid_values, "grid points × pairs of classes", "grid")
        return self
