"""A model, scored on a request's points, in the shape of `responses.Snapshot`."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis import metrics
from svm_core.analysis.judgement import judge_test
from svm_core.arrays import Floats
from svm_core.model import Model
from svm_core.model.advice import advise
from svm_core.web.answers.fields import field_of
from svm_core.web.answers.filling import fill
from svm_core.web.answers.machines import describe_machine
from svm_core.web.answers.projection import Projector
from svm_core.web.answers.rounding import round_together
from svm_core.web.answers.scoring import GiveWay, decision_in_slices
from svm_core.web.schemas.responses import Snapshot
from svm_core.web.schemas.train_request import TrainRequest


def snapshots(
    models: Iterable[Model], body: TrainRequest, pause: GiveWay
) -> Iterator[dict[str, object]]:
    """The models of one run, in order."""
    before, project = None, Projector(body)
    for model in models:
        yield _snapshot(model, before, body, project, pause)
        before = model


def _snapshot(
    model: Model, before: Model | None, body: TrainRequest, project: Projector, pause: GiveWay
) -> dict[str, object]:
    """A running model becomes a frame, rounded and on a coarser grid.

    `pause` is called between slices of long work, so that other requests can have a turn.
    """
    is_frame = model.status == "running"
    # A polynomial can overflow far from the data. That is sent as null, and is no cause for alarm.
    with np.errstate(all="ignore"):
        decisions = _decisions(model, body, pause)
        return fill(
            Snapshot,
            model,
            model.kernel,
            model.scaling,
            change=before and _change(model, before),
            features=model.approximation,
            machines=[describe_machine(model, machine, is_frame) for machine in model.machines],
            warnings=advise(model),
            projection=project(model, decisions) if body.projection else None,
            **_totals(model),
            **_outputs(model, body, decisions, pause),
        )


def _change(model: Model, before: Model) -> float:
    now, then = (np.concatenate([each.decision for each in m.machines]) for m in (model, before))
    spread = model.targets.std() * model.scaling.target_scale if model.task.numeric_targets else 1
    return metrics.rmse(now, then) / float(spread or 1)


def _totals(model: Model) -> dict[str, object]:
    n_rows = n_satisfied = 0
    for machine in model.machines:
        n_rows += len(machine.rows)
        n_satisfied += int(np.count_nonzero(machine.certificate.satisfied))
    return {
        "updates": max((machine.updates for machine in model.machines), default=0),
        "support_count": len(model.support),
        "kkt_satisfied": n_satisfied / n_rows if n_rows else None,
    }


def _decisions(model: Model, body: TrainRequest, pause: GiveWay) -> list[Floats]:
    """f at the training points and at any test points, if there is a model."""
    if not model.machines:
        return []
    if len(model.machines) == 1:
        trained = model.machines[0].decision[:, None]
    else:
        trained = decision_in_slices(model, body.inputs, pause)
    if not body.X_test:
        return [trained]
    return [trained, decision_in_slices(model, body.test_inputs, pause)]


def _outputs(
    model: Model, body: TrainRequest, decisions: list[Floats], pause: GiveWay
) -> dict[str, object]:
    outputs: dict[str, object] = dict.fromkeys(("train", "test", "judgement", "query", "field"))
    if not model.machines:
        return outputs
    is_frame = model.status == "running"
    outputs["train"] = _scores(model, decisions[0], body.targets, is_frame) | {"decision": None}
    if body.X_test:
        decision = decisions[1]
        outputs["test"] = _scores(model, decision, body.test_targets, is_frame)
        if model.task.has_targets and not is_frame:
            seen, unseen = (body.inputs, body.targets), (body.test_inputs, body.test_targets)
            predicted = model.predict_from(decision)
            outputs["judgement"] = judge_test(body.settings, seen, unseen, predicted)
    if body.X_query is not None and not is_frame:
        decision = decision_in_slices(model, body.query_inputs, pause)
        outputs["query"] = {"prediction": model.predict_from(decision), "decision": _only(decision)}
    if body.grid:
        outputs["field"] = field_of(model, body, body.grid, pause)
    return outputs


def _only(decision: Floats) -> Floats | None:
    return decision[:, 0] if decision.shape[1] == 1 else None


def _scores(
    model: Model, decision: Floats, truth: NDArray[Any], rounded: bool
) -> dict[str, object]:
    prediction = model.predict_from(decision)
    values = _only(decision)
    if rounded and values is not None:
        values = round_together(values)
    if not model.task.has_targets:
        scores = dict.fromkeys(("accuracy", "confusion", "rmse", "r2"))
        return {"prediction": prediction, "decision": values, **scores}
    if model.classes is None:
        return {
            "prediction": values,
            "decision": values,
            "accuracy": None,
            "confusion": None,
            "rmse": metrics.rmse(truth, prediction),
            "r2": metrics.r2(truth, prediction),
        }
    return {
        "prediction": prediction,
        "decision": values,
        "accuracy": metrics.accuracy(truth, prediction),
        "confusion": metrics.confusion(truth, prediction, model.classes),
        "rmse": None,
        "r2": None,
    }
