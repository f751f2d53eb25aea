"""The dual, solved a working set at a time: by SMO while that is quick, then by active sets.

Only the working set's kernel matrix is held. After each subproblem, one kernel sum brings every
other point's decision value up to date.
"""

import math
from collections.abc import Callable, Generator
from functools import partial

import numpy as np

from svm_core.arrays import ROUNDING, Floats, Indices
from svm_core.problem import Iterate, Method, Problem, is_free
from svm_core.solvers.exact.active_set import ActiveSet
from svm_core.solvers.exact.row_cache import RowCache
from svm_core.solvers.exact.smo import MOST_POINTS, Smo
from svm_core.solvers.exact.subproblem import Subproblem
from svm_core.solvers.exact.working_sets import Slopes
from svm_core.solvers.protocol import SLICE_WORK, Budget, Pause, Solver
from svm_core.spaces import FeatureSpace, KernelSpace

WHOLE = 400  # a problem of up to this many points is its own working set
_WHOLE_IF_COSTLY = 1100  # the same, where kernel values are worth keeping
_FEWEST_FRESH, _MOST_FRESH = 200, 768  # points that join each working set
_KEPT_BY_SMO = 768  # the most free points that stay in its working set
_PROGRESS = 30  # how many times a subproblem shrinks its violation before the next is chosen
_EXACT = 1e-9  # a violation that counts as none, relative to the targets' spread
_STALLED_ROUNDS = 8


class Decomposition:
    def __init__(
        self, problem: Problem, budget: Budget, start: Floats | None = None, step: int = 0
    ) -> None:
        self._problem, self._budget = problem, budget
        space, count = problem.space, len(problem.targets)
        self._rows = np.arange(count)
        costly = isinstance(space, KernelSpace) and space.points.shape[1] > 2
        memory = budget.memory // 3 if costly else budget.memory
        self._capacity = min(max(math.isqrt(memory // 3), WHOLE), MOST_POINTS)
        self._fresh = min(max(count // 12, _FEWEST_FRESH), _MOST_FRESH, self._capacity // 2)
        self._whole_gram = None
        self._sum: Callable[[Floats], Floats] = space.values
        if count <= min(_WHOLE_IF_COSTLY if costly else WHOLE, self._capacity):
            self._whole_gram = space.gram(self._rows)
            if isinstance(space, KernelSpace):
                self._sum = self._whole_gram.dot
        elif costly and isinstance(space, KernelSpace):
            self._sum = RowCache(space, budget.memory - memory).values

        self._dual_coef = np.zeros(count) if start is None else start
        self._values = np.zeros(count) if start is None else self._sum(start)
        self._noise = ROUNDING * space.largest_diagonal / problem.spread
        self._travelled = 0.0  # Σ|Δβ| since the values were last summed afresh
        self._method: Method = "smo"
        self._pivoting = False
        self._smo_work = 0.0  # in points visited
        self.step = step

    def solve(self) -> Solver:
        problem = self._problem
        tolerance = problem.tolerance * problem.spread
        whole = self._whole_gram is not None
        best_dual, least_violation, stalled, slopes = -math.inf, math.inf, 0, self._slopes()
        while stalled < _STALLED_ROUNDS:
            sub = self._subproblem(slopes)
            goal = tolerance / 2 if whole else max(tolerance / 2, slopes.violation / _PROGRESS)
            if not self._pivoting:
                yield from self._by_smo(sub, goal)
            if self._pivoting or whole:
                goal = _EXACT * problem.spread if goal <= tolerance else goal
                yield from self._run(ActiveSet(sub), sub, goal, 50 * len(self._rows))
            self._accept(sub)

            slopes = self._slopes()
            yield Pause(self.step, self._iterate, candidate=whole or slopes.violation <= tolerance)
            if slopes.violation <= tolerance:  # and yet the gap is open
                tolerance = slopes.violation / 4
                self._pivoting = self._pivoting or len(self._free()) <= _KEPT_BY_SMO
            total = float(np.abs(self._dual_coef).sum())
            if self._noise * total > 100 * problem.tolerance:
                return  # the decision values are lost in rounding
            dual = float((problem.targets - self._values / 2) @ self._dual_coef)
            dual -= problem.epsilon * total
            stalled += 1
            if dual > best_dual + 4 * ROUNDING * abs(dual):
                best_dual, stalled = dual, 0
            if _EXACT * problem.spread / 100 < slopes.violation < least_violation / 1.1:
                least_violation, stalled = slopes.violation, 0

    def _by_smo(self, sub: Subproblem, goal: float) -> Generator[Pause, None, None]:
        """Run SMO to its goal, or until it has cost so much that active sets should take over."""
        smo, size = Smo(sub), len(self._rows)
        outside = len(self._free()) - int(np.count_nonzero(sub.free))
        # While the free points do not all fit, round after round goes over the same ground.
        self._smo_work = self._smo_work + size * (size + len(self._values)) if outside else 0
        allowance = 100 * size
        while allowance > 0:
            before = self.step
            reached = yield from self._run(smo, sub, goal, 2 * size)
            self._smo_work += size * (self.step - before)
            allowance -= self.step - before
            free = outside + int(np.count_nonzero(sub.free))
            fits = free + self._fresh <= self._capacity
            self._pivoting = fits and self._smo_work > _pivoting_work(free, size)
            if reached or self._pivoting:
                return

    def _slopes(self) -> Slopes:
        return Slopes(self._problem, self._dual_coef, self._problem.targets - self._values)

    def _free(self) -> Indices:
        return np.flatnonzero(is_free(self._dual_coef, self._problem.lower, self._problem.upper))

    def _subproblem(self, slopes: Slopes) -> Subproblem:
        problem, gram = self._problem, self._whole_gram
        if gram is None:
            self._rows = self._select(slopes)
            gram = problem.space.gram(self._rows)
        rows = self._rows
        errors = problem.targets[rows] - self._values[rows]
        box = problem.lower[rows], problem.upper[rows]
        return Subproblem(gram, self._dual_coef[rows], errors, *box, problem.epsilon)

    def _select(self, slopes: Slopes) -> Indices:
        free = self._free()
        room = self._capacity - self._fresh
        self._pivoting = self._pivoting and len(free) <= room
        most = room if self._pivoting else min(_KEPT_BY_SMO, room)
        intercept = self._problem.intercept(self._dual_coef, self._values)
        if len(free) <= most:
            return slopes.working_set(free, intercept, self._fresh, sample=True)
        some = np.random.default_rng(self.step).choice(free, most, replace=False)
        return slopes.working_set(some, intercept, min(self._fresh, most // 3), sample=False)

    def _run(
        self, method: Smo | ActiveSet, sub: Subproblem, goal: float, patience: int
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
            yield Pause(self.step, partial(self._midway, method, sub))
        return False

    def _accept(self, sub: Subproblem) -> None:
        dual_coef = self._problem.without_dust(self._merged(sub))
        change, self._dual_coef = dual_coef - self._dual_coef, dual_coef
        self._travelled += float(np.abs(change).sum())
        # In features a fresh sum costs no more, and gives exactly the f that the model's w will.
        if self._noise * self._travelled > _EXACT or isinstance(self._problem.space, FeatureSpace):
            self._values, self._travelled = self._sum(dual_coef), 0.0
        else:
            self._values = self._values + self._sum(change)

    def _merged(self, sub: Subproblem) -> Floats:
        dual_coef = self._dual_coef.copy()
        dual_coef[self._rows] = sub.dual_coef
        return dual_coef

    def _iterate(self) -> Iterate:
        intercept = self._problem.intercept(self._dual_coef, self._values)
        return Iterate(self._method, self.step, self._dual_coef, self._values, intercept)

    def _midway(self, method: Smo | ActiveSet, sub: Subproblem) -> Iterate:
        dual_coef = self._merged(sub)
        values = self._values + self._problem.space.values(dual_coef - self._dual_coef)
        intercept = self._problem.intercept(dual_coef, values)
        moved = None if method.moved is None else tuple(self._rows[method.moved].tolist())
        return Iterate(method.method, self.step, dual_coef, values, intercept, moved=moved)


def _pivoting_work(free: int, size: int) -> float:
    """About a quarter of what the active-set method takes on a working set, in SMO's units.

    Only a quarter, because SMO that has run this long usually has far longer to go.
    """
    factorising, steps = free**3 / 170, (size + free) / 2
    return factorising + steps * (180 + free * (free + size) / 14)
