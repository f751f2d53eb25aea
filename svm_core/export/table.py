"""The per-point table as CSV: the points first, so that it imports again, then the results."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.data.spreadsheet_escaping import guard_formula
from svm_core.export.points import NamedPoints
from svm_core.model import Decide, Machine, Model

Column = tuple[str, NDArray[Any]]

_CASES = np.array(["zero", "free", "at C"])


def table(points: NamedPoints, model: Model | None, decide: Decide = Model.decision) -> bytes:
    """A row for each point, in full precision. Without a trained model, the points alone.

    `decide` evaluates the model, for a caller that must do so in slices.
    """
    columns: list[Column] = [
        *zip(points.columns, points.X.T, strict=True),
        *([] if points.y is None else [(points.target, points.y)]),
        ("set", np.where(points.test, "test", "train")),
    ]
    if points.weights is not None:
        weights = np.full(len(points.X), None)
        weights[~points.test] = points.weights
        columns.append(("weight", weights))
    if model and model.machines:
        columns += [
            *_predictions(model, _decision(points, model, decide)),
            *_multipliers(points, model),
        ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(guard_formula(name) for name, _ in columns)
    writer.writerows(zip(*(_cells(values) for _, values in columns), strict=True))
    # Without the byte order mark, Excel reads UTF-8 as a Windows code page.
    return text.getvalue().encode("utf-8-sig")


def _cells(values: NDArray[Any]) -> Sequence[object]:
    cells: list[Any] = values.tolist()
    if values.dtype.kind in "UO":
        return [guard_formula(cell) if isinstance(cell, str) else cell for cell in cells]
    return [cell if cell == cell else None for cell in cells]  # a missing number is NaN


def _predictions(model: Model, decision: Floats) -> Iterator[Column]:
    yield "prediction", model.predict_from(decision)
    if not model.task.numeric_targets and len(model.machines) == 1:
        yield "decision", decision[:, 0]


def _decision(points: NamedPoints, model: Model, decide: Decide) -> Floats:
    if len(model.machines) > 1:
        return decide(model, points.X)
    # A lone machine has already judged every training point, and those are the page's numbers.
    decision = np.empty((len(points.X), 1))
    decision[~points.test, 0] = model.machines[0].decision
    decision[points.test] = decide(model, points.X[points.test])
    return decision


def _multipliers(points: NamedPoints, model: Model) -> Iterator[Column]:
    """Blank for test points. Among many classes, a point has an entry against each other class."""
    labels = [] if model.classes is None else model.classes.tolist()
    many = len(labels) > 2
    suffixes = [f" vs {label}" for label in labels] if many else [""]
    train_rows = np.flatnonzero(~points.test)
    blocks: dict[str, NDArray[np.object_]] = {}
    for machine in model.machines:
        # The two indices sum to a point's own class and its opponent.
        opponent = sum(machine.classes or ()) - model.targets[machine.rows] if many else 0
        for name, values in _results(machine):
            if name not in blocks:
                blocks[name] = np.full((len(suffixes), len(points.X)), None)
            blocks[name][opponent, train_rows[machine.rows]] = values
    for name, block in blocks.items():
        yield from ((name + suffix, row) for suffix, row in zip(suffixes, block, strict=True))


def _results(machine: Machine) -> Iterator[Column]:
    prefix = "estimated_" if machine.estimated else ""
    if machine.classes is None:
        yield f"{prefix}dual_coef", machine.dual_coef
    yield f"{prefix}alpha", np.abs(machine.dual_coef)
    yield "slack", machine.certificate.slack
    yield "case", _CASES[machine.certificate.case]
    yield "meets_kkt", np.where(machine.certificate.satisfied, "yes", "no")
