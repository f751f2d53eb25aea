"""The rows of a working set's kernel matrix: all there from the start, or made on demand.

An RBF machine with few support vectors never needs most rows. If each is computed when a step
first asks for it, the machine is solved on all of its points at once, where working sets would
cost more to choose than to solve.
"""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Indices, compiled, compiled_brief, compiled_step
from svm_core.lanes import LANES, aligned, exp_below_zero, load, store

ROWS_PER_STEP = 3  # the most that a step asks for
_PLENTY = 1 << 30
_NO_STRIPS = np.empty((0, 0))


class KernelRows(NamedTuple):
    table: Floats  # its rows may be padded
    slots: Indices  # each point's row of the table, or −1
    spare: Indices  # its one entry counts the table's empty rows
    diagonal: Floats
    strips: Floats  # the points, one to a lane: a row for each input of each strip
    gamma: float


def all_rows(gram: Floats) -> KernelRows:
    slots, diagonal = np.arange(len(gram)), gram.diagonal().copy()
    return KernelRows(gram, slots, np.array([_PLENTY]), diagonal, _NO_STRIPS, 0.0)


def rbf_rows_on_demand(points: Floats, gamma: float, room: int) -> KernelRows:
    count, dimension = points.shape
    strips = aligned(-(-count // LANES) * dimension, LANES)
    slots = _lay_out(points, strips)
    return KernelRows(aligned(room, count), slots, np.array([room]), np.ones(count), strips, gamma)


@compiled_step
def is_full(K: KernelRows) -> bool:
    """Whether the next step could find no room for a row."""
    return bool(K.spare[0] < ROWS_PER_STEP)


@compiled_step
def slot_of(K: KernelRows, i: int) -> int:
    """Where the table holds row i. If it is new, the table must not be full."""
    if K.slots[i] < 0:
        K.slots[i] = len(K.table) - K.spare[0]
        K.spare[0] -= 1
        _compute(i, K.strips, K.gamma, K.table, K.slots[i])
    slot: int = K.slots[i]
    return slot


@compiled
def _compute(i: int, strips: Floats, gamma: float, table: Floats, slot: int) -> None:
    count = table.shape[1] // LANES
    dimension = len(strips) // count
    x = strips[i // LANES * dimension :, i % LANES]
    for strip in range(count):
        difference = load(strips, strip * dimension, 0) - x[0]
        squares = difference * difference
        for k in range(1, dimension):
            difference = load(strips, strip * dimension + k, 0) - x[k]
            squares = squares + difference * difference
        store(table, slot, strip * LANES, exp_below_zero(-gamma * squares))


@compiled_brief
def _lay_out(points: Floats, strips: Floats) -> Indices:
    """Fill the strips, and return the slots of an empty table."""
    count, dimension = points.shape
    strips[-dimension:].fill(0.0)
    slots = np.empty(count, np.int64)
    for i in range(np.uint64(count)):
        first, lane = i // np.uint64(LANES) * np.uint64(dimension), i % np.uint64(LANES)
        for k in range(np.uint64(dimension)):
            strips[first + k, lane] = points[i, k]
        slots[i] = -1
    return slots
