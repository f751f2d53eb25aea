"""The exact solver: the dual with the true kernel, by whichever method suits the problem."""

from collections.abc import Generator
from functools import partial

import numpy as np

from svm_core.arrays import Floats
from svm_core.problem import Iterate, Problem
from svm_core.solvers.exact.decomposition import WHOLE, Decomposition
from svm_core.solvers.exact.interior_point import InteriorPoint
from svm_core.solvers.protocol import Budget, Pause, Solver
from svm_core.spaces import FeatureSpace

_MOST_FEATURES = 500  # a Newton step costs points × features²
_MOST_NEWTON_STEPS = 200
_NEARLY_CLOSED, _CLOSED = 1e-8, 1e-15  # relative duality gaps


def solve(problem: Problem, budget: Budget, start: Floats | None = None) -> Solver:
    """Each method is the other's fallback, where the features allow both."""
    space, count = problem.space, len(problem.targets)
    if not isinstance(space, FeatureSpace) or space.feature_map.size > _MOST_FEATURES:
        yield from Decomposition(problem, budget, start).solve()
    elif count <= max(WHOLE, 2 * space.feature_map.size) or _has_few_support_vectors(problem):
        decomposition = Decomposition(problem, budget, start)
        yield from decomposition.solve()
        yield from _interior_point(problem, space, decomposition.step)
    else:
        step = yield from _interior_point(problem, space, 0)
        yield from Decomposition(problem, budget, step=step).solve()


def _has_few_support_vectors(problem: Problem) -> bool:
    """A hard margin has about one for each feature, and a tube around every target has none."""
    return problem.hard_margin or bool(np.ptp(problem.targets) <= 2 * problem.epsilon)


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
