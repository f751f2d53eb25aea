"""The searches inside a step: for the steepest multiplier, and for its best partner.

Each is an argmax. The NumPy expression above a function says what it finds, and runs without
numba. The loop finds the same in one pass that the compiler can vectorise.
"""

import numpy as np

from svm_core.arrays import Floats, compiled, compiled_or

MOST_POINTS = 4000  # of a working set, whose indices must fit the mask
_INDEX_MASK = (1 << 12) - 1
_SMALLEST_KEY = -(1 << 63)


@compiled_or(lambda errors, offsets, sign: (sign * (errors - offsets)).argmax())
def steepest(errors: Floats, offsets: Floats, sign: float) -> int:
    """The point with the highest slope, or with `sign` −1 the lowest."""
    best = _SMALLEST_KEY
    for k in range(len(errors)):
        best = max(best, _key(sign * (errors[k] - offsets[k]), k))
    return best & _INDEX_MASK


def _best_partner(
    slope: float,
    errors: Floats,
    falling: Floats,
    row: Floats,
    diagonal: Floats,
    own: float,
    least_eta: float,
    tolerance: float,
) -> int:
    violation = np.maximum(slope - (errors - falling), 0.0)
    gain = violation * violation / np.maximum(own + diagonal - 2 * row, least_eta)
    return int(gain.argmax()) if violation.max() > tolerance else -1


@compiled_or(_best_partner)
def best_partner(
    slope: float,
    errors: Floats,
    falling: Floats,
    row: Floats,
    diagonal: Floats,
    own: float,
    least_eta: float,
    tolerance: float,
) -> int:
    """The j with the largest (Eᵢ − Eⱼ)² / η, or −1 if none violates KKT with i by `tolerance`.

    `slope`, `row` and `own` are i's: its slope as it rises, its row of K, and Kᵢᵢ.
    """
    best, violators = _SMALLEST_KEY, 0
    for k in range(len(errors)):
        violation = max(slope - (errors[k] - falling[k]), 0.0)
        gain = violation * violation / max(own + diagonal[k] - 2 * row[k], least_eta)
        best = max(best, _key(gain, k))
        violators += violation > tolerance
    return best & _INDEX_MASK if violators else -1


@compiled
def _key(value: float, index: int) -> int:
    """An integer that sorts as `value` does, with `index` in place of its last 12 bits.

    The maximum of integers vectorises, where a loop that remembers an index does not.
    """
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ ((bits >> 63) & np.int64(0x7FFF_FFFF_FFFF_FFFF))
    return int((ordered & ~_INDEX_MASK) | index)
