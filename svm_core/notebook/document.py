"""From arrays or a DataFrame to a stored document, in the version that every release opens."""

import json
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.notebook.model_settings import settings_of
from svm_core.settings import Settings
from svm_core.web.schemas.limits import LIMITS, require_at_most

Columns = dict[str, NDArray[Any]]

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
    targets = _targets(np.zeros(n_rows, int) if y is None else np.asarray(y), n_rows)

    task = "regression" if _are_measurements(targets) else "classification"
    settings = Settings(task=task) if model is None else settings_of(model, len(columns))
    is_regression = settings.task == "regression"
    if not is_regression:
        require_at_most(len(set(targets.tolist())), LIMITS.classes, "classes in y", "y")
    names = _plotted(columns, chosen, 1 if is_regression else 2)
    inputs = [_numbers(columns[name], f"Column {name}", "X") for name in names]
    axes = [*inputs, _numbers(targets, "y", "y")] if is_regression else inputs

    across, up = map(_padded_range, axes)
    spans = sorted(high - low for low, high in (across, up))
    view = {
        "x": across,
        "y": up,
        "equal_scales": not is_regression and spans[1] <= _MOST_EQUAL_RATIO * spans[0],
        "pair": 0,
        "live": True,
        "tab": "report",
        "exact_boundary": True,
        "lift": "decision",
        "search": "map",
    }
    data = {
        "source": None,
        "inputs": [
            {"name": name, "values": values.tolist()}
            for name, values in zip(names, inputs, strict=True)
        ],
        "target": {"name": target_name, "values": targets.tolist()},
        "test_rows": [],
    }
    parts = {"settings": settings.model_dump(), "view": view, "lesson": None, "data": data}
    return json.dumps({"format": "svm-playground", "version": 1, **parts}).encode()


def _columns(X: Any) -> Columns:
    rows = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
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


def _plotted(columns: Columns, chosen: Sequence[str | int] | None, count: int) -> list[str]:
    names = [_name_of(column, columns, "columns") for column in chosen or ()] or list(columns)
    if len(names) < count or (chosen and len(names) > count):
        raise InputError(
            f"The page plots two inputs, or one in regression, and was given {len(names)}.",
            "columns" if chosen else "X",
        )
    if len(names) > count:
        warnings.warn(
            f"X has {len(names)} inputs. The page shows and trains on only "
            f"{' and '.join(names[:count])}; choose others with columns=[…].",
            stacklevel=4,
        )
    return names[:count]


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
