"""The searches inside a step: for the steepest multiplier, and for its best partner.

Each is an argmax. The NumPy expression above a function says what it finds, and runs without
numba. The loop finds the same in one pass that the compiler can vectorise.
"""

import numpy as np

from svm_core.arrays import Floats, compiled_or, compiled_step

MOST_POINTS = 4000  # of a working set, whose indices must fit the mask
_INDEX_MASK = (1 << 12) - 1
_SMALLEST_KEY = -(1 << 63)


def _argmax(values: Floats) -> int:
    """Ties, to within `_key`'s last bits, go to the last. So both forms take the same path."""
    bits = values[::-1].view(np.int64)
    ordered = bits ^ ((bits >> 63) & 0x7FFF_FFFF_FFFF_FFFF)
    return len(values) - 1 - int((ordered & ~_INDEX_MASK).argmax())


@compiled_or(lambda errors, offsets, sign: _argmax(sign * (errors - offsets)))
def steepest(errors: Floats, offsets: Floats, sign: float) -> int:
    """The point with the highest slope, or with `sign` −1 the lowest."""
    best = _SMALLEST_KEY
    for k in range(len(errors)):
        best = max(best, _key(sign * (errors[k] - offsets[k]), k))
    return best & _INDEX_MASK


def _best_partner(
    i: int,
    slope: float,
    errors: Floats,
    falling: Floats,
    row: Floats,
    diagonal: Floats,
    flat: float,
) -> int:
    violation = np.maximum(slope - (errors - falling), 0.0)
    return _argmax(violation**2 / np.maximum(diagonal[i] + diagonal - 2 * row, flat))


@compiled_or(_best_partner)
def best_partner(
    i: int,
    slope: float,
    errors: Floats,
    falling: Floats,
    row: Floats,
    diagonal: Floats,
    flat: float,
) -> int:
    """The j with the largest gain (Eᵢ − Eⱼ)² / η, among those that violate KKT with i.

    `slope` is i's as it rises, `row` is its row of K, and `flat` is the least η.
    """
    best, own = _SMALLEST_KEY, diagonal[i]
    for k in range(len(errors)):
        violation = max(slope - (errors[k] - falling[k]), 0.0)
        gain = violation * violation / max(own + diagonal[k] - 2 * row[k], flat)
        best = max(best, _key(gain, k))
    return best & _INDEX_MASK


@compiled_step
def _key(value: float, index: int) -> int:
    """An integer that sorts as `value` does, with `index` in place of its last 12 bits.

    The maximum of integers vectorises, where a loop that remembers an index does not.
    """
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ ((bits >> 63) & np.int64(0x7FFF_FFFF_FFFF_FFFF))
    return int((ordered & ~_INDEX_MASK) | index)
