"""The judge of every iterate of every solver. It takes nothing on the solver's word.

With r = t − f(x), the KKT conditions say that no βᵢ can gain by moving inside its box. For
classification they read:

    α = 0  needs  y·f ≥ 1        0 < α < C  needs  y·f = 1        α = C  needs  y·f ≤ 1

A point's case comes from its multiplier and its verdict from its decision value, so the two can
disagree. The dual is taken at a feasible β, so primal − dual bounds the distance to the optimum.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import ROUNDING, Flags, Floats, compiled
from svm_core.problem import Iterate, Problem, balanced
from svm_core.spaces import FeatureSpace

AT_ZERO, FREE, AT_BOUND = 0, 1, 2

# Slack below this share of the targets' spread is rounding, which a large C must not magnify.
_SLACK_FLOOR = 1e-10
_SUM_ROUNDING = 16 * ROUNDING  # of a long sum, relative to the sum of its terms' sizes


@dataclass(frozen=True)
class Certificate:
    case: NDArray[np.int8]  # AT_ZERO, FREE or AT_BOUND for each point
    slack: Floats
    violation: Floats
    satisfied: Flags
    kkt_satisfied: float  # the share of points that meet their condition
    balance_residual: float  # |Σβ|
    stationarity_residual: float  # ‖w − Σβᵢφ(xᵢ)‖
    regulariser: float  # ½‖w‖²
    loss: float  # C Σξ
    primal: float
    dual: float
    converged: bool

    @property
    def gap(self) -> float:
        """primal − dual, or 0 where only rounding tells them apart."""
        gap = self.primal - self.dual
        return 0.0 if abs(gap) < _SLACK_FLOOR * abs(self.dual) else gap


def certify(problem: Problem, iterate: Iterate) -> Certificate:
    """Judge an iterate from its β, its b and its own decision values."""
    dual_coef, count = iterate.dual_coef, len(iterate.dual_coef)
    case, slack, violation = np.empty(count, np.int8), np.empty(count), np.empty(count)
    loss, imbalance, total, largest = _judge_points(
        problem.targets - iterate.values - iterate.intercept,
        dual_coef,
        problem.lower,
        problem.upper,
        problem.epsilon,
        _SLACK_FLOOR * problem.spread,
        case,
        slack,
        violation,
    )
    satisfied = violation <= problem.tolerance * problem.spread
    kkt_satisfied = int(np.count_nonzero(satisfied)) / count

    weights = iterate.weights
    squared_norm = dual_coef @ iterate.values if weights is None else weights @ weights
    regulariser = max(float(squared_norm), 0.0) / 2
    primal = regulariser + loss
    if problem.hard_margin:
        # Scaled up until every y·f reaches 1, a separating function is feasible.
        narrowest = 1 - float(slack.max())
        loss, primal = 0.0, regulariser / narrowest**2 if narrowest > 0 else math.inf

    feasible = dual_coef if abs(imbalance) <= _SUM_ROUNDING * total else balanced(dual_coef)
    dual = _dual_objective(problem, iterate, feasible)
    stationarity, stationary = _stationarity(problem, iterate, total)
    converged = (
        kkt_satisfied == 1
        and abs(imbalance) <= problem.tolerance * largest
        and stationary
        and _rounding_in_values(problem, dual_coef) <= problem.tolerance * problem.spread
        and math.isfinite(primal)
        and abs(primal - dual) <= problem.tolerance * primal
    )
    return Certificate(
        case,
        slack,
        violation,
        satisfied,
        kkt_satisfied,
        abs(imbalance),
        stationarity,
        regulariser,
        loss,
        primal,
        dual,
        converged,
    )


def _dual_objective(problem: Problem, iterate: Iterate, feasible: Floats) -> float:
    if isinstance(problem.space, FeatureSpace):
        weights = feasible @ problem.space.features
        curvature = weights @ weights
    elif feasible is iterate.dual_coef:
        curvature = feasible @ iterate.values
    else:
        curvature = feasible @ problem.space.values(feasible)
    tube = problem.epsilon * np.abs(feasible).sum() if problem.epsilon else 0.0
    return float(problem.targets @ feasible - tube - curvature / 2)


def _stationarity(problem: Problem, iterate: Iterate, total: float) -> tuple[float, bool]:
    """‖w − Σβᵢφ(xᵢ)‖, and whether that is small beside ‖w‖ or too small to change f."""
    if iterate.weights is None or not isinstance(problem.space, FeatureSpace):
        return 0.0, True  # w is that sum by definition
    difference = iterate.weights - iterate.dual_coef @ problem.space.features
    residual = math.sqrt(difference @ difference)
    radius = math.sqrt(problem.space.largest_diagonal) or 1.0
    size = max(math.sqrt(iterate.weights @ iterate.weights), problem.spread / radius)
    return residual, residual <= problem.tolerance * size + _SUM_ROUNDING * total * radius


def _rounding_in_values(problem: Problem, dual_coef: Floats) -> float:
    """The likely error of Σβᵢk(xᵢ, x). Past the tolerance, KKT would hold only by luck."""
    space = problem.space
    if isinstance(space, FeatureSpace):
        return 0.0  # f comes from w, whatever rounding went into that
    return ROUNDING * math.sqrt((dual_coef * dual_coef) @ space.diagonal * space.largest_diagonal)


@compiled
def _judge_points(
    residuals: Floats,
    dual_coef: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    slack_floor: float,
    case: NDArray[np.int8],
    slack: Floats,
    violation: Floats,
) -> tuple[float, float, float, float]:
    """Fill in each point's case, slack and violation. Return CΣξ, Σβ, Σ|β| and max |β|."""
    loss, imbalance, total, largest = 0.0, 0.0, 0.0, 0.0
    for i in range(len(residuals)):
        beta, residual, bound = dual_coef[i], residuals[i], max(upper[i], -lower[i])
        case[i] = AT_ZERO if beta == 0 else AT_BOUND if abs(beta) >= bound else FREE

        above = residual - epsilon if upper[i] > 0 else 0.0
        below = -residual - epsilon if lower[i] < 0 else 0.0
        slack[i] = max(above, below) if max(above, below) > slack_floor else 0.0

        gain_by_rising = residual - (epsilon if beta >= 0 else -epsilon) if beta < upper[i] else 0.0
        gain_by_falling = (epsilon if beta > 0 else -epsilon) - residual if beta > lower[i] else 0.0
        violation[i] = max(gain_by_rising, gain_by_falling, 0.0)
        if not (lower[i] <= beta <= upper[i] and math.isfinite(residual)):
            violation[i] = np.inf

        loss += bound * slack[i] if slack[i] > 0 else 0.0
        imbalance += beta
        total += abs(beta)
        largest = max(largest, abs(beta))
    return loss, imbalance, total, largest
