"""Rows of the kernel matrix, kept for as long as there is room.

In many dimensions a row costs several times more to compute than to read back.
"""

import numpy as np

from svm_core.arrays import Floats, Indices, compiled
from svm_core.spaces import KernelSpace

_ROWS_AT_ONCE = 128


class RowCache:
    def __init__(self, space: KernelSpace, memory: int) -> None:
        self._space = space
        count = len(space.diagonal)
        self._rows = np.empty((min(memory // count, count), count))
        self._slots = np.full(count, -1)
        self._used = 0

    def values(self, dual_coef: Floats) -> Floats:
        """Kβ."""
        support = np.flatnonzero(dual_coef)
        missing = support[self._slots[support] < 0]
        room = len(self._rows) - self._used
        self._store(missing[:room])
        uncached = np.zeros(len(dual_coef))
        uncached[missing[room:]] = dual_coef[missing[room:]]
        values = self._space.values(uncached) if len(missing) > room else uncached
        cached = support[self._slots[support] >= 0]
        _add_rows(self._rows, self._slots[cached], dual_coef[cached], values)
        return values

    def _store(self, rows: Indices) -> None:
        kernel, points = self._space.kernel, self._space.points
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            end = self._used + len(some)
            self._rows[self._used : end] = kernel.matrix(points[some], points)
            self._slots[some] = np.arange(self._used, end)
            self._used = end


@compiled
def _add_rows(rows: Floats, slots: Indices, weights: Floats, values: Floats) -> None:
    # Reading four rows side by side hides the wait for memory.
    fours = len(slots) - len(slots) % 4
    for k in range(0, fours, 4):
        a, b, c, d = rows[slots[k]], rows[slots[k + 1]], rows[slots[k + 2]], rows[slots[k + 3]]
        u, v, w, x = weights[k], weights[k + 1], weights[k + 2], weights[k + 3]
        for i in range(len(values)):
            values[i] += u * a[i] + v * b[i] + w * c[i] + x * d[i]
    for k in range(fours, len(slots)):
        a, u = rows[slots[k]], weights[k]
        for i in range(len(values)):
            values[i] += u * a[i]
