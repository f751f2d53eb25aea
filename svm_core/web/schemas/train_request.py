"""The body of `POST /api/train`."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self

from numpy.typing import NDArray
from pydantic import Field, model_validator

from svm_core.errors import InputError, require_at_most
from svm_core.tasks import TASKS
from svm_core.web.schemas.cells import Row, as_table
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Grid
from svm_core.web.schemas.weighted_request import AnyTaskRequest
from svm_core.web.schemas.workload import Workload

QueryRows = Annotated[list[Row], Field(max_length=LIMITS.query_points, fail_fast=True)]


class TrainRequest(AnyTaskRequest, PairRequest):
    """Points, settings, and where to evaluate the model. Only X and y are required."""

    X_query: QueryRows | None = Field(None, title="X_query", description="Points to predict.")
    grid: Grid | None = Field(None, description="Where to evaluate `field`, for drawing.")

    @cached_property
    def query_inputs(self) -> NDArray[Any]:
        return as_table(self.X_query or [], len(self.X[0]), self, "X_query")

    @property
    def n_points(self) -> int:
        return super().n_points + len(self.query_inputs)

    @property
    def workload(self) -> Workload:
        if not self.grid:
            return super().workload
        return replace(super().workload, grid_lines=self.grid.size, grid_points=self.grid.n_points)

    @model_validator(mode="after")
    def _grid_fits_the_data(self) -> Self:
        if self.grid:
            if self.categorical:
                raise InputError("grid needs numbers on its axes, not categories.", "grid")
            self.grid.require_inputs(len(self.X[0]))
            if TASKS[self.task].numeric_targets and self.grid.y:
                # Half precision suits f near ±1, but would misstate targets in the user's units.
                raise InputError("In regression, grid is for data with one input.", "grid")
            n_values = self.grid.n_points * self.n_machines
            require_at_most(n_values, LIMITS.grid_values, "grid points × pairs of classes", "grid")
        return self
