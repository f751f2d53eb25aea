"""The bases of requests that weigh their points, and of those that serve one class too."""

from typing import Annotated

import numpy as np
from pydantic import Field

from svm_core.arrays import Floats
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.requests import Labels, TrainingData

Weight = Annotated[float, Field(ge=1e-6, le=1e6)]
Weights = Annotated[list[Weight], Field(max_length=LIMITS.points, fail_fast=True)]


class WeightedRequest(TrainingData):
    weights: Weights | None = Field(None, description="A factor on C for each row of X.")

    @property
    def row_weights(self) -> Floats | None:
        return None if self.weights is None else np.array(self.weights)


class AnyTaskRequest(WeightedRequest):
    needs_targets = False

    y: Labels = Field(
        default_factory=list,
        title="y",
        description="A label (number or text) or target for each row. One class needs none.",
    )
