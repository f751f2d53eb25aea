"""The exact solver: the dual with the true kernel, by whichever method suits the problem."""

from collections.abc import Generator
from functools import partial

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats
from svm_core.kernels import Linear
from svm_core.kernels.features import LinearFeatures
from svm_core.problem import Iterate, Problem
from svm_core.solvers.exact import nu
from svm_core.solvers.exact.coordinate_descent import CoordinateDescent
from svm_core.solvers.exact.decomposition import Decomposition
from svm_core.solvers.exact.interior_point import InteriorPoint
from svm_core.solvers.exact.kernel_values import WHOLE
from svm_core.solvers.protocol import Budget, Pause, Solver
from svm_core.spaces import FeatureSpace, KernelSpace
from svm_core.sparse import SparseRows

_MOST_FEATURES = 500  # a Newton step costs points × features²
# Coordinate descent is quick or very slow, so it may cost only part of what would replace it.
_FEWEST_FOR_DESCENT, _PASSES_PER_FEATURE, _MOST_PASSES = 32, 0.25, 300
_MOST_NEWTON_STEPS = 200
_NEAR = 0.5  # a violation, in units of f, from which a few working sets finish
_NEARLY_CLOSED, _CLOSED = 1e-8, 1e-15  # relative duality gaps


def solve(problem: Problem, budget: Budget, start: Floats | None = None) -> Solver:
    """`start` is a feasible β to set out from. The machines that ν sets choose their own."""
    if problem.total:
        yield from nu.solve_one_class(problem, budget)
    elif problem.nu is not None:
        solver = nu.solve_regression if problem.two_sided else nu.solve_classification
        yield from solver(problem, problem.nu, budget)
    elif patience := _patience_with_descent(problem):
        descent = CoordinateDescent(problem, start)
        yield from descent.solve(budget, patience)
        start = descent.feasible() if descent.close else None
        yield from _second_order(problem, budget, start, descent.step)
    else:
        yield from _second_order(problem, budget, start, 0)


def _patience_with_descent(problem: Problem) -> float:
    """How many passes of coordinate descent to try first, on many sparse or wide linear points."""
    space = problem.space
    if len(problem.targets) <= WHOLE or problem.hard_margin or not HAS_NUMBA:
        return 0
    if isinstance(space, KernelSpace):
        sparse = isinstance(space.kernel, Linear) and isinstance(space.points, SparseRows)
        return _MOST_PASSES if sparse else 0
    size = space.feature_map.size
    wide = isinstance(space.feature_map, LinearFeatures) and size >= _FEWEST_FOR_DESCENT
    return min(_PASSES_PER_FEATURE * size, _MOST_PASSES) if wide else 0


def _second_order(problem: Problem, budget: Budget, start: Floats | None, step: int) -> Solver:
    """Each method is the other's fallback, where the features allow both."""
    space = problem.space
    if not isinstance(space, FeatureSpace) or space.feature_map.size > _MOST_FEATURES:
        yield from Decomposition(problem, budget, start, step).solve()
    elif _suits_decomposition(problem, space) or _is_near(problem, start):
        decomposition = Decomposition(problem, budget, start, step)
        yield from decomposition.solve()
        yield from _interior_point(problem, space, decomposition.step)
    else:
        step = yield from _interior_point(problem, space, step)
        yield from Decomposition(problem, budget, step=step).solve()


def _suits_decomposition(problem: Problem, space: FeatureSpace) -> bool:
    """Whether there are few points or few support vectors, or Newton steps would run uncompiled."""
    if len(problem.targets) <= max(WHOLE, 2 * space.feature_map.size) or not HAS_NUMBA:
        return True
    # A hard margin has about one for each feature, and a tube around every target has none.
    return problem.hard_margin or bool(np.ptp(problem.targets) <= 2 * problem.epsilon)


def _is_near(problem: Problem, start: Floats | None) -> bool:
    """The interior-point method can make no use of a start, however good."""
    if start is None:
        return False
    return problem.violation(start, problem.space.values(start)) <= _NEAR * problem.spread


def _interior_point(
    problem: Problem, space: FeatureSpace, step: int
) -> Generator[Pause, None, int]:
    bound = problem.bound
    if problem.hard_margin:
        # The method needs a box, so it gets one far larger than any multiplier can resolve.
        variances = space.features.var(axis=0)
        bound = np.full(len(bound), 1e20 / variances[variances > 0].min())
    method = InteriorPoint(problem, space.features.T, bound)

    def current(step: int) -> Iterate:
        dual_coef, weights, intercept = method.current()
        values = space.features @ weights
        return Iterate("interior_point", step, dual_coef, values, intercept, weights)

    def finished(step: int) -> Iterate:
        dual_coef, weights = method.finished()
        values = space.features @ weights
        intercept = problem.intercept(dual_coef, values)
        return Iterate("interior_point", step, dual_coef, values, intercept, weights)

    for _ in range(_MOST_NEWTON_STEPS):
        gap = method.advance()
        if not gap > _CLOSED:
            break
        step += 1
        ready = gap <= _NEARLY_CLOSED
        yield Pause(step, partial(finished if ready else current, step), candidate=ready)
    return step
