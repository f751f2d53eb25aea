"""Rows that are copies of other rows, on which a model would be marked for its memory.

Equal rows are not always copies. Where columns hold few values, as in a survey, different people
give the same answers, and new rows will repeat old ones just as often. Such data shows itself: it
uses much of the rows that are possible, or its repeated rows also have near misses.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats, Indices

_CROWDED = 0.1  # the share of all possible rows that occur
_FEW_VALUES = 12
_NEAR_MISS = 2  # columns, because another category changes two one-hot columns
_ROWS_EXAMINED = 25
_MISSING = 1e300


def copies(X: NDArray[Any], y: NDArray[Any]) -> Flags:
    """Which rows copy an earlier one, inputs and target alike. None do if repeats are natural."""
    if X.dtype == object:
        X = np.column_stack([_numbered(column.tolist()) for column in X.T])
    is_copy = np.zeros(len(X), bool)
    if len(np.unique(X[:, 0])) == len(X):
        return is_copy
    targets = np.unique(y, return_inverse=True)[1]
    # Missing cells, and both signs of zero, must compare as equal bytes.
    table = np.column_stack([np.nan_to_num(X, nan=_MISSING) + 0.0, targets])
    rows = np.ascontiguousarray(table).view(f"V{table[0].nbytes}")
    _, first, counts = np.unique(rows, return_index=True, return_counts=True)
    if len(first) < len(X) and not _are_natural(table[first], np.flatnonzero(counts > 1)):
        is_copy[:] = True
        is_copy[first] = False
    return is_copy


def _numbered(cells: list[object]) -> list[int]:
    """Equal cells get the same number, whether they are text, numbers or missing."""
    numbers: dict[object, int] = {}
    return [numbers.setdefault(cell if cell == cell else None, len(numbers)) for cell in cells]


def _are_natural(distinct: Floats, repeated: Indices) -> bool:
    n_values = 1 + np.count_nonzero(np.diff(np.sort(distinct, axis=0), axis=0) > 0, axis=0)
    if np.log(len(distinct) / _CROWDED) >= np.log(n_values).sum():
        return True
    # A difference in a column of many values is no near miss, so it costs too much to be one.
    costs = np.where(n_values <= _FEW_VALUES, 1.0, _NEAR_MISS + 1)
    examined = distinct[repeated[:: 1 + len(repeated) // _ROWS_EXAMINED]]
    near = [np.count_nonzero((distinct != row) @ costs <= _NEAR_MISS) > 1 for row in examined]
    return bool(2 * sum(near) >= len(near))
