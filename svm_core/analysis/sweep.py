"""How the exact model changes as one parameter does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.judgement import Sample, unseen_rows
from svm_core.analysis.ladders import Parameter, parameters_of
from svm_core.analysis.metrics import accuracy, rmse
from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.model import Decide, Model, Status
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.training import fit

_NO_EFFECT = {
    "gamma": "The linear kernel has no γ to sweep.",
    "epsilon": "Only regression has an ε to sweep.",
}


@dataclass(frozen=True)
class Step:
    """The model at one value. Errors are shares of wrong predictions, or RMSE in regression."""

    value: float
    status: Status | Literal["refused"]
    norm: float | None = None
    margin_width: float | None = None
    support_count: int | None = None
    train_error: float | None = None
    test_error: float | None = None


def check_parameter(parameter: Parameter, settings: Settings) -> None:
    """Refuse a parameter that has no effect on the model."""
    if parameter not in parameters_of(settings):
        raise InputError(_NO_EFFECT[parameter], "parameter")


def sweep(
    training: Sample,
    test: Sample,
    settings: Settings,
    parameter: Parameter,
    values: Sequence[float],
    pair: int = 0,
    should_stop: Callable[[], bool] = lambda: False,
    decide: Decide = Model.decision,
    weights: Floats | None = None,
) -> Iterator[Step]:
    """A step for each value, in increasing order, until `should_stop` holds.

    ‖w‖ and the margin are those of machine `pair`. A sweep over C is of the soft margin, and each
    of its fits sets out from the one before.
    """
    fixed = {"solver": "exact", "hard_margin": settings.hard_margin and parameter != "C"}
    set_by_nu = "epsilon" if TASKS[settings.task].numeric_targets else "C"
    fixed["nu"] = None if parameter == set_by_nu else settings.nu
    model, unseen = None, unseen_rows(training, test)
    test = test[0][unseen], test[1][unseen]
    for value in sorted(map(float, values)):
        if should_stop():
            return
        trial = settings.model_copy(update={**fixed, parameter: value})
        start = model if parameter == "C" and trial.nu is None else None
        try:
            model = fit(*training, trial, weights=weights, should_stop=should_stop, start=start)
        except InputError as error:
            if parameter != "gamma" or error.field != "degree":  # a large γ alone may overflow
                raise
            yield Step(value, "refused")
            continue
        if model.stop_reason == "deadline":
            return
        yield _step(value, model, pair, training, test, decide)


def _step(
    value: float, model: Model, pair: int, training: Sample, test: Sample, decide: Decide
) -> Step:
    if not model.machines:
        return Step(value, model.status)
    machine = model.machines[pair]
    known = machine.decision[:, None] if len(model.machines) == 1 else decide(model, training[0])
    return Step(
        value,
        model.status,
        # An indefinite kernel has no space of features to measure these in.
        machine.norm if machine.certificate.bounded else None,
        machine.margin_width if machine.certificate.bounded else None,
        len(np.unique(np.concatenate([each.support for each in model.machines]))),
        _error(model, training[1], known),
        _error(model, test[1], decide(model, test[0])) if len(test[1]) else None,
    )


def _error(model: Model, truth: NDArray[Any], decision: Floats) -> float:
    predicted = model.predict_from(decision)
    return rmse(truth, predicted) if model.task.numeric_targets else 1 - accuracy(truth, predicted)
