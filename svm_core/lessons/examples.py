"""An example's points: written out, generated, or a real table."""

import numpy as np

from svm_core.data import generate
from svm_core.data.bundled import BUNDLED, bundled_columns
from svm_core.data.datasets import split_points
from svm_core.errors import InputError
from svm_core.lessons.scene import Points
from svm_core.lessons.schema import Example, RealTable


def points_of(example: Example) -> Points:
    if example.table:
        return _load(example.table)
    if example.data:
        drawn = generate(**example.data.model_dump())
        X, y, test = drawn.X, drawn.y, drawn.test
    else:
        rows = np.array(example.points)
        X = rows[:, :-1] if example.task.has_targets else rows
        y, test = rows[:, -1], np.zeros(len(rows), bool)
    return Points.split(X, y if example.task.has_targets else np.zeros(len(X)), test)


def columns_of(example: Example) -> list[str]:
    """A real table's inputs, and then its target."""
    return list(bundled_columns(example.table.name)) if example.table else []


def _load(table: RealTable) -> Points:
    try:
        *inputs, y = bundled_columns(table.name).values()
    except ImportError as missing:
        raise InputError(
            "This step needs the server edition: its table comes with scikit-learn.", "lesson"
        ) from missing
    random = np.random.default_rng(table.seed)
    rows = random.permutation(len(y))[: table.rows]
    if table.positives:
        positive = y[rows] == np.unique(y)[-1]
        rows = rows[~positive | (positive.cumsum() <= table.positives)]
    labels = random.permutation(y[rows]) if table.shuffled else y[rows]
    rows, labels = np.tile(rows, table.copies), np.tile(labels, table.copies)
    test = split_points(labels, BUNDLED[table.name].task, table)
    return Points.split(np.column_stack(inputs)[rows], labels, test)
