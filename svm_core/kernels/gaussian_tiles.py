"""The RBF kernel in many dimensions, as exp(2γ x·z − γ‖x‖² − γ‖z‖²).

The matrix is made a tile at a time, and each tile is used while it is in the processor's cache.
"""

from typing import Any, Self

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, Indices, compiled_step
from svm_core.kernels.gaussian import MAX_EXPANDED_NORM, exp_below_zero
from svm_core.kernels.inner_products import Products, about_any_origin
from svm_core.sparse import Points
from svm_core.threads import THREAD_WORK, spread

_TILE = 1 << 17  # entries
_FEWEST_ROWS = 16  # in a tile, however wide
_EXP_TERMS = 12  # an exponential costs as much as this many terms of an inner product
_NOWHERE = np.empty((0, 0))


class GaussianTiles:
    """k(x, z) between fixed sources x, which are named by their rows, and fixed targets z."""

    def __init__(self, products: Products, gamma: float) -> None:
        self._products: Any = products
        self._scale = 2 * gamma
        self._sources, self._targets = gamma * products.left_norms, gamma * products.right_norms
        self.terms = products.terms + _EXP_TERMS  # the work of one value

    @classmethod
    def between(cls, sources: Points, targets: Points, gamma: float) -> Self | None:
        """None where the expansion would lose too many digits, or its loops are not compiled."""
        if not (HAS_NUMBA and len(sources) and len(targets)):
            return None
        tiles = cls(about_any_origin(sources, targets), gamma)
        nearest = min(tiles._sources.max(), tiles._targets.max())
        return tiles if nearest <= MAX_EXPANDED_NORM else None

    def gram(self, rows: Indices) -> Floats:
        """The matrix of some sources with the targets of the same rows."""
        values: Floats = self._products.block(self._products.take(rows), rows)
        _exponentiate(values, self._scale, self._sources[rows], self._targets[rows])
        return values

    def sums(
        self, rows: Indices, weights: Floats, store: Floats = _NOWHERE, slots: Indices | None = None
    ) -> Floats:
        """Σᵢ weights[i] · k(source rows[i], z) at each target, for each column of `weights`.

        A source whose entry in `slots` is not negative leaves its values in that row of `store`.
        """
        products, count = self._products, len(self._targets)
        sums = np.zeros((count, *weights.shape[1:]))
        if not len(rows):
            return sums
        width = min(products.width * max(_TILE // products.width // len(rows), 1), count)
        weights = np.ascontiguousarray(weights, np.float64)
        slots = np.full(len(rows), -1) if slots is None else slots
        chunks = [
            (products.take(rows[some]), self._sources[rows[some]], weights[some], slots[some])
            for some in _even_slices(len(rows), max(_TILE // width, _FEWEST_ROWS))
        ]

        def add_strip(strip: slice) -> None:
            targets, part = self._targets[strip], sums[strip]
            for taken, sources, some_weights, some_slots in chunks:
                tile = products.block(taken, strip)
                if weights.ndim == 1:
                    keeping = store, some_slots, strip.start
                    _add_tile(tile, self._scale, sources, targets, some_weights, part, *keeping)
                else:
                    _exponentiate(tile, self._scale, sources, targets)
                    part += tile.T @ some_weights

        strips = [slice(first, first + width) for first in range(0, count, width)]
        spread(add_strip, strips, most=len(rows) * count * self.terms // THREAD_WORK)
        return sums


def _even_slices(count: int, most: int) -> list[slice]:
    pieces = -(-count // most)
    return [slice(count * k // pieces, count * (k + 1) // pieces) for k in range(pieces)]


@compiled_step
def _exponentiate(tile: Floats, scale: float, sources: Floats, targets: Floats) -> None:
    for i in range(len(sources)):
        row, source = tile[i], sources[i]
        for j in range(len(targets)):
            row[j] = exp_below_zero(scale * row[j] - source - targets[j])


@compiled_step
def _add_tile(
    tile: Floats,
    scale: float,
    sources: Floats,
    targets: Floats,
    weights: Floats,
    sums: Floats,
    store: Floats,
    slots: Indices,
    first: int,
) -> None:
    for i in range(len(sources)):
        row, source, weight = tile[i], sources[i], weights[i]
        if slots[i] < 0:
            for j in range(len(targets)):
                sums[j] += weight * exp_below_zero(scale * row[j] - source - targets[j])
        else:
            kept = store[slots[i], first:]
            for j in range(len(targets)):
                value = exp_below_zero(scale * row[j] - source - targets[j])
                kept[j] = value
                sums[j] += weight * value
