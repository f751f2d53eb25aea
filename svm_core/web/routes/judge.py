"""`POST /api/judge`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from pydantic import Field

from svm_core.analysis import metrics
from svm_core.analysis.importance import importances
from svm_core.analysis.judgement import judge, metric_for, unseen_rows
from svm_core.errors import InputError
from svm_core.model import Model
from svm_core.training import fit
from svm_core.web.answers.scoring import decision_in_slices
from svm_core.web.answers.search import decide_for, search_records
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.judgement import Judgement
from svm_core.web.schemas.pair_request import PairRequest
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import Real, SentLabel
from svm_core.web.schemas.search import Ended, Planned, records_of
from svm_core.web.schemas.weighted_request import WeightedRequest


class JudgeRequest(WeightedRequest, PairRequest):
    """A training request with test points."""


class ClassScore(Schema):
    label: SentLabel
    rows: int
    precision: Real = Field(description="Of the rows predicted as this class, the share that are.")
    recall: Real = Field(description="Of this class's rows, the share predicted as it.")


class Roc(Schema):
    """What calling f ≥ threshold positive finds among the rows of machine `pair`'s two classes."""

    thresholds: list[Real] = Field(description="From the highest down.")
    true_positives: list[int]
    false_positives: list[int]
    auc: float


class Weight(Schema):
    column: int
    category: str | None = Field(description="A categorical column has a weight for each.")
    weight: Real


class ModelPlan(Planned):
    converged: bool = Field(description="Whether the model that was judged had converged.")
    judgement: Judgement
    rows: list[int] = Field(description="The rows that were scored, as indices into X_test.")
    predicted: list[SentLabel | None] = Field(description="The prediction for each of them.")
    residuals: list[Real] | None = Field(description="Regression: t − f for each of them.")
    classes: list[ClassScore] | None
    pair: list[SentLabel] | None = Field(description="The negative and positive class.")
    weights: list[Weight] | None = Field(description="Linear kernel: that machine's w.")
    roc: Roc | None = Field(description="Null in regression, or if a class has no test rows.")


class Importance(Schema):
    column: int
    loss: Real = Field(description="How much worse the score is with this column shuffled.")
    spread: Real = Field(description="Its standard deviation over five shuffles.")


class Importances(Schema):
    results: list[Importance] = Field(description="Column by column.")


class ModelAnswer(ModelPlan, Importances, Ended):
    """How good the model is on the test points, and which columns it leans on."""


@endpoint(
    "/api/judge",
    request=JudgeRequest,
    response=ModelAnswer,
    records=records_of(ModelPlan, Importances, ModelAnswer),
    example={"X_test": [[0.5, 1], [7.5, 2]], "y_test": [0, 1]},
)
def judge_model(body: JudgeRequest, job: Job) -> Iterator[dict[str, object]]:
    """Train, and judge the model on the test points that copy no other row.

    As a stream: `start` with the scores, `results` with the columns' importance, then `done`.
    """
    settings, training = body.settings, (body.inputs, body.targets)
    rows = unseen_rows(training, (body.test_inputs, body.test_targets))
    if not len(rows):
        raise InputError("Judging needs test points that are not copies of others.", "X_test")
    X, truth = body.test_inputs[rows], body.test_targets[rows]
    model = fit(
        *training, settings, weights=body.row_weights, should_stop=partial(job.give_way_or_stop, 2)
    )
    if not model.machines:
        raise InputError("No hard margin exists, so there is no model to judge.", "hard_margin")

    decision = decision_in_slices(model, X, job.give_way_or_refuse)
    predicted, metric = model.predict_from(decision), metric_for(settings)
    plan = {
        "converged": model.status == "converged",
        "judgement": judge(metric, body.targets, truth, predicted, len(body.test_targets) - len(X)),
        "rows": rows,
        "predicted": predicted,
        **dict.fromkeys(("residuals", "classes", "pair", "roc")),
        "weights": _weights(model, body.pair, X.shape[1]),
    }
    if model.classes is None:
        plan["residuals"] = truth - predicted
    else:
        scores = zip(model.classes, metrics.by_class(truth, predicted, model.classes), strict=True)
        plan["classes"] = [{"label": label, **vars(score)} for label, score in scores]
        plan["pair"] = pair = model.classes[list(model.machines[body.pair].classes or ())]
        inside = np.isin(truth, pair)
        plan["roc"] = metrics.roc(truth[inside] == pair[1], decision[inside, body.pair])

    decide = decide_for(job)
    columns = importances(
        lambda points: model.predict_from(decide(model, points)), (X, truth), metric, settings.seed
    )
    yield from search_records(plan, X.shape[1], columns)


def _weights(model: Model, pair: int, n_columns: int) -> list[dict[str, object]] | None:
    w, encoding = model.machines[pair].w, model.scaling.encoding
    if w is None:
        return None
    columns = encoding.sources if encoding else range(n_columns)
    names = encoding.names([""] * n_columns) if encoding else [""] * n_columns
    return [
        {"column": column, "category": name.removeprefix(" = ") or None, "weight": weight}
        for column, name, weight in zip(columns, names, w, strict=True)
    ]
