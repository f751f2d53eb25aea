"""What approximate features do to f, measured before SGD starts.

The error in the kernel is no guide. It can be tiny and still swamp a wide kernel's whole
variation, or raise ripples that cross zero where no points lie. So the exact solver solves the
problem twice, with the true kernel and in the features, and the two f are compared. Of a large
problem it solves a sample. The choice of features then owes nothing to how SGD fares.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels.features import FeatureMap
from svm_core.model.functions import FeatureFunction, Function, KernelFunction
from svm_core.problem import Iterate, Problem
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB, numbers_in
from svm_core.spaces import FeatureSpace, KernelSpace
from svm_core.training.parts import Part
from svm_core.training.run import Run

_MOST_ROWS_IN_THE_PLANE, _MOST_ROWS = 4000, 1000
_MOST_PROBLEMS = 6  # all the pairs of four classes
_MOST_STEPS_PER_ROW = 50
_COSTLY = 500_000  # rows × features, past which solving again would take longer than SGD does
_LINES = 40  # of the grid of probes in the plane
# A few points drawn by hand fill little of the plot, so the empty plane around them is probed too.
_FEW_POINTS, _WIDER = 40, 4
_PROBES, _PROBE_ENTRIES = 1000, 1_000_000  # elsewhere; very wide rows get fewer
_EXACTLY = Settings(solver="exact")

# Half of the 2% that is promised, since a rehearsal sees only some of the places.
_FAITHFUL_DISAGREEMENT = 0.01
_FAITHFUL_ROUGHNESS = 0.03
_CLEARLY_FAITHFUL = 0.1  # as a share of those two
_FAR_PAST_THE_MARGIN = 1.5  # a value of |f| beyond which a classifier's differences do not count


@dataclass(frozen=True)
class Miss:
    """How f in some features differs from the true f, at the points or around them."""

    roughness: float  # the root mean square difference, in margins or in the targets' spread
    disagreement: float  # the share of places that change class; 0 in regression

    @property
    def excess(self) -> float:
        """At most 1 if the features are faithful."""
        return max(self.roughness / _FAITHFUL_ROUGHNESS, self.disagreement / _FAITHFUL_DISAGREEMENT)


class Rehearsal:
    """`parts` are stated with the true kernel, and `points` are those of them all."""

    def __init__(
        self, parts: Sequence[Part], points: Floats, should_stop: Callable[[], bool]
    ) -> None:
        some = parts[:: math.ceil(len(parts) / _MOST_PROBLEMS)]
        view = _view(points) if points.shape[1] <= 2 else None
        views = [view]
        if view and len(view) == 2 and len(points) <= _FEW_POINTS:
            views.append([line.mean() + _WIDER * (line - line.mean()) for line in view])
        self._trials = [_Trial(part.problem, one, should_stop) for part in some for one in views]

    def miss(self, features: FeatureMap, thorough: bool = True) -> Miss:
        """The worst over the problems. Unless `thorough`, it may be overstated on large ones."""
        return _worst([trial.miss(features, thorough) for trial in self._trials])


def _worst(misses: list[Miss]) -> Miss:
    return Miss(max(miss.roughness for miss in misses), max(miss.disagreement for miss in misses))


class _Trial:
    """One problem's true f, at its points and at probes around them."""

    def __init__(
        self, problem: Problem, view: list[Floats] | None, should_stop: Callable[[], bool]
    ) -> None:
        self._should_stop, self._view = should_stop, view
        self._problem, space = _sample(problem, _MOST_ROWS_IN_THE_PLANE if view else _MOST_ROWS)
        self._points = space.points
        self._truth = truth = self._solve(self._problem, None)
        support = np.flatnonzero(truth.dual_coef)
        function = KernelFunction(space.kernel, space.points, support, truth.dual_coef[support])
        self._around = self._probe(function) + truth.intercept

    def miss(self, features: FeatureMap, thorough: bool) -> Miss:
        space, truth = FeatureSpace(features, self._points), self._truth
        if space.features.size > _COSTLY:
            # The true β and b, put in these features, settle the clear cases. Solving again
            # usually mends some of this miss, but at a large C it can magnify a small one.
            weights = truth.dual_coef @ space.features
            miss = self._miss_of(space, weights, truth.intercept + float(weights @ space.centre))
            if miss.excess <= _CLEARLY_FAITHFUL or (miss.excess > 1 and not thorough):
                return miss
        found = self._solve(replace(self._problem, space=space), truth.dual_coef)
        weights = found.dual_coef @ space.features if found.weights is None else found.weights
        return self._miss_of(space, weights, found.intercept)

    def _miss_of(self, space: FeatureSpace, weights: Floats, intercept: float) -> Miss:
        truth, function = self._truth, FeatureFunction(space.feature_map, weights)
        at_points = space.features @ weights + intercept
        around = self._probe(function) + (intercept - weights @ space.centre)
        return _worst(
            [
                self._compare(at_points, truth.values + truth.intercept),
                self._compare(around, self._around),
            ]
        )

    def _solve(self, problem: Problem, start: Floats | None) -> Iterate:
        most_steps = _MOST_STEPS_PER_ROW * len(problem.targets)
        run = Run(problem, _EXACTLY, numbers_in(MEMORY_MB / 2), most_steps, start)
        run.finish(self._should_stop)
        return run.iterate

    def _probe(self, function: Function) -> Floats:
        if self._view is None:
            return function(_shuffled(self._points))
        if len(self._view) == 1:
            return function(self._view[0][:, None])
        return function.on_grid(*self._view).ravel()

    def _compare(self, found: Floats, true: Floats) -> Miss:
        problem, flipped = self._problem, 0.0
        if not problem.two_sided:
            flipped = np.count_nonzero((found >= 0) != (true >= 0)) / len(true)
            limit = _FAR_PAST_THE_MARGIN
            found, true = (np.minimum(np.maximum(f, -limit), limit) for f in (found, true))
        difference = (found - true) / problem.spread
        return Miss(math.sqrt(difference @ difference / len(true)), float(flipped))


def _sample(problem: Problem, most: int) -> tuple[Problem, KernelSpace]:
    """Each row of a sample stands for several, so it takes their C too."""
    space, count = problem.space, len(problem.targets)
    assert isinstance(space, KernelSpace)
    if count <= most:
        return problem, space
    # Evenly through the sorted targets, from first to last, so that no class is left out.
    rows = problem.targets.argsort(kind="stable")[np.linspace(0, count - 1, most).astype(int)]
    space = KernelSpace(space.kernel, space.points[rows])
    lower, upper = problem.lower[rows] * (count / most), problem.upper[rows] * (count / most)
    targets = problem.targets[rows]
    return replace(problem, space=space, targets=targets, lower=lower, upper=upper), space


def _view(points: Floats) -> list[Floats]:
    """Lines along each axis of what a plot of the points shows, be it wide or square."""
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low
    sides, count = 1.25 * spans, _PROBES // 4
    if len(spans) == 2:
        # Equal scales stretch the shorter axis, but axes of very different size get a scale each.
        sides, count = np.maximum(sides, np.minimum([2, 1.1] * spans[::-1], 3 * spans)), _LINES
    steps = np.arange(count) / (count - 1) - 0.5
    return [middle + side * steps for middle, side in zip((low + high) / 2, sides, strict=True)]


def _shuffled(points: Floats) -> Floats:
    """New points among these, each input taken from a different one."""
    count = min(_PROBES, max(_PROBE_ENTRIES // points.shape[1], 50))
    rows = np.random.default_rng(0).integers(len(points), size=(count, points.shape[1]))
    return np.take_along_axis(points, rows, axis=0)
