"""From arrays or a DataFrame to a stored document."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.notebook.model_settings import settings_of
from svm_core.settings import Settings
from svm_core.tasks import TASKS, Task, TaskName
from svm_core.web.schemas.limits import LIMITS, require_at_most

Columns = dict[str, NDArray[Any]]
Cells = list[float | str | None]

_PADDING = 0.1
# Axes share a scale unless that would flatten the points into a strip.
_MOST_EQUAL_RATIO = 4


def write_document(X: Any, y: Any, model: Any, chosen: Sequence[str | int] | None) -> bytes:
    """Raises InputError for what the page cannot show."""
    columns = _columns(X)
    n_rows = len(next(iter(columns.values())))
    require_at_most(n_rows, LIMITS.points, "points", "X")
    if isinstance(y, str):
        target_name = _name_of(y, columns, "y")
        y = columns.pop(target_name)
    else:
        target_name = str(getattr(y, "name", None) or "y")
    targets = _targets(np.ones(n_rows, int) if y is None else np.asarray(y), n_rows)
    used = [_name_of(column, columns, "columns") for column in chosen or ()] or list(columns)
    cells = {name: _cells(values, name) for name, values in columns.items()}

    inputs = [cells[name] for name in columns if name in used]
    settings = _default(y, targets, inputs) if model is None else settings_of(model, len(inputs))
    task = TASKS[settings.task]
    if task.has_targets and y is None:
        raise InputError("This model needs y.", "y")
    if task.has_classes:
        require_at_most(len(set(targets.tolist())), LIMITS.classes, "classes in y", "y")
    else:
        targets = _numbers(targets, "y", "y") if task.has_targets else np.ones(n_rows, int)

    axes = [*inputs, targets.tolist()] if task.numeric_targets else inputs
    data = {
        "source": None,
        "inputs": [{"name": name, "values": cells[name], "used": name in used} for name in cells],
        "target": {"name": target_name, "values": targets.tolist()},
        "test_rows": [],
    }
    stored = settings.model_dump(exclude={"categorical", "impute"})  # the page sees to those
    parts = {"settings": stored, "view": _view(axes, task), "lesson": None, "data": data}
    return json.dumps({"format": "svm-playground", "version": 2, **parts}).encode()


def _default(y: Any, targets: NDArray[Any], inputs: list[Cells]) -> Settings:
    """A table beyond the plane is trained as an imported one is: exactly, and standardised."""
    task: TaskName = "regression" if _are_measurements(targets) else "classification"
    task = "one_class" if y is None else task
    if len(inputs) > (1 if task == "regression" else 2):
        return Settings(task=task, solver="exact", standardize=True)
    return Settings(task=task)


def _view(axes: list[Cells], task: Task) -> dict[str, object]:
    """Where the inputs are not the plot's two axes, the page fits the view to its own."""
    flat = len(axes) == 2 and all(isinstance(cell, float) for axis in axes for cell in axis)
    across, up = (_padded_range(np.array(axis)) for axis in axes) if flat else [(-1.0, 1.0)] * 2
    spans = sorted(high - low for low, high in (across, up))
    equal = flat and not task.numeric_targets and spans[1] <= _MOST_EQUAL_RATIO * spans[0]
    return {
        "x": across,
        "y": up,
        "equal_scales": equal,
        "pair": None,
        "live": True,
        "tab": "report",
        "exact_boundary": True,
        "lift": "decision",
        "search": "map",
    }


def _columns(X: Any) -> Columns:
    if hasattr(X, "toarray"):
        require_at_most(X.shape[0] * X.shape[1], LIMITS.cells, "cells", "X")
        X = X.toarray()
    rows = np.asarray(X)
    if rows.ndim not in (1, 2) or not rows.size:
        raise InputError("X must hold at least one row of inputs.", "X")
    if hasattr(X, "columns"):
        if len(set(map(str, X.columns))) < len(X.columns):
            raise InputError("Two columns of X have the same name.", "X")
        return {str(name): np.asarray(X[name]) for name in X.columns}
    return {f"x{axis + 1}": column for axis, column in enumerate(rows.reshape(len(rows), -1).T)}


def _name_of(column: str | int, columns: Columns, field: str) -> str:
    names = list(columns)
    if column in names:
        return str(column)
    if isinstance(column, int | np.integer) and -len(names) <= column < len(names):
        return names[column]
    raise InputError(f"X has no column {column!r}.", field)


def _cells(column: NDArray[Any], name: str) -> Cells:
    """Numbers, or text, with None where a cell is missing."""
    # Neither NaN nor pandas' own missing values equal themselves.
    cells = [cell if (cell == cell) is True else None for cell in column.tolist()]
    if any(isinstance(cell, str) for cell in cells):
        return [None if cell is None else str(cell) for cell in cells]
    if column.dtype.kind in "mM":
        raise InputError(f"Column {name} must hold numbers or text, not times.", "X")
    filled = np.array([0.0 if cell is None else cell for cell in cells], object)
    numbers = _numbers(filled, f"Column {name}", "X").tolist()
    return [None if cell is None else number for cell, number in zip(cells, numbers, strict=True)]


def _targets(y: NDArray[Any], n_rows: int) -> NDArray[Any]:
    """All numbers or all text."""
    if y.shape not in ((n_rows,), (n_rows, 1)):
        raise InputError(f"y must have one value for each of the {n_rows:,} rows of X.", "y")
    values = y.ravel().tolist()
    if all(isinstance(value, str) for value in values):
        return np.array(values)
    if any(isinstance(value, str) for value in values):
        raise InputError("y mixes text with numbers or missing values.", "y")
    numbers = _numbers(y.ravel(), "y", "y")
    if any(isinstance(value, int) and float(value) != value for value in values):
        raise InputError("y holds whole numbers too long for the page. Make them text.", "y")
    return y.ravel().astype(int) if y.dtype.kind in "biu" else numbers


def _are_measurements(targets: NDArray[Any]) -> bool:
    if targets.dtype.kind == "U":
        return False
    return bool((targets % 1).any()) or len(np.unique(targets)) > LIMITS.classes


def _numbers(values: NDArray[Any], what: str, field: str) -> Floats:
    try:
        numbers = values.astype(float, casting="unsafe" if values.dtype == object else "same_kind")
    except (TypeError, ValueError):
        raise InputError(f"{what} must hold numbers.", field) from None
    if len(faulty := np.flatnonzero(~(np.abs(numbers) <= LIMITS.magnitude))):
        raise InputError(f"{what} is missing, infinite or too large in row {faulty[0]}.", field)
    return numbers


def _padded_range(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    padding = _PADDING * (high - low) or max(abs(low), 1)
    return low - padding, high + padding
