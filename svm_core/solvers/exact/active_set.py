"""The active-set method: move all the free multipliers at once, by one linear solve.

Each step heads for the β that puts every free point exactly on its margin. A multiplier that
meets a bound on the way leaves the free set; on arrival, the worst violator joins it. The
Cholesky factor RᵀR of the free points' kernel matrix is updated rather than recomputed
(Scheinberg, 2006). Unlike SMO's, the number of steps hardly grows with C.
"""

import math

import numpy as np
from scipy.linalg.lapack import dpotrf

from svm_core.arrays import Floats, Indices, compiled
from svm_core.problem import Method
from svm_core.solvers.exact.subproblem import Subproblem

# A slight pull towards the starting β keeps the factor regular, even with repeated points.
_RIDGE = 2e-13
_SIZE, _ARRIVED = 0, 1  # the entries of `state`


class ActiveSet:
    method: Method = "active_set"
    moved = None

    def __init__(self, subproblem: Subproblem) -> None:
        self._subproblem = sub = subproblem
        count = len(sub.errors)
        free = np.flatnonzero(sub.free)
        size = len(free)
        # As Σβ is fixed, a constant added to the kernel changes nothing but the conditioning.
        self._shift = float(sub.gram.trace()) / count or 1.0
        self._factor = np.empty((count, count))
        self._ridge = _RIDGE * self._shift
        while size and not self._factorise(free):
            self._ridge *= 10
        self._members = np.empty(count, np.int64)
        self._members[:size] = free
        self._state = np.array([size, size == 0])
        self._sides = np.sign(sub.dual_coef) * sub.free  # of zero; 0 for a point that is not free
        self._accounted = sub.dual_coef.copy()  # the β that `errors` belongs to
        self._solved = np.ones((2, count))  # R⁻ᵀ1 and R⁻ᵀ(the free points' slopes)
        self._solved[1, :size] = (sub.errors - sub.epsilon * self._sides)[free]
        _solve_transposed(self._factor, self._solved[0, :size])
        _solve_transposed(self._factor, self._solved[1, :size])
        self.step_work = 4 * count * (size + 64)

    def _factorise(self, free: Indices) -> bool:
        block = _shifted_block(self._subproblem.gram, free, self._shift, self._ridge)
        factor, failed = dpotrf(block.T, lower=True, clean=False, overwrite_a=True)
        self._factor[: len(free), : len(free)] = factor.T
        return not failed

    def advance(self, steps: int, tolerance: float) -> int:
        """Take up to `steps` steps, and fewer once no point violates KKT by `tolerance`."""
        sub = self._subproblem
        return _take_steps(
            sub.gram,
            sub.dual_coef,
            sub.errors,
            sub.lower,
            sub.upper,
            sub.epsilon,
            self._shift,
            self._ridge,
            self._factor,
            self._solved,
            self._members,
            self._sides,
            self._accounted,
            self._state,
            steps,
            tolerance,
        )


@compiled
def _shifted_block(gram: Floats, rows: Indices, shift: float, ridge: float) -> Floats:
    block = np.zeros((len(rows), len(rows)))
    for i in range(len(rows)):
        for j in range(i, len(rows)):
            block[i, j] = gram[rows[i], rows[j]] + shift
        block[i, i] += ridge
    return block


@compiled
def _dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for k in range(len(left)):
        total += left[k] * right[k]
    return total


@compiled
def _subtract(vector: Floats, multiple: float, other: Floats) -> None:
    for k in range(len(vector)):
        vector[k] -= multiple * other[k]


@compiled
def _solve_transposed(factor: Floats, vector: Floats) -> None:
    for k in range(len(vector)):
        vector[k] /= factor[k, k]
        _subtract(vector[k + 1 :], vector[k], factor[k, k + 1 :])


@compiled
def _solve(factor: Floats, vector: Floats) -> None:
    for k in range(len(vector) - 1, -1, -1):
        vector[k] = (vector[k] - _dot(vector[k + 1 :], factor[k, k + 1 :])) / factor[k, k]


@compiled
def _remove(factor: Floats, solved: Floats, members: Indices, size: int, leaving: int) -> None:
    """Drop a column of R, then restore its triangle by rotating neighbouring rows."""
    for row in range(leaving + 1):
        entries = factor[row, leaving:size]
        for k in range(len(entries) - 1):
            entries[k] = entries[k + 1]
    for row in range(leaving, size - 1):
        members[row] = members[row + 1]
        # The upper row has been shifted left already, and the lower one is shifted as it turns.
        upper, lower = factor[row, row : size - 1], factor[row + 1, row:size]
        length = math.sqrt(upper[0] ** 2 + lower[1] ** 2)
        cosine, sine = upper[0] / length, lower[1] / length
        for k in range(len(upper)):
            above, below = upper[k], lower[k + 1]
            upper[k], lower[k] = cosine * above + sine * below, cosine * below - sine * above
        for k in range(2):
            above, below = solved[k, row], solved[k, row + 1]
            solved[k, row] = cosine * above + sine * below
            solved[k, row + 1] = cosine * below - sine * above


@compiled
def _worst_violator(
    dual_coef: Floats,
    errors: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    sides: Floats,
    intercept: float,
    tolerance: float,
) -> tuple[int, float]:
    """The point that should join the free set (−1 if none), and its side of zero."""
    joining, side, worst = -1, 0.0, tolerance
    for k in range(len(errors)):
        if sides[k] == 0:
            beta = dual_coef[k]
            rising, falling = 1.0 if beta >= 0 else -1.0, 1.0 if beta > 0 else -1.0
            if errors[k] - epsilon * rising - intercept > worst and beta < upper[k]:
                joining, side, worst = k, rising, errors[k] - epsilon * rising - intercept
            if intercept + epsilon * falling - errors[k] > worst and beta > lower[k]:
                joining, side, worst = k, falling, intercept + epsilon * falling - errors[k]
    return joining, side


@compiled
def _take_steps(
    gram: Floats,
    dual_coef: Floats,
    errors: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    shift: float,
    ridge: float,
    factor: Floats,
    solved: Floats,
    members: Indices,
    sides: Floats,
    accounted: Floats,
    state: Indices,
    steps: int,
    tolerance: float,
) -> int:
    ones, slopes, scratch = solved[0], solved[1], np.empty(len(errors))
    for step in range(steps):
        size, joining = state[_SIZE], -1
        if state[_ARRIVED]:
            for k in range(len(errors)):
                change = dual_coef[k] - accounted[k]
                if change != 0:
                    _subtract(errors, change, gram[k])
                    errors[k] -= ridge * change
                    accounted[k] = dual_coef[k]
            # With no free point to fix b, any b will do for finding a violator.
            intercept = _dot(ones[:size], slopes) / _dot(ones[:size], ones) if size else 0.0
            joining, side = _worst_violator(
                dual_coef, errors, lower, upper, epsilon, sides, intercept, tolerance
            )
            if joining < 0:
                return step
            column = scratch[:size]
            for k in range(size):
                column[k] = gram[joining, members[k]] + shift
            _solve_transposed(factor, column)
            pivot = math.sqrt(max(gram[joining, joining] + shift - _dot(column, column), 0) + ridge)
            for k in range(size):
                factor[k, size] = column[k]
            factor[size, size] = pivot
            ones[size] = (1 - _dot(column, ones)) / pivot
            slopes[size] = (errors[joining] - epsilon * side - _dot(column, slopes)) / pivot
            members[size], sides[joining] = joining, side
            size += 1

        intercept = _dot(ones[:size], slopes) / _dot(ones[:size], ones)
        direction = scratch[:size]
        for k in range(size):
            direction[k] = slopes[k] - intercept * ones[k] if size > 1 else 0.0
        _solve(factor, direction)
        # Rounding must not be allowed to pile up in Σβ.
        drift = direction.sum() / size

        length, leaving, stop = 1.0, -1, 0.0
        for k in range(size):
            i = members[k]
            direction[k] -= drift
            outward = direction[k] * sides[i] > 0
            limit = (upper[i] if sides[i] > 0 else lower[i]) if outward else 0.0
            if abs(limit - dual_coef[i]) < length * abs(direction[k]):
                length, leaving, stop = abs((limit - dual_coef[i]) / direction[k]), k, limit
        if length == 0 and members[leaving] == joining:
            sides[joining] = 0.0
            return step  # its violation was only rounding

        for k in range(size):
            i = members[k]
            dual_coef[i] = min(max(dual_coef[i] + length * direction[k], lower[i]), upper[i])
            slopes[k] -= length * (slopes[k] - intercept * ones[k])
        if leaving >= 0:
            dual_coef[members[leaving]], sides[members[leaving]] = stop, 0.0
            _remove(factor, solved, members, size, leaving)
            size -= 1
        state[_SIZE], state[_ARRIVED] = size, leaving < 0
    return steps
