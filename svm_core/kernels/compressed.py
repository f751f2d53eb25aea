"""Points as lists of their non-zero entries, which is how dense and sparse rows share one loop."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices, compiled
from svm_core.sparse import Points, SparseRows
from svm_core.vectors import dot

_SAMPLE = 32  # rows, from which the origin is chosen
_WORTH_MOVING = 0.7  # the most non-zeros that moving the origin may leave, as a share


class Compressed(NamedTuple):
    """Row i's entries lie from starts[i] to starts[i + 1], in the order of their columns."""

    starts: Indices
    columns: NDArray[np.uint32]
    values: Floats


def about_one_origin(left: Points, right: Points) -> tuple[Compressed, Compressed]:
    """Both sets, fit for distances only, since the origin may be moved to make zeros.

    Centring turns a column's zeros into its smallest value, and this turns them back.
    """
    origin = np.zeros(left.shape[1])
    if not isinstance(left, SparseRows):
        sample = left[:: 1 + len(left) // _SAMPLE]
        least = sample.min(axis=0)
        if np.count_nonzero(sample != least) < _WORTH_MOVING * (sample.size - len(least)):
            origin = least

    def of(points: Points) -> Compressed:
        if not isinstance(points, SparseRows):
            return compress(np.ascontiguousarray(points), origin)
        matrix = points.matrix
        starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32)
        return Compressed(starts, columns, np.require(matrix.data, np.float64, ["C", "W"]))

    ours = of(left)
    return ours, ours if right is left else of(right)


@compiled
def compress(rows: Floats, origin: Floats) -> Compressed:
    starts = np.zeros(len(rows) + 1, np.int64)
    for i in range(len(rows)):
        count = 0
        for k in range(len(origin)):
            count += rows[i, k] != origin[k]
        starts[i + 1] = starts[i] + count
    columns, values = np.empty(starts[-1] + 1, np.uint32), np.empty(starts[-1] + 1)
    entry = np.uint64(0)
    for i in range(len(rows)):
        for k in range(len(origin)):  # a zero is written over, which is quicker than a branch
            columns[entry], values[entry] = k, rows[i, k] - origin[k]
            entry += np.uint64(rows[i, k] != origin[k])
    return Compressed(starts, columns[:-1], values[:-1])


@compiled
def squared_norms(points: Compressed) -> Floats:
    norms = np.empty(len(points.starts) - 1)
    for i in range(len(norms)):
        entries = points.values[points.starts[i] : points.starts[i + 1]]
        norms[i] = dot(entries, entries)
    return norms


@compiled
def in_bands(points: Compressed, rows: Indices, bands: int, width: int) -> Compressed:
    """These rows' first `width` columns, then the same rows' next `width`, and so on."""
    total, cursors = 0, np.empty(len(rows), np.uint64)
    for i, row in enumerate(rows):
        cursors[i] = points.starts[row]
        total += points.starts[row + 1] - points.starts[row]
    starts = np.zeros(bands * len(rows) + 1, np.int64)
    columns, values = np.empty(total, np.uint32), np.empty(total)
    entry, one = np.uint64(0), np.uint64(1)
    for band in range(bands):
        for i, row in enumerate(rows):
            cursor, end = cursors[i], np.uint64(points.starts[row + 1])
            while cursor < end and points.columns[cursor] < (band + 1) * width:
                columns[entry], values[entry] = points.columns[cursor], points.values[cursor]
                cursor, entry = cursor + one, entry + one
            cursors[i], starts[band * len(rows) + i + 1] = cursor, entry
    return Compressed(starts, columns, values)
