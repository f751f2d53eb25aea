"""`POST /api/compare`."""

from pydantic import Field

from svm_core.analysis.comparison import Comparison, compare
from svm_core.web.answers.frames import affordable_frames
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import Real
from svm_core.web.schemas.weighted_request import WeightedRequest

_FEWEST_ITERATES = 10


class CompareRequest(WeightedRequest, PairRequest):
    """A training request for a model that SGD can train."""


class ComparedModel(Schema):
    """Machine `pair` of one model against the exact one, over its training rows."""

    distance: Real = Field(description="The root mean square of the difference in f.")
    flipped: int | None = Field(description="Classification: rows on the boundary's other side.")
    primal: Real
    support_count: int


class ComparedEpoch(ComparedModel):
    step: int
    updates: int
    to_limit: Real = Field(description="The same as `distance`, but from `limit`.")


class CompareAnswer(Schema):
    """More epochs would mend an iterate's `to_limit`, and more features `limit.distance`."""

    iterates: list[ComparedEpoch] = Field(description="The frames of /api/train, then its answer.")
    limit: ComparedModel = Field(description="The optimum in the features that SGD trains in.")
    exact: ComparedModel
    certified: bool = Field(description="Whether `limit` and `exact` both converged.")
    negligible: float = Field(description="A distance too small to see.")


@endpoint("/api/compare", request=CompareRequest, response=CompareAnswer)
def compare_with_exact(body: CompareRequest, job: Job) -> Comparison:
    """Measure SGD's iterates against the exact soft-margin model."""
    # A run too large for any frames is still measured at a few iterates.
    frames = max(affordable_frames(body), _FEWEST_ITERATES)

    def refuse_if_late() -> bool:
        """A replay that was cut short would pass for the whole run."""
        job.give_way_or_refuse()
        return False

    return compare(
        body.inputs,
        body.targets,
        body.settings,
        body.pair,
        refuse_if_late,
        frames,
        body.row_weights,
    )
