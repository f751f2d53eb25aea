"""Blocks of x·z between two fixed sets of points, by the quickest means for their density."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices, compiled, compiled_step
from svm_core.sparse import Points, SparseRows
from svm_core.vectors import dot

# Skipping zeros pays between these shares of non-zero entries, and these numbers of columns.
_THIN_SHARES, _THIN_COLUMNS = (0.02, 0.3), (48, 4096)
_SAMPLE = 32  # rows, from which the share is judged
_LANES = 64  # right-hand points that are made dense at a time
_TERMS = 8  # added in one pass over them


class _Compressed(NamedTuple):
    starts: NDArray[Any]
    columns: NDArray[Any]
    values: Floats


class DenseProducts:
    width = 512  # of a block that suits it

    def __init__(self, left: Floats, right: Floats) -> None:
        self._left, self._right = left, right
        self.left_norms: Floats = np.einsum("ij,ij->i", left, left)
        self.right_norms: Floats = (
            self.left_norms if right is left else np.einsum("ij,ij->i", right, right)
        )
        self.terms = left.shape[1]  # in one product

    def take(self, rows: Indices) -> Floats:
        """Some left-hand points, in the form that `block` wants."""
        return self._left.take(rows, axis=0)

    def block(self, taken: Floats, columns: slice | Indices) -> Floats:
        return taken @ self._right[columns].T


class ThinProducts:
    """Each non-zero of a left-hand point meets a dense strip of right-hand ones."""

    width = 256

    def __init__(self, left: _Compressed, right: _Compressed, dimension: int) -> None:
        self._left, self._right, self._dimension = left, right, dimension
        self.left_norms = _squared_norms(left)
        self.right_norms = self.left_norms if right is left else _squared_norms(right)
        self._every = np.arange(len(self.right_norms))
        self.terms = 2 * len(left.values) // len(self.left_norms)  # each costs about two dense ones

    def take(self, rows: Indices) -> _Compressed:
        return _padded_rows(self._left, rows)

    def block(self, taken: _Compressed, columns: slice | Indices) -> Floats:
        others = self._every[columns]
        products = np.zeros((len(taken.starts) - 1, len(others)))
        _fill_thin(taken, self._right, others, _aligned_strip(self._dimension), products)
        return products


class ScatteredProducts:
    """Each non-zero meets only the right-hand points that use its column."""

    def __init__(self, left: SparseRows, right: SparseRows) -> None:
        self._left, self._right = left, right
        self.left_norms, self.right_norms = left.squared_norms, right.squared_norms
        self.width, self.terms = len(right), 2 * left.matrix.nnz // len(left)

    def take(self, rows: Indices) -> SparseRows:
        return self._left[rows]

    def block(self, taken: SparseRows, columns: slice | Indices) -> Floats:
        """A slice is as wide as `width`, which is every point."""
        return taken.products(self._right if isinstance(columns, slice) else self._right[columns])


Products = DenseProducts | ThinProducts | ScatteredProducts


def about_any_origin(left: Points, right: Points) -> Products:
    """Products that serve for distances only, since the origin may be moved to make zeros.

    Centring turns a column's zeros into its smallest value, and this turns them back.
    """
    dimension = left.shape[1]
    if isinstance(left, SparseRows) or isinstance(right, SparseRows):
        assert isinstance(left, SparseRows)
        assert isinstance(right, SparseRows)
        share = left.matrix.nnz / (len(left) * dimension)
        if share < _THIN_SHARES[0] or dimension > _THIN_COLUMNS[1]:
            return ScatteredProducts(left, right)
        ours, theirs = (_of_sparse(points) for points in (left, right))
        return ThinProducts(ours, ours if right is left else theirs, dimension)
    if _THIN_COLUMNS[0] <= dimension <= _THIN_COLUMNS[1] and min(len(left), len(right)) > _LANES:
        sample = left[:: len(left) // _SAMPLE]
        origin = sample.min(axis=0)
        if np.count_nonzero(sample != origin) < _THIN_SHARES[1] * sample.size:
            ours = _of_dense(np.ascontiguousarray(left), origin)
            theirs = ours if right is left else _of_dense(np.ascontiguousarray(right), origin)
            return ThinProducts(ours, theirs, dimension)
    return DenseProducts(left, right)


def _of_sparse(points: SparseRows) -> _Compressed:
    matrix = points.matrix
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)
    return _Compressed(starts, columns, matrix.data)


def _aligned_strip(dimension: int) -> Floats:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    room = np.zeros(dimension * _LANES + 8)
    first = -room.ctypes.data % 64 // 8
    return room[first : first + dimension * _LANES].reshape(dimension, _LANES)


@compiled
def _of_dense(points: Floats, origin: Floats) -> _Compressed:
    starts = np.zeros(len(points) + 1, np.int64)
    for i in range(len(points)):
        count = 0
        for k in range(len(origin)):
            count += points[i, k] != origin[k]
        starts[i + 1] = starts[i] + count
    columns, values = np.empty(starts[-1] + 1, np.int32), np.empty(starts[-1] + 1)
    entry = np.uint64(0)
    for i in range(len(points)):
        for k in range(len(origin)):  # a zero is written over, which is quicker than a branch
            columns[entry], values[entry] = k, points[i, k] - origin[k]
            entry += np.uint64(points[i, k] != origin[k])
    return _Compressed(starts, columns[:-1], values[:-1])


@compiled
def _squared_norms(points: _Compressed) -> Floats:
    norms = np.empty(len(points.starts) - 1)
    for i in range(len(norms)):
        entries = points.values[points.starts[i] : points.starts[i + 1]]
        norms[i] = dot(entries, entries)
    return norms


@compiled
def _padded_rows(points: _Compressed, rows: Indices) -> _Compressed:
    """These rows, each filled out with zeros to a multiple of `_TERMS` entries."""
    starts = np.zeros(len(rows) + 1, np.int64)
    for i, row in enumerate(rows):
        starts[i + 1] = starts[i] - (points.starts[row] - points.starts[row + 1]) // _TERMS * _TERMS
    columns, values = np.zeros(starts[-1], np.uint32), np.zeros(starts[-1])
    for i, row in enumerate(rows):
        for k in range(points.starts[row + 1] - points.starts[row]):
            columns[starts[i] + k] = points.columns[points.starts[row] + k]
            values[starts[i] + k] = points.values[points.starts[row] + k]
    return _Compressed(starts, columns, values)


@compiled_step
def _fill_thin(
    left: _Compressed, right: _Compressed, others: Indices, strip: Floats, products: Floats
) -> None:
    for first in range(0, len(others), _LANES):
        some = others[first : first + _LANES]
        strip.fill(0.0)
        for lane, row in enumerate(some):
            for entry in range(np.uint64(right.starts[row]), np.uint64(right.starts[row + 1])):
                strip[np.uint32(right.columns[entry]), lane] = right.values[entry]
        for i in range(len(products)):
            sums = products[i, first : first + _LANES]
            for entry in range(left.starts[i], left.starts[i + 1], _TERMS):
                k, x = left.columns[entry : entry + _TERMS], left.values[entry : entry + _TERMS]
                a, b, c, d, e, f, g, h = x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
                p, q, r, s = strip[k[0]], strip[k[1]], strip[k[2]], strip[k[3]]
                t, u, v, w = strip[k[4]], strip[k[5]], strip[k[6]], strip[k[7]]
                for j in range(len(sums)):
                    sums[j] += (a * p[j] + b * q[j] + c * r[j] + d * s[j]) + (
                        e * t[j] + f * u[j] + g * v[j] + h * w[j]
                    )
