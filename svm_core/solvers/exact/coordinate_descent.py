"""Dual coordinate descent for a linear machine (Hsieh and others, 2008): one β at a time.

Keeping w = Σβᵢxᵢ makes a step cost only the point's non-zeros. A single β cannot move while Σβ
stays 0, so that is enforced by the method of multipliers: f uses the intercept b + ρΣβ, and
after each pass b takes that value. The points are centred on their mean μ, without filling in
their zeros, because a shared offset would slow the descent.
"""

from collections.abc import Generator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices, compiled_step
from svm_core.problem import Iterate, Problem, balanced, is_free
from svm_core.solvers.protocol import SLICE_WORK, Budget, Pause
from svm_core.spaces import FeatureSpace
from svm_core.sparse import SparseRows
from svm_core.vectors import add_scaled, dot

_PENALTY = 0.1  # ρ, over the mean ‖x − μ‖²
_OVERSHOOT = 1.5  # ω. Any under 2 still gains, and going past the top saves a third of the passes.
_VISIT = 16  # the work of visiting a point, besides its entries
_REVIEW = 10  # points set aside come back each time the violation falls by this factor
# Within this violation, in units of f, it is closing in, and may take this many times longer.
_CLOSE, _CLOSING_PATIENCE = 0.3, 8
_FINEST = 1e-7  # of the tolerance: the least violation worth trying for

_STATE = np.dtype(
    [
        ("intercept", float),  # b
        ("total", float),  # Σβ
        ("along_mean", float),  # Σβᵢ xᵢ·μ
        ("violation", float),  # the largest in the last pass
        ("reviewed", float),  # the same, in the last pass over every point
        ("closest", float),  # the least of those
        ("active", np.int64),  # how many points are not set aside
        ("work", np.int64),
        ("random", np.int64),
    ]
)


class _Points(NamedTuple):
    starts: Indices  # of each point's entries
    values: Floats
    along_mean: Floats  # x·μ
    mean_norm: float  # μ·μ
    curvature: Floats  # ‖x − μ‖² + ρ
    penalty: float  # ρ


class CoordinateDescent:
    def __init__(self, problem: Problem, start: Floats | None) -> None:
        """The space holds explicit features, or sparse points under the linear kernel."""
        self._problem, space, count = problem, problem.space, len(problem.targets)
        self._dual_coef = np.zeros(count) if start is None else start.copy()
        if isinstance(space, FeatureSpace):
            matrix, self._columns, mean = space.features, None, np.zeros(space.feature_map.size)
            starts, values = np.arange(count + 1) * len(mean), matrix.reshape(-1)
        else:
            assert isinstance(space.points, SparseRows)
            matrix = space.points.matrix
            starts, values = matrix.indptr.astype(np.int64), matrix.data
            self._columns, mean = matrix.indices.astype(np.uint32), np.ones(count) @ matrix / count
        along_mean, mean_norm = matrix @ mean, float(mean @ mean)
        norms = np.maximum(space.diagonal - 2 * along_mean + mean_norm, 0.0)
        penalty = _PENALTY * float(norms.mean()) or 1.0
        self._points = _Points(starts, values, along_mean, mean_norm, norms + penalty, penalty)
        self._weights = np.zeros(len(mean)) if start is None else start @ matrix
        self._order, self._state = np.arange(count), np.zeros(1, _STATE)
        sums = self._dual_coef.sum(), self._weights @ mean
        self._state[0] = 0.0, *sums, np.inf, np.inf, np.inf, count, 0, 1
        self.step = 0

    @property
    def close(self) -> bool:
        """Whether β is near enough to the optimum to be a good start for another method."""
        return bool(self._state[0]["closest"] <= _CLOSE * self._problem.spread)

    def solve(self, budget: Budget, patience: float) -> Generator[Pause, None, None]:
        """Descend for as much work as `patience` passes over every point. A step is one pass."""
        problem, state = self._problem, self._state[0]
        allowed = int(patience * (len(self._points.values) + _VISIT * len(self._order)))
        tolerance = problem.tolerance * problem.spread
        goal = tolerance / 2
        while goal > _FINEST * tolerance:
            most = allowed * (_CLOSING_PATIENCE if self.close else 1)
            if state["work"] >= most:
                return
            passes, reached = _take_passes(
                self._points,
                self._columns,
                (problem.targets, problem.lower, problem.upper),
                float(problem.epsilon),
                (self._dual_coef, self._weights, self._order),
                self._state,
                budget.steps_to_pause(self.step),
                min(most, state["work"] + SLICE_WORK),
                goal,
            )
            self.step += passes
            yield Pause(self.step, partial(self._iterate, self.step, reached), candidate=reached)
            goal /= _REVIEW if reached else 1

    def feasible(self) -> Floats:
        """β with Σβ = 0. The free multipliers give way first, so that no point changes its case."""
        problem, dual_coef = self._problem, self._dual_coef.copy()
        free, excess = is_free(dual_coef, problem.lower, problem.upper), dual_coef.sum()
        room = free * np.minimum(np.abs(dual_coef), problem.bound - np.abs(dual_coef))
        if room.sum() > abs(excess):
            dual_coef -= room * (excess / room.sum())
            return dual_coef
        return balanced(dual_coef)

    def _iterate(self, step: int, candidate: bool) -> Iterate:
        dual_coef = self.feasible()
        values = self._problem.space.values(dual_coef)
        intercept = self._problem.intercept(dual_coef, values)
        iterate = Iterate("coordinate_descent", step, dual_coef, values, intercept)
        return self._problem.without_slack(iterate) if candidate else iterate


@compiled_step
def _take_passes(
    points: _Points,
    columns: NDArray[np.uint32] | None,
    box: tuple[Floats, Floats, Floats],
    epsilon: float,
    unknowns: tuple[Floats, Floats, Indices],
    states: NDArray[Any],
    passes: int,
    most_work: int,
    goal: float,
) -> tuple[int, bool]:
    """Return the passes made, and whether the last found every point within `goal` of KKT."""
    (targets, lower, upper), (beta, w, order), state = box, unknowns, states[0]
    for done in range(1, passes + 1):
        everyone, worst, place = state.active == len(order), 0.0, 0
        _shuffle(order[: state.active], state)
        while place < state.active:
            i = order[place]
            first, last = points.starts[i], points.starts[i + 1]
            state.work += last - first + _VISIT

            # f = (w − μΣβ)·(x − μ) + b + ρΣβ
            f = _product(w, points.values, columns, first, last) - state.along_mean
            f += state.total * (points.mean_norm - points.along_mean[i] + points.penalty)
            error = targets[i] - f - state.intercept

            rising = error - (epsilon if beta[i] >= 0 else -epsilon)
            falling = (epsilon if beta[i] > 0 else -epsilon) - error
            violation = max(
                rising if beta[i] < upper[i] else -np.inf,
                falling if beta[i] > lower[i] else -np.inf,
            )
            if violation < -state.violation:  # far from moving, so set it aside
                state.active -= 1
                order[place], order[state.active] = order[state.active], i
                continue
            place, worst = place + 1, max(worst, violation)

            # β ← β + r·(t − f), shrunk towards 0 by r·ε, and clipped to the box, where r = ω / ‖x‖²
            if violation > 0:
                rate = _OVERSHOOT / points.curvature[i]
                top = beta[i] + rate * error
                top = np.copysign(max(abs(top) - rate * epsilon, 0.0), top)
                top = min(max(top, lower[i]), upper[i])
                change, beta[i] = top - beta[i], top
                _add_point(w, change, points.values, columns, first, last)
                state.total += change
                state.along_mean += change * points.along_mean[i]

        state.intercept += points.penalty * state.total
        state.violation = worst = max(worst, abs(points.penalty * state.total))
        if everyone:
            state.reviewed, state.closest = worst, min(worst, state.closest)
        if worst <= max(goal, state.reviewed / _REVIEW):
            state.active = len(order)
        if (everyone and worst <= goal) or state.work >= most_work:
            return done, everyone and worst <= goal
    return passes, False


@compiled_step
def _product(w: Floats, values: Floats, columns: Any, first: int, last: int) -> float:
    if columns is None:
        return dot(w, values[first:last])
    total = 0.0
    for entry in range(np.uint64(first), np.uint64(last)):
        total += w[columns[entry]] * values[entry]
    return total


@compiled_step
def _add_point(w: Floats, a: float, values: Floats, columns: Any, first: int, last: int) -> None:
    if columns is None:
        add_scaled(w, a, values[first:last])
    else:
        for entry in range(np.uint64(first), np.uint64(last)):
            w[columns[entry]] += a * values[entry]


@compiled_step
def _shuffle(order: Indices, state: Any) -> None:
    """Fisher and Yates's shuffle, on Park and Miller's generator: the same on every thread."""
    for k in range(len(order) - 1, 0, -1):
        state.random = state.random * 48271 % 0x7FFF_FFFF
        other = state.random * (k + 1) >> 31
        order[k], order[other] = order[other], order[k]
