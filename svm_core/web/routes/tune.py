"""`POST /api/tune`."""

from collections.abc import Iterator

from pydantic import Field

from svm_core.analysis.judgement import Metric, metric_for
from svm_core.analysis.ladders import COARSE, parameters_of
from svm_core.analysis.tuning import Cell, cross_validate, simplest_near_best, split_rows
from svm_core.web.answers.search import decide_for, search_records
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.limits import LIMITS, require_at_most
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


class TuneRequest(WeightedRequest):
    """Training points and the grid to search. Test points are ignored."""

    C_values: Values | None = Field(None, title="C_values", description="Ten if left out.")
    gamma_values: Values | None = Field(None, description="Ten if left out; none if linear.")
    folds: int = Field(5, ge=2, le=LIMITS.folds, description="Cut to the smallest class's size.")

    @property
    def memory_bytes(self) -> int:
        """Each fold keeps its own copy of the points."""
        return super().memory_bytes + self.folds * self.inputs.nbytes


class TuneCell(Schema):
    """The exact soft-margin model at one C and γ, scored on every fold."""

    C: float
    gamma: float | None
    score: Real = Field(description="The mean over the folds.")
    spread: Real = Field(description="Their standard deviation.")
    stopped: int = Field(description="How many of the folds' fits did not converge.")
    refusal: str | None = Field(description="Why these values cannot be trained.")


class TunePlan(Planned):
    C: list[float]
    gamma: list[float] | None
    folds: int
    metric: Metric
    repeats: int = Field(description="Training rows left out as copies of other rows.")


class TuneCells(Schema):
    results: list[TuneCell] = Field(description="By increasing γ, and within it by C.")
    recommended: TuneCell | None = Field(description="The simplest that nearly ties with the best.")


class TuneAnswer(TunePlan, TuneCells, Ended):
    """The map."""


@endpoint(
    "/api/tune",
    request=TuneRequest,
    response=TuneAnswer,
    records=records_of(TunePlan, TuneCells, TuneAnswer),
)
def tune(body: TuneRequest, job: Job) -> Iterator[dict[str, object]]:
    """Cross-validate over a grid of C and γ.

    As a stream: `start` with the plan, `results` as cells are scored, then `done` with them all.
    """
    X, y, settings = body.inputs, body.targets, body.settings
    C_values = values_to_try(body, "C", body.C_values, "C_values", COARSE)
    gamma_values = None
    if "gamma" in parameters_of(settings):
        gamma_values = values_to_try(body, "gamma", body.gamma_values, "gamma_values", COARSE)
    count = len(C_values) * len(gamma_values or [None])
    require_affordable(body, count * body.folds, "C_values")
    require_at_most(X.size * body.folds, LIMITS.fold_values, "folds × points × inputs", "folds")

    splits = split_rows(y, settings, body.folds, X)
    metric = metric_for(settings)
    plan = {"C": C_values, "gamma": gamma_values, "folds": len(splits), "metric": metric}
    plan["repeats"] = len(y) - sum(map(len, splits[0]))

    def summarise(cells: list[Cell]) -> dict[str, object]:
        return {"recommended": simplest_near_best(cells, metric, len(splits))}

    decide = decide_for(job)
    cells = cross_validate(
        X,
        y,
        settings,
        splits,
        C_values,
        gamma_values,
        job.give_way_or_stop,
        decide,
        body.row_weights,
    )
    yield from search_records(plan, count, cells, summarise)
