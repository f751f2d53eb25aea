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
from svm_core.solvers.exact.active_set import ActiveSet
from svm_core.solvers.exact.handover import Handover
from svm_core.solvers.exact.kernel_values import (
    WHOLE,
    KernelValues,
    kernel_values,
    values_on_demand,
)
from svm_core.solvers.exact.smo import Smo
from svm_core.solvers.exact.subproblem import Subproblem
from svm_core.solvers.exact.working_sets import Slopes
from svm_core.solvers.protocol import SLICE_WORK, Budget, Pause, Solver
from svm_core.spaces import FeatureSpace
from svm_core.vectors import size_of

# The most free points that stay in SMO's working set: so many, or this part of all the points,
# since the sum that ends each round costs more with more points.
_KEPT_BY_SMO, _KEPT_PART = 768, 12
_PROGRESS = 15  # how many times a subproblem shrinks its violation before the next is chosen
_CROWDED_PROGRESS = 5  # the same, while it leaves out some free points, which will undo its work
_EXACT = 1e-9  # a violation that counts as none, relative to the unit of f

# Steps that a method may take on one subproblem, for each of its points.
_SMO_BATCH = 2  # between looks at whether active sets should take over
_SMO_PATIENCE, _ACTIVE_SET_PATIENCE = 100, 50
# The same on rows that are made on demand, as steps × points. Working sets then take over.
_ON_DEMAND_BATCH, _ON_DEMAND_SMO, _ON_DEMAND_PIVOTS = 200_000, 8_000_000, 1_000_000

# The solver gives up after this many rounds that neither raise the dual nor cut the violation
# by this factor, or once rounding could move f by this many tolerances.
_STALLED_ROUNDS, _LEAST_CUT, _HOPELESS_ROUNDING = 8, 1.1, 100

_Work = Generator[Pause, None, None]


class Decomposition:
    def __init__(
        self, problem: Problem, budget: Budget, start: Floats | None = None, step: int = 0
    ) -> None:
        """Under ν, ‖β‖₁ stays as it is in `start`, and iterates give the ε that this implies."""
        self._problem, self._budget = problem, budget
        count = len(problem.targets)
        on_demand = values_on_demand(problem, budget.memory) if start is None else None
        self._use(on_demand or kernel_values(problem.space, budget.memory))
        self._rows = np.arange(count)
        self.dual_coef = np.zeros(count) if start is None else start
        self._values = np.zeros(count) if start is None else self._kernel.values(start)
        self._travelled = 0.0  # Σ|Δβ| since the values were last summed afresh
        self._method: Method = "smo"
        self.step = step
        self._take_stock()

    def solve(self) -> Solver:
        problem = self._problem
        small = len(self._values) <= WHOLE
        best_dual, least_violation, stalled = -math.inf, math.inf, 0
        wanted = problem.tolerance  # the violation to reach, relative to the unit of f
        while stalled < _STALLED_ROUNDS:
            sub = self._subproblem()
            yield from self._work_on(sub, wanted * self._unit, small)

            violation = self._slopes.violation / self._unit
            met = violation <= wanted
            iterate = self._finished if met and not small else self._iterate
            yield Pause(self.step, iterate, candidate=small or met)
            if met:  # and yet the gap is open
                wanted = max(violation, 0.0) / 4
            elif self._on_demand:  # it ran out of steps, or of room for rows
                self._use(kernel_values(problem.space, self._budget.memory - sub.kernel.table.size))
            self._handover.decide(len(self._free), len(self._rows), polishing=met)

            mass = size_of(self.dual_coef)
            if not self._rounding(mass) <= _HOPELESS_ROUNDING * problem.tolerance:
                return
            dual, stalled = problem.dual(self.dual_coef, self._values), stalled + 1
            if dual > best_dual + 4 * ROUNDING * abs(dual):
                best_dual, stalled = dual, 0
            if _EXACT / 100 < violation < least_violation / _LEAST_CUT:
                least_violation, stalled = violation, 0

    def _use(self, kernel: KernelValues) -> None:
        self._kernel, self._on_demand = kernel, kernel.whole and kernel.capacity > WHOLE
        self._room = kernel.capacity - kernel.fresh  # for free points, in a working set
        self._kept = min(max(_KEPT_BY_SMO, len(self._problem.targets) // _KEPT_PART), self._room)
        self._handover = Handover(self._room if self._problem.space.definite else -1, _KEPT_BY_SMO)

    def _work_on(self, sub: Subproblem, tolerance: float, small: bool) -> _Work:
        progress = math.inf
        if not self._kernel.whole:
            crowded = np.count_nonzero(sub.free) < len(self._free)
            progress = _CROWDED_PROGRESS if crowded else _PROGRESS
        goal = max(tolerance / 2, self._slopes.violation / progress)
        if not self._handover.pivoting:
            yield from self._by_smo(sub, goal)
        if self._handover.pivoting or (small and self._problem.space.definite):
            goal = _EXACT * self._unit if goal <= tolerance else goal
            size = len(self._rows)
            patience = _ON_DEMAND_PIVOTS // size if self._on_demand else _ACTIVE_SET_PATIENCE * size
            yield from self._run(ActiveSet(sub), sub, goal, patience)
        self._accept(sub)

    def _by_smo(self, sub: Subproblem, goal: float) -> _Work:
        """Run SMO to its goal, or until it has cost so much that active sets should take over."""
        size, handover, whole = len(self._rows), self._handover, self._kernel.whole
        smo = Smo(sub, self._problem.space.largest_diagonal)
        outside = 0 if whole else len(self._free) - int(np.count_nonzero(sub.free))
        # While the free points do not all fit, round after round goes over the same ground.
        handover.smo_work = handover.smo_work + size**2 if outside else 0
        batch, patience, weight = _SMO_BATCH * size, _SMO_PATIENCE * size, 1.0
        if self._on_demand:  # where active sets need no more steps than on a few hundred points
            batch, patience, weight = _ON_DEMAND_BATCH // size, _ON_DEMAND_SMO // size, size / WHOLE
        for _ in range(patience // batch):
            before = self.step
            reached = yield from self._run(smo, sub, goal, batch)
            if reached and whole:
                return
            handover.smo_work += weight * size * (self.step - before)
            handover.decide(outside + int(np.count_nonzero(sub.free)), size)
            if reached or handover.pivoting:
                return

    def _subproblem(self) -> Subproblem:
        problem = self._problem
        rows = self._rows = self._rows if self._kernel.whole else self._select()
        return Subproblem(
            self._kernel.rows(rows),
            self.dual_coef[rows],
            problem.targets[rows] - self._values[rows],
            problem.lower[rows],
            problem.upper[rows],
            float(problem.epsilon),
            groups=1 if problem.nu is None else 2,
        )

    def _select(self) -> Indices:
        """Every free point and some violators. If too many are free, a random share of them."""
        most = self._room if self._handover.pivoting else self._kept
        if len(self._free) <= most:
            return self._slopes.working_set(self._free, self._kernel.fresh, sample=True)
        some = np.random.default_rng(self.step).choice(self._free, most, replace=False)
        return self._slopes.working_set(some, min(self._kernel.fresh, most // 3), sample=False)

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
        change, self.dual_coef = dual_coef - self.dual_coef, dual_coef
        self._travelled += size_of(change)
        # In features a fresh sum costs no more, and gives exactly the f that the model's w will.
        if self._rounding(self._travelled) > _EXACT or isinstance(
            self._problem.space, FeatureSpace
        ):
            self._values, self._travelled = self._kernel.values(dual_coef), 0.0
        else:
            self._values = self._values + self._kernel.values(change)
        self._take_stock()

    def _take_stock(self) -> None:
        problem, dual_coef = self._problem, self.dual_coef
        self._slopes = Slopes(problem, dual_coef, self._values)
        self._free = is_free(dual_coef, problem.lower, problem.upper).nonzero()[0]
        self._unit = problem.spread
        if self._slopes.implied_epsilon is not None and not problem.two_sided:
            # The margin lies at f = ±ρ, where ρ = −ε. Early on that may be negative, and the mean
            # y·f of the support vectors, which ends below ρ, stands in for it.
            mean = abs(float(dual_coef @ self._values) / size_of(dual_coef))
            self._unit = max(-self._slopes.implied_epsilon, mean, 1e-200)

    def _rounding(self, mass: float) -> float:
        """The most that rounding could move a kernel sum with this ‖β‖₁, in units of f."""
        return ROUNDING * self._problem.space.largest_diagonal * mass / self._unit

    def _merged(self, sub: Subproblem) -> Floats:
        dual_coef = self.dual_coef.copy()
        dual_coef[self._rows] = sub.dual_coef
        return dual_coef

    def _iterate(self) -> Iterate:
        intercept, implied = self._slopes.intercept, self._slopes.implied_epsilon
        return Iterate(
            self._method, self.step, self.dual_coef, self._values, intercept, implied=implied
        )

    def _finished(self) -> Iterate:
        return self._problem.without_slack(self._iterate())

    def _midway(self, method: Smo | ActiveSet, sub: Subproblem) -> Iterate:
        dual_coef = self._merged(sub)
        values = self._values + self._problem.space.values(dual_coef - self.dual_coef)
        slopes = Slopes(self._problem, dual_coef, values)
        update = (
            method.latest(self._rows, self._problem.targets) if isinstance(method, Smo) else None
        )
        return Iterate(
            method.method,
            self.step,
            dual_coef,
            values,
            slopes.intercept,
            moved=update.rows if update else None,
            update=update,
            implied=slopes.implied_epsilon,
        )
