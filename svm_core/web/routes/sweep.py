"""`POST /api/sweep`."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from svm_core.analysis.ladders import FINE, Parameter
from svm_core.analysis.sweep import check_parameter, sweep
from svm_core.web.answers.search import decide_for, search_records
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import Real
from svm_core.web.schemas.search import (
    Ended,
    Planned,
    Values,
    records_of,
    require_affordable,
    values_to_try,
)
from svm_core.web.schemas.weighted_request import WeightedRequest


class SweepRequest(WeightedRequest, PairRequest):
    """Points, settings, and the parameter to vary."""

    parameter: Parameter = "C"
    values: Values | None = Field(None, description="Left out, a range that suits the data.")


class SweepStep(Schema):
    """The exact model at one value. Without a model, the numbers are null."""

    value: float
    status: Literal["converged", "stopped", "not_separable", "refused"]
    norm: Real = Field(description="‖w‖ of machine `pair`.")
    margin_width: Real = Field(description="Its 2/‖w‖; null in regression or if w = 0.")
    support_count: int | None = Field(description="Points that support at least one machine.")
    train_error: Real = Field(description="The share of wrong predictions, or RMSE.")
    test_error: Real


class SweepPlan(Planned):
    parameter: Parameter
    values: list[float]
    machines: int


class SweepSteps(Schema):
    results: list[SweepStep] = Field(description="By increasing value.")


class SweepAnswer(SweepPlan, SweepSteps, Ended):
    """The sweep."""


@endpoint(
    "/api/sweep",
    request=SweepRequest,
    response=SweepAnswer,
    records=records_of(SweepPlan, SweepSteps, SweepAnswer),
)
def sweep_parameter(body: SweepRequest, job: Job) -> Iterator[dict[str, object]]:
    """Train at many values of C, γ or ε, and measure each model.

    As a stream: `start` with the plan, `results` as models are trained, then `done` with them all.
    """
    parameter, settings = body.parameter, body.settings
    check_parameter(parameter, settings)
    values = values_to_try(body, parameter, body.values, "values", FINE)
    require_affordable(body, len(values), "values")
    training, test = (body.inputs, body.targets), (body.test_inputs, body.test_targets)
    decide = decide_for(job)
    steps = sweep(
        training,
        test,
        settings,
        parameter,
        values,
        body.pair,
        job.give_way_or_stop,
        decide,
        body.row_weights,
    )
    plan = {"parameter": parameter, "values": values, "machines": body.n_machines}
    yield from search_records(plan, len(values), steps)
