"""`POST /api/export/…`: train, and answer with a file."""

from functools import partial
from typing import Annotated, Self

import numpy as np
from flask import Response
from pydantic import Field, model_validator

from svm_core import export
from svm_core.errors import InputError
from svm_core.kernels import KERNELS
from svm_core.lazy import cached_property
from svm_core.model import Model
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.training import fit
from svm_core.web.answers.scoring import decision_in_slices
from svm_core.web.api.encoding import JSON, to_json
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.schemas.weighted_request import AnyTaskRequest

CSV = "text/csv"
PYTHON = "text/x-python"
_BYTES_PER_NUMBER = 40

Names = Annotated[list[str], Field(max_length=LIMITS.features)]
Positions = Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=LIMITS.points)]


class ExportRequest(AnyTaskRequest):
    """What to train, and how the file names and orders the points."""

    columns: Names | None = Field(None, description="The inputs' names; x1, x2, … by default.")
    target: str = Field("y", description="The target's name.")
    test_rows: Positions | None = Field(
        None, description="The test points' places among all the points, rising; last by default."
    )

    @cached_property
    def points(self) -> export.NamedPoints:
        n_train, n_inputs = self.inputs.shape
        places = np.arange(n_train + len(self.test_inputs))
        test = places >= n_train if self.test_rows is None else np.isin(places, self.test_rows)
        order = test.argsort(kind="stable").argsort()
        return export.NamedPoints(
            np.vstack([self.inputs, self.test_inputs])[order],
            np.array([*self.y, *(self.y_test or [])])[order]
            if TASKS[self.task].has_targets
            else None,
            test,
            self.columns or [f"x{axis + 1}" for axis in range(n_inputs)],
            self.target,
            self.row_weights,
        )

    @property
    def memory_bytes(self) -> int:
        """A model file writes out a frequency for every two Fourier features."""
        waves = 0 if KERNELS[self.kernel].finite else self.workload.features // 2
        return super().memory_bytes + _BYTES_PER_NUMBER * waves * self.n_inputs

    @model_validator(mode="after")
    def _names_and_places_fit_the_points(self) -> Self:
        if self.columns is not None and len(self.columns) != len(self.X[0]):
            raise InputError("columns needs one name for each input of X.", "columns")
        n_test = len(self.test_inputs)
        if self.test_rows is not None:
            places = sorted({row for row in self.test_rows if row < len(self.X) + n_test})
            if places != self.test_rows or len(places) != n_test:
                raise InputError(
                    "test_rows needs one place among all the points for each row of X_test, "
                    "in rising order.",
                    "test_rows",
                )
        return self


def _fit(body: ExportRequest, settings: Settings, job: Job) -> Model:
    should_stop = partial(job.give_way_or_stop, body.workload.scoring_seconds)
    return fit(
        body.inputs, body.targets, settings, should_stop=should_stop, weights=body.row_weights
    )


def _require_machines(model: Model) -> Model:
    if not model.machines:
        raise InputError(
            "No hard margin separates these points, so there is no model. Use the soft margin.",
            "hard_margin",
        )
    return model


def _file(content: bytes | str, media_type: str, model: Model | None) -> Response:
    status = model.status if model else "untrained"
    headers = {"Model-Status": status, "Cache-Control": "no-store"}
    return Response(content, mimetype=media_type, headers=headers)


@endpoint("/api/export/table", request=ExportRequest, response=CSV)
def export_table(body: ExportRequest, job: Job) -> Response:
    """Each point with its prediction, multiplier, slack and KKT case, as CSV.

    With one class, or no hard margin that separates them, the table holds the points alone.
    """
    model = None if body.n_classes == 1 else _fit(body, body.settings, job)
    decide = partial(decision_in_slices, pause=job.give_way_or_refuse)
    return _file(export.table(body.points, model, decide), CSV, model)


@endpoint("/api/export/model", request=ExportRequest, response=JSON)
def export_model(body: ExportRequest, job: Job) -> Response:
    """The trained model as JSON, enough to predict from."""
    model = _require_machines(_fit(body, body.settings, job))
    return _file(to_json(export.model_file(body.points, model)), JSON, model)


@endpoint("/api/export/script", request=ExportRequest, response=PYTHON)
def export_script(body: ExportRequest, job: Job) -> Response:
    """A scikit-learn script that holds the data and fits the exact model."""
    exact = body.settings.model_copy(update={"solver": "exact"})
    model = _require_machines(_fit(body, exact, job))
    shown = model if body.solver == "exact" else _fit(body, body.settings, job)
    decide = partial(decision_in_slices, pause=job.give_way_or_refuse)
    return _file(export.script(body.points, model, shown, decide), PYTHON, model)
