"""Rows of the RBF kernel's matrix, computed inside SMO's loop when it first needs them.

A machine with few support vectors never needs most rows. So it is solved on all of its points in
one compiled call, where working sets would cost more to choose than to solve.
"""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Indices, compiled, compiled_brief, compiled_step
from svm_core.lanes import LANES, aligned, exp_below_zero, load, store

_PLENTY = 1 << 30


class RowsOnDemand(NamedTuple):
    slots: Indices  # each point's row of the table, or −1
    spare: Indices  # its one entry counts the table's empty rows
    strips: Floats  # the points, one to a lane: a row for each input of each strip
    gamma: float


def none_yet(points: Floats, gamma: float, room: int) -> RowsOnDemand:
    """For a table of `room` rows, made by `aligned`."""
    count, dimension = points.shape
    strips = aligned(-(-count // LANES) * dimension, LANES)
    return RowsOnDemand(_lay_out(points, strips), np.array([room]), strips, float(gamma))


def all_there(count: int) -> RowsOnDemand:
    """For a table that is the whole matrix."""
    return RowsOnDemand(np.arange(count), np.array([_PLENTY]), np.empty((0, 0)), 0.0)


@compiled_step
def slot_of(i: int, table: Floats, rows: RowsOnDemand) -> int:
    """Where the table holds row i of K. If it is new, the table must have a row to spare."""
    if rows.slots[i] < 0:
        rows.slots[i] = len(table) - rows.spare[0]
        rows.spare[0] -= 1
        _compute(i, rows.strips, rows.gamma, table, rows.slots[i])
    slot: int = rows.slots[i]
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
