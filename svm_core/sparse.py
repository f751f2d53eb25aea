"""Sparse points, which only the library takes. They are never made dense as a whole."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, compiled
from svm_core.lazy import cached_property


class SparseRows:
    """A SciPy CSR array with no repeated entries, indexed by rows as a NumPy array is."""

    ndim = 2
    dtype = np.dtype(np.float64)

    def __init__(self, matrix: Any) -> None:
        self.matrix = matrix
        self.shape: tuple[int, int] = matrix.shape

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice | NDArray[Any]) -> "SparseRows":
        return (
            self
            if isinstance(rows, slice) and rows == slice(None)
            else SparseRows(self.matrix[rows])
        )

    def take(self, rows: NDArray[Any], axis: int = 0) -> "SparseRows":
        return self[rows]

    @cached_property
    def squared_norms(self) -> Floats:
        return np.asarray(self.matrix.power(2).sum(axis=1))

    def products(self, other: "SparseRows") -> Floats:
        """x·z for each row x of these and z of the other."""
        return self._over_shared_columns(other, manhattan=False)

    def manhattan(self, other: "SparseRows") -> Floats:
        """‖x − z‖₁, which is ‖x‖₁ + ‖z‖₁ but for the columns that both rows use."""
        distances = self._over_shared_columns(other, manhattan=True)
        distances += self._sizes[:, None]
        distances += other._sizes
        return np.maximum(distances, 0.0, out=distances)

    @cached_property
    def column_moments(self) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """Each column's mean and standard deviation, and whether it has an entry in every row."""
        (count, width), columns, values = self.shape, self.matrix.indices, self.matrix.data
        zeros = count - np.bincount(columns, minlength=width)
        means = np.bincount(columns, values, width) / count
        squares = np.bincount(columns, (values - means[columns]) ** 2, width) + zeros * means**2
        return means, np.sqrt(squares / count), zeros == 0

    def shifted_and_scaled(self, offset: Floats, scale: Floats) -> "SparseRows":
        """(x − offset) / scale, which fills every column whose offset is not zero."""
        matrix, kind = self.matrix, type(self.matrix)
        if offset.any():
            matrix = matrix - kind(np.ones((len(self), 1))) @ kind(offset[None])
        entries = matrix.data / scale[matrix.indices], matrix.indices, matrix.indptr
        return SparseRows(kind(entries, shape=self.shape))

    @cached_property
    def _sizes(self) -> Floats:
        return np.asarray(abs(self.matrix).sum(axis=1))

    @cached_property
    def _by_column(self) -> Any:
        return self.matrix.tocsc()

    def _over_shared_columns(self, other: "SparseRows", manhattan: bool) -> Floats:
        rows, columns = self.matrix, other._by_column
        sums = np.zeros((len(self), len(other)))
        _add_shared_columns(
            (rows.indptr, rows.indices, rows.data),
            (columns.indptr, columns.indices, columns.data),
            manhattan,
            sums,
        )
        return sums


Points = Floats | SparseRows

_Compressed = tuple[NDArray[Any], NDArray[Any], Floats]  # SciPy's indptr, indices and data


@compiled
def _add_shared_columns(
    left: _Compressed, right: _Compressed, manhattan: bool, sums: Floats
) -> None:
    """Each entry of a left row meets only the right rows that use its column."""
    row_starts, columns, xs = left
    column_starts, rows, zs = right
    for i in range(len(sums)):
        for entry in range(row_starts[i], row_starts[i + 1]):
            x, column = xs[entry], columns[entry]
            # Unsigned indices spare numba its test for negative ones.
            for other in range(
                np.uint64(column_starts[column]), np.uint64(column_starts[column + 1])
            ):
                z = zs[other]
                sums[i, np.uint64(rows[other])] += (
                    abs(x - z) - abs(x) - abs(z) if manhattan else x * z
                )
