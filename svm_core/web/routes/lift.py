"""`POST /api/lift`."""

from pydantic import Field

from svm_core.analysis.lifting import Lift, lift_by_squares
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.weighted_request import WeightedRequest


class LiftRequest(WeightedRequest, PairRequest):
    """A training request for classes in the plane."""


class LiftSurface(Schema):
    """x₁² + x₂² on a grid, with a row of `z` for each of `y`."""

    x: list[float]
    y: list[float]
    z: list[list[float]]


class LiftAnswer(Schema):
    """Machine `pair`'s two classes in three dimensions, and the linear SVM that cuts them."""

    rows: list[int] = Field(description="Their indices into X.")
    heights: list[float] = Field(description="x₁² + x₂² for each of `rows`.")
    bowl: LiftSurface
    cut: list[list[float]] = Field(
        description="The corners, in order, of the plane within the points' box; none if it misses."
    )
    accuracy: float = Field(description="The share of `rows` on their own side of it.")
    converged: bool


@endpoint("/api/lift", request=LiftRequest, response=LiftAnswer)
def lift(body: LiftRequest, job: Job) -> Lift:
    """Give points in the plane x₁² + x₂² as a third input, and separate them with a plane."""
    return lift_by_squares(
        body.inputs, body.targets, body.settings, body.pair, job.give_way_or_stop, body.row_weights
    )
