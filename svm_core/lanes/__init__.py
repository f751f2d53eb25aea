"""Lanes: a run of numbers that stays in the processor's vector registers, for compiled loops.

numba vectorises only an innermost loop, through memory. With lanes, a kernel value goes from its
inner product through its exponential to its sum without being stored. They take +, − and × with
each other and with floats. Without numba they are short NumPy arrays.
"""

from typing import Any

import numpy as np

from svm_core.arrays import HAS_NUMBA, VANISHING, Floats, compiled_or

if HAS_NUMBA:
    from svm_core.lanes.instructions import LANES, exp_of, load_lanes, store_lanes
else:
    LANES = 64

__all__ = ["LANES", "aligned", "exp_below_zero", "load", "padded", "store"]


def padded(width: int) -> int:
    """The least whole number of runs of lanes that is this wide."""
    return -(-width // LANES) * LANES


def aligned(rows: int, width: int) -> Floats:
    """Room for rows of at least `width`, padded, and starting on cache lines."""
    width = padded(width)
    room = np.empty(rows * width + 8)
    first = -room.ctypes.data % 64 // 8
    return room[first : first + rows * width].reshape(rows, width)


@compiled_or(lambda table, row, first: table[row, first : first + LANES])
def load(table: Floats, row: int, first: int) -> Any:
    """Lanes from a row of a C-ordered, padded table. Nothing checks the bounds."""
    return load_lanes(table, row, first)


@compiled_or(lambda table, row, first, lanes: np.copyto(load(table, row, first), lanes))
def store(table: Floats, row: int, first: int, lanes: Any) -> None:
    store_lanes(table, row, first, lanes)


@compiled_or(lambda x: np.exp(np.maximum(x, VANISHING)) * (x > VANISHING))
def exp_below_zero(exponent: Any) -> Any:
    """eˣ for x ≤ 0, of lanes or of a float. It has no call and no branch, so loops vectorise."""
    return exp_of(exponent)
