"""The free multipliers, with the Cholesky factor RᵀR of their kernel matrix.

As points join and leave, the factor is updated rather than recomputed (Scheinberg, 2006).
"""

import math
from typing import NamedTuple

import numpy as np

from svm_core.arrays import HAS_NUMBA, Flags, Floats, Indices, compiled, compiled_or, compiled_step
from svm_core.solvers.exact.kernel_rows import KernelRows, slot_of
from svm_core.solvers.exact.subproblem import Subproblem
from svm_core.solvers.exact.triangular import solve_transposed
from svm_core.vectors import dot

# A slight pull towards the starting β keeps the factor regular, even with repeated points.
_RIDGE = 2e-13
_MOST_JOINED = 100 if HAS_NUMBA else 0  # points; for more, LAPACK is quicker than one at a time


class FreeSet(NamedTuple):
    """Its arrays have room for all that could join. The caller keeps count of the members."""

    members: Indices
    sides: Floats  # for each point, the side of zero on which it is free; 0 if it is not
    factor: Floats  # R
    solved: Floats  # R⁻ᵀ times: a row for each group, 1 on its members; then the dual's slopes
    shift: float  # added to K within a group. As its sum is fixed, only the conditioning changes.
    ridge: float


def free_set(sub: Subproblem) -> tuple[FreeSet, int]:
    """The points that are free now, and how many they are."""
    count, points = len(sub.errors), sub.free.nonzero()[0]
    room = min(count, len(sub.kernel.table))
    shift = float(sub.kernel.diagonal.sum()) / count or 1.0
    free = FreeSet(
        np.empty(room, np.int64),
        np.zeros(count),
        np.empty((room, room)),
        np.empty((sub.groups + 1, room)),
        shift,
        _RIDGE * shift,
    )
    if len(points) > _MOST_JOINED:
        return _factorised(sub, free, points), len(points)
    _join_all(sub, free, points)
    return free, len(points)


@compiled
def _join_all(sub: Subproblem, free: FreeSet, points: Indices) -> None:
    for size, point in enumerate(points):
        join(sub, free, size, point, np.sign(sub.dual_coef[point]))


def _factorised(sub: Subproblem, free: FreeSet, points: Indices) -> FreeSet:
    size, sides = len(points), np.sign(sub.dual_coef[points])
    groups = (sides < 0) & (sub.groups == 2)
    while True:
        try:
            block = _shifted_block(sub.kernel, points, groups, free.shift, free.ridge)
            free.factor[:size, :size] = np.linalg.cholesky(block.T).T
            break
        except np.linalg.LinAlgError:
            free = free._replace(ridge=10 * free.ridge)
    free.members[:size], free.sides[points] = points, sides
    free.solved[:-1, :size] = [~groups, groups][: sub.groups]
    free.solved[-1, :size] = sub.errors[points] - sub.epsilon * sides
    for row in free.solved:
        solve_transposed(free.factor, row[:size])
    return free


@compiled
def join(sub: Subproblem, free: FreeSet, size: int, point: int, side: float) -> None:
    """Add a column to R."""
    column, row = np.empty(size), sub.kernel.table[slot_of(sub.kernel, point)]
    for k in range(size):
        together = sub.groups == 1 or free.sides[free.members[k]] == side
        column[k] = row[free.members[k]] + free.shift * together
    solve_transposed(free.factor, column)
    rest = row[point] + free.shift - dot(column, column)
    pivot = math.sqrt(max(rest, 0.0) + free.ridge)
    for k in range(size):
        free.factor[k, size] = column[k]
    free.factor[size, size] = pivot

    solved = free.solved
    for group in range(sub.groups):
        solved[group, size] = 1.0 if sub.groups == 1 or (side < 0) == group else 0.0
    solved[-1, size] = sub.errors[point] - sub.epsilon * side
    for k in range(len(solved)):
        solved[k, size] = (solved[k, size] - dot(column, solved[k, :size])) / pivot
    free.members[size], free.sides[point] = point, side


@compiled_step
def leave(free: FreeSet, size: int, place: int) -> None:
    """Drop a column of R, then restore its triangle by rotating neighbouring rows."""
    factor, solved, members = free.factor, free.solved, free.members
    free.sides[members[place]] = 0.0
    for row in range(place + 1):
        _shift_left(factor[row, place:size])
    for row in range(place, size - 1):
        members[row] = members[row + 1]
        # The upper row has been shifted left already, and the lower one is shifted as it turns.
        upper, lower = factor[row, row : size - 1], factor[row + 1, row:size]
        length = math.sqrt(upper[0] ** 2 + lower[1] ** 2)
        cosine, sine = upper[0] / length, lower[1] / length
        _rotate(upper, lower, cosine, sine)
        for k in range(len(solved)):
            above, below = solved[k, row], solved[k, row + 1]
            solved[k, row] = cosine * above + sine * below
            solved[k, row + 1] = cosine * below - sine * above


def _rotate_rows(upper: Floats, lower: Floats, cosine: float, sine: float) -> None:
    upper[:], lower[:-1] = cosine * upper + sine * lower[1:], cosine * lower[1:] - sine * upper


@compiled_or(_rotate_rows)
def _rotate(upper: Floats, lower: Floats, cosine: float, sine: float) -> None:
    for k in range(len(upper)):
        above, below = upper[k], lower[k + 1]
        upper[k], lower[k] = cosine * above + sine * below, cosine * below - sine * above


@compiled_or(lambda entries: np.copyto(entries[:-1], entries[1:]))
def _shift_left(entries: Floats) -> None:
    for k in range(len(entries) - 1):
        entries[k] = entries[k + 1]


def _shifted(K: KernelRows, rows: Indices, groups: Flags, shift: float, ridge: float) -> Floats:
    shifts: Floats = shift * (groups[:, None] == groups) + ridge * np.eye(len(rows))
    return K.table[np.ix_(K.slots[rows], rows)] + shifts


@compiled_or(_shifted)
def _shifted_block(
    K: KernelRows, rows: Indices, groups: Flags, shift: float, ridge: float
) -> Floats:
    """Only the upper triangle is filled."""
    block = np.zeros((len(rows), len(rows)))
    for i in range(len(rows)):
        row = K.table[K.slots[rows[i]]]
        for j in range(i, len(rows)):
            block[i, j] = row[rows[j]] + shift * (groups[i] == groups[j])
        block[i, i] += ridge
    return block
