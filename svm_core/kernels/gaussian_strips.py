"""The RBF kernel in many dimensions, as exp(2γ x·z − γ‖x‖² − γ‖z‖²).

The targets z are taken a strip at a time, one to a lane. Each source x meets the whole strip at
once and skips its own zeros. Its values are added up as they are made, so no matrix is formed.
"""

from typing import NamedTuple, Self

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, Indices, compiled_step
from svm_core.kernels.compressed import (
    Compressed,
    about_one_origin,
    compress,
    in_bands,
    squared_norms,
)
from svm_core.kernels.gaussian import MAX_EXPANDED_NORM
from svm_core.lanes import LANES, aligned, exp_below_zero, load, store
from svm_core.sparse import Points, SparseRows
from svm_core.threads import THREAD_WORK, spread

_BAND = 2048 // LANES  # columns of a strip that stay in the processor's nearest cache
_WORTH_BANDS = 0.1  # the least share of non-zeros that repays a pass for each band
_LEAST_SHARE, _MOST_COLUMNS = 0.02, 4096  # past these, a strip costs more to lay out than it saves
_MOST_DENSE_TERMS, _DENSE_SHARE = 128, 0.7  # past both, a matrix product is quicker
_EXP_TERMS = 12  # an exponential costs as much as this many terms of an inner product
_PIECES = 8  # into which the targets are cut for threads
_NOWHERE = np.empty((0, 0))


class _Side(NamedTuple):
    points: Compressed
    norms: Floats  # γ‖x‖²


class GaussianStrips:
    """k(x, z) between fixed sources x, which are named by their rows, and fixed targets z."""

    def __init__(self, sources: Points, targets: Points, gamma: float) -> None:
        left, right = about_one_origin(sources, targets)
        self._sources = _Side(left, gamma * squared_norms(left))
        self._targets = (
            self._sources if right is left else _Side(right, gamma * squared_norms(right))
        )
        self._scale, self._dimension = 2 * gamma, sources.shape[1]
        entries = len(left.values) // len(sources)
        self._bands = (
            -(-self._dimension // _BAND) if entries > _WORTH_BANDS * self._dimension else 1
        )
        self.terms = entries + _EXP_TERMS  # the work of one value

    @classmethod
    def between(cls, sources: Points, targets: Points, gamma: float) -> Self | None:
        """None where strips do not suit the points, or the expansion would lose too many digits."""
        count, dimension = sources.shape
        if not (HAS_NUMBA and count and len(targets)) or dimension > _MOST_COLUMNS:
            return None
        if (
            isinstance(sources, SparseRows)
            and sources.matrix.nnz < _LEAST_SHARE * count * dimension
        ):
            return None
        strips = cls(sources, targets, gamma)
        nearest = min(strips._sources.norms.max(), strips._targets.norms.max())
        suits_blas = strips.terms > _MOST_DENSE_TERMS and strips.terms > _DENSE_SHARE * dimension
        return None if suits_blas or nearest > MAX_EXPANDED_NORM else strips

    def gram(self, rows: Indices) -> Floats:
        """The matrix of some sources with the targets of the same rows. Its rows are padded."""
        gram = aligned(len(rows), len(rows))
        self._sweep(rows, rows, np.empty((len(rows), 0)), gram, np.arange(len(rows)))
        return gram

    def sums(
        self, rows: Indices, weights: Floats, kept: Floats = _NOWHERE, slots: Indices | None = None
    ) -> Floats:
        """Σᵢ weights[i] · k(source rows[i], z) at each target, for each column of `weights`.

        A source whose entry in `slots` is not negative leaves its values in that row of `kept`,
        whose rows must be padded.
        """
        count = len(self._targets.norms)
        table = np.ascontiguousarray(weights[:, None] if weights.ndim == 1 else weights, np.float64)
        slots = np.full(len(rows), -1) if slots is None else slots
        sums = self._sweep(rows, np.arange(count), table, kept, slots)
        return sums[0, :count] if weights.ndim == 1 else sums[:, :count].T

    def _sweep(
        self, rows: Indices, others: Indices, weights: Floats, kept: Floats, slots: Indices
    ) -> Floats:
        sums = aligned(weights.shape[1], len(others))
        sums.fill(0.0)
        if not len(rows):
            return sums
        bands, dimension = self._bands, self._dimension
        entries = in_bands(self._sources.points, rows, bands, -(-dimension // bands))
        sources = _Side(entries, self._sources.norms[rows])
        output = _Output(compress(weights, np.zeros(len(sums))), sums, slots, kept)
        threads = len(rows) * len(others) * self.terms // THREAD_WORK
        width = LANES * -(-len(others) // (LANES * max(min(threads, _PIECES), 1)))

        def sweep_from(first: int) -> None:
            room = aligned(dimension + 1 + len(rows) * (bands > 1), LANES)
            strip, partial = room[: dimension + 1], room[dimension + 1 :]
            some = others[: first + width]
            _sweep(sources, self._targets, some, first, self._scale, strip, partial, output)

        spread(sweep_from, range(0, len(others), width), most=threads)
        return sums


class _Output(NamedTuple):
    weights: Compressed  # a row for each source, and a column for each sum
    sums: Floats
    slots: Indices
    kept: Floats


@compiled_step
def _sweep(
    sources: _Side,
    targets: _Side,
    others: Indices,
    start: int,
    scale: float,
    strip: Floats,
    partial: Floats,
    output: _Output,
) -> None:
    """`partial` holds each source's exponents from one band of columns to the next."""
    (starts, columns, values), count = sources.points, len(sources.norms)
    bands = (len(starts) - 1) // count
    for first in range(start, len(others), LANES):
        _lay_out(targets, others[first : first + LANES], scale, strip)
        for band in range(bands):
            for i in range(count):
                exponent = (
                    load(partial, i, 0)
                    if band
                    else load(strip, len(strip) - 1, 0) - sources.norms[i]
                )
                row = band * count + i
                for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                    exponent = exponent + values[entry] * load(strip, columns[entry], 0)
                if band < bands - 1:
                    store(partial, i, 0, exponent)
                else:
                    _deliver(exp_below_zero(exponent), i, first, output)


@compiled_step
def _lay_out(targets: _Side, some: Indices, scale: float, strip: Floats) -> None:
    """A row of 2γz for each column, and a last row of −γ‖z‖²."""
    starts, columns, values = targets.points
    strip.fill(0.0)
    for lane, row in enumerate(some):
        for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            strip[columns[entry], np.uint64(lane)] = scale * values[entry]
        strip[-1, lane] = -targets.norms[row]


@compiled_step
def _deliver(kernel_values: Floats, source: int, first: int, output: _Output) -> None:
    (starts, columns, weights), sums = output.weights, output.sums
    if output.slots[source] >= 0:
        store(output.kept, output.slots[source], first, kernel_values)
    for entry in range(np.uint64(starts[source]), np.uint64(starts[source + 1])):
        total = load(sums, columns[entry], first) + weights[entry] * kernel_values
        store(sums, columns[entry], first, total)
