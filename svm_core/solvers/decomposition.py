"""The dual, solved a working set at a time: by SMO while that is quick, then by active sets.

Only the working set's kernel matrix is held. After each subproblem, one kernel sum brings every
other point's decision value up to date.
"""

import math
from collections.abc import Generator
from functools import partial

import numpy as np

from svm_core.arrays import ROUNDING, Floats, Indices
from svm_core.problem import Iterate, Method, Problem, is_free
from svm_core.solvers.active_set import ActiveSet
from svm_core.solvers.protocol import SLICE_WORK, Budget, Pause, Solver
from svm_core.solvers.selection import Slopes
from svm_core.solvers.smo import Smo
from svm_core.solvers.subproblem import Subproblem

WHOLE = 400  # a problem of up to this many points is its own working set
FRESH = 256  # points that join each working set
LARGEST = 2600
SMO_PATIENCE = 8  # steps for each point of the working set
_EXACT = 1e-9  # a violation that counts as none, relative to the targets' spread
_STALLED_ROUNDS = 5


class Decomposition:
    def __init__(
        self, problem: Problem, budget: Budget, start: Floats | None = None, step: int = 0
    ) -> None:
        self._problem, self._budget = problem, budget
        count = len(problem.targets)
        self._dual_coef = np.zeros(count) if start is None else start.copy()
        self._values = np.zeros(count) if start is None else problem.space.values(start)
        self._noise = ROUNDING * problem.space.largest_diagonal / problem.spread
        self._travelled = 0.0  # Σ|Δβ| since the values were last summed afresh
        self._capacity = min(max(math.isqrt(budget.memory // 3), WHOLE), LARGEST)
        self._method: Method = "smo"
        self._pivoting = start is not None
        self.step = step

    def solve(self) -> Solver:
        problem = self._problem
        tolerance = problem.tolerance * problem.spread
        rows = np.arange(len(problem.targets))
        whole = len(rows) <= WHOLE
        best, stalled, slopes = -math.inf, 0, self._slopes()
        while stalled < _STALLED_ROUNDS:
            if not whole:
                rows = self._select(slopes)
            sub = self._subproblem(rows)
            goal = tolerance / 2 if whole else max(tolerance / 2, slopes.violation / 10)
            if not self._pivoting:
                patience = SMO_PATIENCE * len(rows)
                self._pivoting = not (yield from self._run(Smo(sub), sub, rows, goal, patience))
            if self._pivoting or whole:
                goal = _EXACT * problem.spread if goal <= tolerance else goal
                yield from self._run(ActiveSet(sub), sub, rows, goal, 50 * len(rows))
            self._accept(sub, rows)

            slopes = self._slopes()
            yield Pause(self.step, self._iterate, candidate=whole or slopes.violation <= tolerance)
            if slopes.violation <= tolerance:  # yet the gap is open
                tolerance, self._pivoting = tolerance / 10, True
            total = float(np.abs(self._dual_coef).sum())
            if self._noise * total > 100 * problem.tolerance:
                return  # the decision values are lost in rounding
            dual = (problem.targets - self._values / 2) @ self._dual_coef - problem.epsilon * total
            stalled = 0 if dual > best + 4 * ROUNDING * abs(dual) else stalled + 1
            best = max(best, dual)

    def _slopes(self) -> Slopes:
        return Slopes(self._problem, self._dual_coef, self._problem.targets - self._values)

    def _select(self, slopes: Slopes) -> Indices:
        problem = self._problem
        free = np.flatnonzero(is_free(self._dual_coef, problem.lower, problem.upper))
        room = self._capacity - FRESH if self._pivoting else min(FRESH, self._capacity - FRESH)
        if len(free) > room:
            free = np.random.default_rng(self.step).choice(free, room, replace=False)
        return slopes.working_set(free, FRESH)

    def _subproblem(self, rows: Indices) -> Subproblem:
        problem = self._problem
        return Subproblem(
            problem.space.gram(rows),
            self._dual_coef[rows],
            problem.targets[rows] - self._values[rows],
            problem.lower[rows],
            problem.upper[rows],
            problem.epsilon,
        )

    def _run(
        self, method: Smo | ActiveSet, sub: Subproblem, rows: Indices, goal: float, patience: int
    ) -> Generator[Pause, None, bool]:
        """Advance a method in slices. Return whether it reached its goal within its patience."""
        while patience:
            slice_steps = 1 + SLICE_WORK // method.step_work
            steps = min(patience, slice_steps, self._budget.steps_to_pause(self.step))
            taken = method.advance(steps, goal)
            self.step += taken
            patience -= taken
            self._method = method.method if taken else self._method
            if taken < steps:
                return True
            yield Pause(self.step, partial(self._midway, method, sub, rows))
        return False

    def _accept(self, sub: Subproblem, rows: Indices) -> None:
        dual_coef = self._problem.without_dust(self._merged(sub, rows))
        change, self._dual_coef = dual_coef - self._dual_coef, dual_coef
        self._travelled += float(np.abs(change).sum())
        if self._noise * self._travelled > _EXACT:
            self._values, self._travelled = self._problem.space.values(self._dual_coef), 0.0
        else:
            self._values = self._values + self._problem.space.values(change)

    def _merged(self, sub: Subproblem, rows: Indices) -> Floats:
        dual_coef = self._dual_coef.copy()
        dual_coef[rows] = sub.dual_coef
        return dual_coef

    def _iterate(self) -> Iterate:
        intercept = self._problem.intercept(self._dual_coef, self._values)
        return Iterate(self._method, self.step, self._dual_coef, self._values, intercept)

    def _midway(self, method: Smo | ActiveSet, sub: Subproblem, rows: Indices) -> Iterate:
        dual_coef = self._merged(sub, rows)
        values = self._values + self._problem.space.values(dual_coef - self._dual_coef)
        intercept = self._problem.intercept(dual_coef, values)
        moved = None if method.moved is None else tuple(rows[method.moved].tolist())
        return Iterate(method.method, self.step, dual_coef, values, intercept, moved=moved)
