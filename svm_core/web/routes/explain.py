"""`POST /api/explain`."""

from dataclasses import asdict
from typing import Annotated

import numpy as np
from pydantic import Field

from svm_core.analysis.explain import Coefficients, expand
from svm_core.errors import InputError
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.cells import Number, Row, as_table
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import Real
from svm_core.web.schemas.weighted_request import AnyTaskRequest


class ExplainRequest(AnyTaskRequest, PairRequest):
    """A training request, one machine of any of its iterates, and a point."""

    dual_coef: Annotated[list[Number], Field(max_length=LIMITS.points, fail_fast=True)]
    intercept: Number
    w: list[Number] | None = Field(
        None,
        max_length=LIMITS.features,
        description="Linear kernel: lets far-off points be centred.",
    )
    point: Row
    decision: Number | None = Field(None, description="The machine's own f(x), to check against.")


class ExplainedTerm(Schema):
    row: int = Field(description="The support vector, as an index into X.")
    dual_coef: float
    kernel: Real = Field(description="k(xᵢ, x); in SGD's features, their approximation of it.")
    product: Real


class Explanation(Schema):
    """f(x) term by term. With `standardize`, all up to `total` is in standardised units."""

    terms: list[ExplainedTerm] = Field(description="The largest few, in decreasing size.")
    other_count: int
    other_sum: Real
    intercept: Real
    total: Real
    decision: Real = Field(description="The total in the user's units.")
    centred: bool = Field(description="x·z is from the training mean, and `intercept` is f there.")
    shortfall: Real = Field(description="The request's `decision` less this one.")


@endpoint(
    "/api/explain",
    request=ExplainRequest,
    response=Explanation,
    example={"dual_coef": [-0.5, 0.5] * 6, "intercept": 0, "point": [1, 1]},
)
def explain(body: ExplainRequest, job: Job) -> dict[str, object]:
    """Write out f(x) = Σ βᵢ k(xᵢ, x) + b at one point."""
    for name, row, length in (("point", body.point, len(body.X[0])), ("w", body.w, body.n_inputs)):
        if row is not None and len(row) != length:
            raise InputError(f"{name} must have length {length}, as X's rows do.", name)
    w = None if body.w is None else np.array(body.w)
    given = Coefficients(np.array(body.dual_coef), body.intercept, w)
    point = as_table([body.point], len(body.point), body, "point")[0]
    expansion = expand(
        body.inputs,
        body.targets,
        body.settings,
        body.pair,
        given,
        point,
        job.give_way_or_stop,
        body.row_weights,
    )
    shortfall = None if body.decision is None else body.decision - expansion.decision
    return {**asdict(expansion), "shortfall": shortfall}
