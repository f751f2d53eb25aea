"""`POST /api/best`."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from svm_core.analysis.folds import split_rows
from svm_core.analysis.grid import grid_for
from svm_core.analysis.judgement import Metric, metric_for
from svm_core.analysis.ladders import Parameter
from svm_core.analysis.selection import FEWEST_FOLDS, Finding, find_best, planned_fits
from svm_core.settings import Settings
from svm_core.web.answers.search import batches, decide_for
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.judgement import Judgement
from svm_core.web.schemas.limits import LIMITS, require_at_most
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import Real
from svm_core.web.schemas.search import Ended, Values, checked_values, records_of
from svm_core.web.schemas.weighted_request import WeightedRequest

KernelName = Settings.model_fields["kernel"].annotation
Kernels = Annotated[list[KernelName], Field(min_length=1, max_length=8)]  # type: ignore[valid-type]


class BestRequest(WeightedRequest):
    """Training points, and the grid to start from. Test points are ignored."""

    kernels: Kernels = ["linear", "rbf"]  # noqa: RUF012 (pydantic copies a default)
    C_values: Values | None = Field(None, title="C_values", description="Five if left out.")
    gamma_values: Values | None = Field(None, description="Four if left out.")
    epsilon_values: Values | None = Field(None, description="Three if left out; for regression.")
    folds: int = Field(5, ge=FEWEST_FOLDS, le=LIMITS.folds)
    most_rows: int = Field(
        2000, ge=100, le=LIMITS.points, description="A larger table is searched on a sample."
    )

    @property
    def memory_bytes(self) -> int:
        """Every model's predictions are kept until the end."""
        return super().memory_bytes + 8 * LIMITS.search_fits * min(self.most_rows, len(self.X))


class Contender(Schema):
    """An exact soft-margin model. A parameter that it does not have is null."""

    kernel: str
    C: float
    gamma: float | None
    epsilon: float | None
    score: Real = Field(description="The mean over the folds, which the search has flattered.")
    spread: Real = Field(description="Their standard deviation.")
    stopped: int = Field(description="How many of the folds' fits did not converge.")
    refusal: None


class BestPlan(Schema):
    grid: dict[str, dict[Parameter, list[float]]] = Field(description="Each kernel's first values.")
    folds: int
    metric: Metric
    rows: int = Field(description="Those searched on: no copies, and at most `most_rows`.")


class BestProgress(Schema):
    fits: int = Field(description="Models trained so far.")
    planned: int = Field(description="Models to train; it grows when the grid is widened.")
    best: Contender | None = Field(description="The simplest that nearly ties with the best.")
    rivals: list[Contender] = Field(description="The same for each other kernel.")
    widened: list[Parameter] = Field(description="The parameters whose range was extended.")
    at_edge: list[Parameter] = Field(description="Those still at the end of their range.")
    estimate: Judgement | None = Field(description="The nested estimate, which comes last.")


class BestAnswer(BestPlan, BestProgress, Ended):
    """The model to use, and how well to expect it to do."""


@endpoint(
    "/api/best",
    request=BestRequest,
    response=BestAnswer,
    records=records_of(BestPlan, BestProgress, BestAnswer),
)
def best(body: BestRequest, job: Job) -> Iterator[dict[str, object]]:
    """Search kernel, C, γ and ε by cross-validation, and estimate the choice's score by nesting.

    As a stream: `start` with the plan, `results` as the search goes on, then `done`.
    """
    X, y, settings = body.inputs, body.targets, body.settings
    asked: dict[Parameter, list[float] | None] = {
        "C": body.C_values,
        "gamma": body.gamma_values,
        "epsilon": body.epsilon_values,
    }
    given = {name: checked_values(name, asked[name] or [], f"{name}_values") for name in asked}
    splits = split_rows(y, settings, body.folds, X, body.most_rows)
    grid = grid_for(X, y, settings, body.kernels, given)
    fits = planned_fits(grid, len(splits))
    require_at_most(fits, LIMITS.search_fits, "models in the search", "C_values")
    findings = find_best(
        X, y, settings, splits, grid, job.give_way_or_stop, decide_for(job), body.row_weights
    )

    rows = sum(map(len, splits[0]))
    plan = {"grid": grid.axes, "folds": len(splits), "metric": metric_for(settings), "rows": rows}
    yield {"type": "start", **plan}
    finding = Finding(planned=fits)
    for *_, finding in batches(findings):
        yield {"type": "results", **vars(finding)}
    status = "complete" if finding.estimate else "stopped"
    yield {"type": "done", **plan, "status": status, **vars(finding)}
