"""The judge of every iterate of every solver. It takes nothing on the solver's word.

With r = t − f(x), the KKT conditions say that no βᵢ can gain by moving inside its box. For
classification they read:

    α = 0  needs  y·f ≥ 1        0 < α < C  needs  y·f = 1        α = C  needs  y·f ≤ 1

A point's case comes from its multiplier and its verdict from its decision value, so the two can
disagree. The dual is taken at a feasible β, so primal − dual bounds the distance to the optimum,
provided that the kernel is positive semi-definite on the points.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import ROUNDING, Flags, Floats, compiled_brief
from svm_core.problem import Iterate, Problem, slopes
from svm_core.spaces import FeatureSpace
from svm_core.vectors import where

AT_ZERO, FREE, AT_BOUND = 0, 1, 2

# Slack below this share of the targets' spread is rounding, which a large C must not magnify.
_SLACK_FLOOR = 1e-10
_NEAR_ENOUGH = 0.01  # a difference in f too small to see, in margins or in the targets' spread
_SUM_ROUNDING = 16 * ROUNDING  # of a long sum, relative to the sum of its terms' sizes


@dataclass(frozen=True, slots=True)
class Test:
    """One condition for convergence."""

    name: Literal["kkt", "balance", "stationarity", "rounding", "expansion", "gap", "nu"]
    value: float
    limit: float

    @property
    def passed(self) -> bool:
        return self.value <= self.limit and math.isfinite(self.value)


@dataclass(frozen=True, repr=False)
class Certificate:
    case: NDArray[np.int8]  # AT_ZERO, FREE or AT_BOUND for each point
    slack: Floats
    violation: Floats
    tolerance: float  # the violation that a point is allowed
    kkt_satisfied: float  # the share of points that meet their condition
    balance_residual: float  # |Σβ − s|
    stationarity_residual: float  # ‖w − Σβᵢφ(xᵢ)‖
    expansion_error: float  # how far Σβᵢk(xᵢ, x) + b may be from f at a training point
    regulariser: float  # ½‖w‖²
    loss: float  # C Σξ
    primal: float  # their sum, plus s·b; for a hard margin, regulariser / narrowest²
    dual: float
    narrowest: float | None  # a hard margin's least y·f, up to 1
    bounded: bool  # whether the optimum is known to lie between the dual and the primal
    tests: tuple[Test, ...]

    @property
    def satisfied(self) -> Flags:
        return self.violation <= self.tolerance

    @property
    def converged(self) -> bool:
        return all(test.passed for test in self.tests)

    @property
    def gap(self) -> float:
        """primal − dual; 0 where only rounding tells them apart, and ∞ where it bounds nothing."""
        gap = self.primal - self.dual if self.bounded else math.inf
        return 0.0 if abs(gap) < _SLACK_FLOOR * abs(self.dual) else gap

    def __repr__(self) -> str:
        failed = ", ".join(test.name for test in self.tests if not test.passed)
        verdict = f"not converged (fails {failed})" if failed else "converged"
        points = f"{np.count_nonzero(self.satisfied):,} of {len(self.case):,} points meet KKT"
        objective = f"objective {self.primal:.6g}, within {self.gap:.2g} of the optimum"
        unknown = "no bound on the optimum, as the kernel may be indefinite"
        return f"<Certificate: {verdict}; {points}; {objective if self.bounded else unknown}>"


def certify(problem: Problem, iterate: Iterate) -> Certificate:
    """Judge an iterate from its β, its b and its own decision values."""
    nu, problem = problem.nu, problem.equivalent(iterate)
    dual_coef, tolerance = iterate.dual_coef, problem.tolerance * problem.spread
    case, slack, violation, (worst, loss, signed_sum, mass, largest) = _judge_points(
        problem.targets - iterate.values,
        float(iterate.intercept),
        dual_coef,
        problem.lower,
        problem.upper,
        float(problem.epsilon),
        _SLACK_FLOOR * problem.spread,
    )

    weights = iterate.weights
    squared_norm = dual_coef @ iterate.values if weights is None else weights @ weights
    regulariser = max(float(squared_norm), 0.0) / 2
    primal, narrowest = regulariser + loss + problem.total * iterate.intercept, None
    if problem.hard_margin:
        # Scaled up until every y·f reaches 1, a separating function is feasible.
        narrowest = 1 - float(slack.max())
        loss, primal = 0.0, regulariser / narrowest**2 if narrowest > 0 else math.inf

    imbalance = abs(signed_sum - problem.total)
    is_feasible = imbalance <= _SUM_ROUNDING * mass
    feasible = dual_coef if is_feasible else problem.feasible(dual_coef)
    known = is_feasible and weights is None
    dual = problem.dual(feasible, iterate.values if known else problem.space.values(feasible))

    stationarity = _stationarity(problem, iterate, mass)
    rounding = _rounding_in_expansion(problem, dual_coef)
    if isinstance(problem.space, FeatureSpace):
        # f comes from w, so the sum over β need only be near enough to describe the same model.
        expansion_error = rounding + _miss_of_expansion(problem.space, iterate)
        limit = max(problem.tolerance, _NEAR_ENOUGH) * problem.spread
        expansion = Test("expansion", expansion_error, limit)
    else:
        expansion = Test("rounding", rounding, tolerance)
    tests = [
        Test("kkt", worst, tolerance),
        Test("balance", imbalance, problem.tolerance * largest),
        stationarity,
        expansion,
    ]
    if problem.space.definite:
        # The optimum can be 0: with one class around the origin, or with every target in the tube.
        floor = 10 * _SLACK_FLOOR * problem.spread * problem.total
        floor += _SUM_ROUNDING * problem.epsilon * mass
        tests.append(Test("gap", abs(primal - dual), problem.tolerance * abs(primal) + floor))
    if nu is not None:
        tests.append(_nu_test(problem, nu, mass))
    return Certificate(
        case,
        slack,
        violation,
        tolerance,
        int(np.count_nonzero(violation <= tolerance)) / len(violation),
        imbalance,
        stationarity.value,
        expansion.value,
        regulariser,
        loss,
        primal,
        dual,
        narrowest,
        problem.space.definite,
        tuple(tests),
    )


def _nu_test(problem: Problem, nu: float, mass: float) -> Test:
    """‖β‖₁ = ν·ΣCᵢ. A tube of no width cannot narrow further, so there less will do."""
    excess = mass / float(problem.bound.sum()) - nu
    closed = problem.two_sided and problem.epsilon == 0
    miss = max(excess, 0.0) if closed else abs(excess)
    return Test("nu", miss if problem.epsilon >= 0 else math.inf, problem.tolerance * nu)


def _stationarity(problem: Problem, iterate: Iterate, mass: float) -> Test:
    """Whether ‖w − Σβᵢφ(xᵢ)‖ is small beside ‖w‖ or too small to matter."""
    if iterate.weights is None or not isinstance(problem.space, FeatureSpace):
        return Test("stationarity", 0.0, 0.0)  # w is that sum by definition
    difference = iterate.weights - iterate.dual_coef @ problem.space.features
    radius = math.sqrt(problem.space.largest_diagonal) or 1.0
    size = max(math.sqrt(iterate.weights @ iterate.weights), problem.spread / radius)
    limit = problem.tolerance * size + _SUM_ROUNDING * mass * radius
    return Test("stationarity", math.sqrt(difference @ difference), limit)


def _miss_of_expansion(space: FeatureSpace, iterate: Iterate) -> float:
    """The most that Σβᵢk(xᵢ, x) + b differs from f at a training point.

    The kernel's own features are the centred ones plus c, so the sum also gains (Σβ)·c·φ(x).
    """
    dual_coef, centre = iterate.dual_coef, space.centre
    along_centre = space.features @ centre + centre @ centre
    misses = dual_coef.sum() * along_centre
    if iterate.weights is not None:
        difference = dual_coef @ space.features - iterate.weights
        misses += space.features @ difference + centre @ difference
    rounding = ROUNDING * math.sqrt(dual_coef @ dual_coef) * np.abs(along_centre)
    return float((np.abs(misses) + rounding).max())


def _rounding_in_expansion(problem: Problem, dual_coef: Floats) -> float:
    """The likely error of Σβᵢk(xᵢ, x). Past the tolerance, KKT would hold only by luck."""
    space = problem.space
    squares = (dual_coef * dual_coef) @ np.abs(space.diagonal)
    return ROUNDING * math.sqrt(squares) * math.sqrt(space.largest_diagonal)


@compiled_brief
def _judge_points(
    errors: Floats,
    intercept: float,
    dual_coef: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    slack_floor: float,
) -> tuple[NDArray[np.int8], Floats, Floats, tuple[float, float, float, float, float]]:
    """Each point's case, slack and violation; then max violation, CΣξ, Σβ, ‖β‖₁ and max |β|."""
    residuals = errors - intercept
    size, bound = np.abs(dual_coef), np.maximum(upper, -lower)
    case = (size > 0) * (FREE + (size >= bound) * (AT_BOUND - FREE))

    # ξ = max(0, r − ε) where β may be positive, and max(0, −r − ε) where it may be negative.
    beyond = np.maximum((residuals - epsilon) * (upper > 0), (-residuals - epsilon) * (lower < 0))
    slack = where(beyond > slack_floor, beyond, 0.0)
    loss = (where(slack > 0, bound, 0.0) * slack).sum()

    rising, falling = slopes(residuals, np.zeros(len(size)), dual_coef, lower, upper, epsilon)
    valid = (lower <= dual_coef) & (dual_coef <= upper) & np.isfinite(residuals)
    violation = where(valid, np.maximum(np.maximum(rising, -falling), 0.0), np.inf)
    sums = float(loss), float(dual_coef.sum()), float(size.sum()), float(size.max())
    return case.astype(np.int8), slack, violation, (float(violation.max()), *sums)
