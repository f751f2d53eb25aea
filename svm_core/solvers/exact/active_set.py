"""The active-set method: move all the free multipliers at once, by one linear solve.

Each step heads for the β that puts every free point exactly on its margin. A multiplier that
meets a bound on the way leaves the free set; on arrival, the worst violator joins it. Unlike
SMO's, the number of steps hardly grows with C. It needs a positive semi-definite kernel.
"""

import numpy as np

from svm_core.arrays import Floats, Indices, compiled, compiled_step
from svm_core.problem import Method
from svm_core.solvers.exact.free_set import FreeSet, free_set, join, leave
from svm_core.solvers.exact.kernel_rows import is_full
from svm_core.solvers.exact.selection import steepest
from svm_core.solvers.exact.subproblem import BARRED, Subproblem, slope_offsets, update_offsets
from svm_core.solvers.exact.triangular import solve_upper
from svm_core.vectors import add_scaled, dot

_SIZE, _ARRIVED = 0, 1  # the entries of `state`


class ActiveSet:
    method: Method = "active_set"

    def __init__(self, subproblem: Subproblem) -> None:
        self._subproblem = subproblem
        self._free, size = free_set(subproblem)
        self._state = np.array([size, size == 0], np.int64)
        self._accounted = subproblem.dual_coef.copy()  # the β that `errors` belongs to
        self.step_work = 4 * len(subproblem.errors) * (size + 64)

    def advance(self, steps: int, tolerance: float) -> int:
        """Take up to `steps` steps, and fewer once no point violates KKT by `tolerance`."""
        return _take_steps(
            self._subproblem, self._free, self._accounted, self._state, steps, tolerance
        )


@compiled
def _take_steps(
    sub: Subproblem, free: FreeSet, accounted: Floats, state: Indices, steps: int, tolerance: float
) -> int:
    beta, members, slopes = sub.dual_coef, free.members, free.solved[-1]
    rising, falling = slope_offsets(sub)
    for i in members[: state[_SIZE]]:
        _bar(i, rising, falling)
    shortfall, scratch = np.empty(len(beta)), np.empty(len(beta))
    for step in range(steps):
        size, joining = state[_SIZE], -1
        if state[_ARRIVED]:
            _update_errors(sub, accounted, free.ridge)
            intercepts = _intercepts(free, size)
            joining, side = _worst_violator(sub, rising, falling, intercepts, tolerance)
            if joining < 0 or is_full(sub.kernel):
                return step
            join(sub, free, size, joining, side)
            _bar(joining, rising, falling)
            size += 1

        # Δβ = K⁻¹(slopes − b) = R⁻¹R⁻ᵀ(slopes − b), with the b for which ΣΔβ = 0.
        intercepts, direction = _intercepts(free, size), scratch[:size]
        for k in range(size):
            shortfall[k] = slopes[k] - intercepts[0] * free.solved[0, k]
            if sub.groups == 2:
                shortfall[k] -= intercepts[1] * free.solved[1, k]
            direction[k] = shortfall[k]
        solve_upper(free.factor, direction)
        _remove_drift(free, direction)

        length, leaving, stop = _first_bound(sub, free, direction)
        if length == 0 and members[leaving] == joining:
            free.sides[joining] = 0.0
            return step  # its violation was only rounding
        for k in range(size):
            i = members[k]
            beta[i] = min(max(beta[i] + length * direction[k], sub.lower[i]), sub.upper[i])
        add_scaled(slopes[:size], -length, shortfall[:size])
        if leaving >= 0:
            beta[members[leaving]] = stop
            update_offsets(sub, members[leaving], rising, falling)
            leave(free, size, leaving)
            size -= 1
        state[_SIZE], state[_ARRIVED] = size, leaving < 0
    return steps


@compiled_step
def _bar(member: int, rising: Floats, falling: Floats) -> None:
    """Keep a member out of the search for a point to join."""
    for group in range(len(rising)):
        rising[group, member], falling[group, member] = BARRED, -BARRED


@compiled
def _update_errors(sub: Subproblem, accounted: Floats, ridge: float) -> None:
    for k in np.nonzero(sub.dual_coef != accounted)[0]:
        change = sub.dual_coef[k] - accounted[k]
        add_scaled(sub.errors, -change, sub.kernel.table[sub.kernel.slots[k]])
        sub.errors[k] -= ridge * change
        accounted[k] = sub.dual_coef[k]


@compiled
def _intercepts(free: FreeSet, size: int) -> tuple[float, float]:
    """Each group's b, by least squares. With no member to fix b, any will do to find a violator."""
    first, slopes = free.solved[0, :size], free.solved[-1, :size]
    if len(free.solved) == 2:
        return dot(first, slopes) / dot(first, first) if size else 0.0, 0.0
    second, positive = free.solved[1, :size], 0
    for i in free.members[:size]:
        positive += free.sides[i] > 0
    overlap = dot(first, second) / dot(first, first) if positive else 0.0
    apart = second - overlap * first
    b_second = dot(apart, slopes) / dot(apart, apart) if positive < size else 0.0
    b_first = dot(first, slopes) / dot(first, first) - overlap * b_second if positive else 0.0
    return b_first, b_second


@compiled_step
def _worst_violator(
    sub: Subproblem,
    rising: Floats,
    falling: Floats,
    intercepts: tuple[float, float],
    tolerance: float,
) -> tuple[int, float]:
    """The point that should join the free set (−1 if none), and its side of zero."""
    joining, side, worst = -1, 0.0, tolerance
    for group in range(sub.groups):
        for move, offsets in ((1.0, rising[group]), (-1.0, falling[group])):
            k = steepest(sub.errors, offsets, move)
            violation = move * (sub.errors[k] - offsets[k] - intercepts[group])
            if violation > worst:
                beta = sub.dual_coef[k]
                joining, side, worst = k, move if beta == 0 else np.sign(beta), violation
    return joining, side


@compiled_step
def _remove_drift(free: FreeSet, direction: Floats) -> None:
    """Make each group's ΣΔβ zero, so that rounding cannot pile up in Σβ."""
    for group in range(len(free.solved) - 1):
        other_side = 0.0 if len(free.solved) == 2 else 2.0 * group - 1
        total, count = 0.0, 0
        for k in range(len(direction)):
            if free.sides[free.members[k]] != other_side:
                total, count = total + direction[k], count + 1
        for k in range(len(direction)):
            if free.sides[free.members[k]] != other_side:
                direction[k] -= total / count if count > 1 else direction[k]


@compiled_step
def _first_bound(sub: Subproblem, free: FreeSet, direction: Floats) -> tuple[float, int, float]:
    """How much of the step fits in the box, which member stops it (−1 if none), and at what β."""
    length, leaving, stop = 1.0, -1, 0.0
    for k in range(len(direction)):
        i = free.members[k]
        outward = direction[k] * free.sides[i] > 0
        limit = (sub.upper[i] if free.sides[i] > 0 else sub.lower[i]) if outward else 0.0
        if abs(limit - sub.dual_coef[i]) < length * abs(direction[k]):
            length, leaving, stop = abs((limit - sub.dual_coef[i]) / direction[k]), k, limit
    return length, leaving, stop
