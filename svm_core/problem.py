"""The one problem behind every model, in signed coefficients β:

    maximise  tᵀβ − ε‖β‖₁ − ½ βᵀKβ    subject to  lower ≤ β ≤ upper,  Σβ = 0

with f(x) = Σ βᵢ k(xᵢ, x) + b. Classification has t = ±1, ε = 0 and β = αy; regression has
β = a − â. The hard margin's box is unbounded.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_core.arrays import ROUNDING, Flags, Floats, compiled
from svm_core.spaces import Space

Method = Literal["sgd", "plain_sgd", "smo", "active_set", "interior_point"]

_DUST = 1e-11  # relative both to the largest multiplier and to what would change f


@dataclass(frozen=True)
class Problem:
    space: Space
    targets: Floats
    lower: Floats
    upper: Floats
    epsilon: float
    spread: float  # of the targets, and 1 for labels: the unit that tolerances are relative to
    tolerance: float

    @property
    def bound(self) -> Floats:
        """Each point's C."""
        return np.maximum(self.upper, -self.lower)

    @property
    def hard_margin(self) -> bool:
        return bool(self.upper[0] - self.lower[0] == np.inf)

    def intercept(self, dual_coef: Floats, values: Floats) -> float:
        """The mean b over the free support vectors; with none, the middle of what KKT allows."""
        return _intercept(self.targets - values, dual_coef, self.lower, self.upper, self.epsilon)

    def violation(self, dual_coef: Floats, values: Floats) -> float:
        """The maximal violating pair's gap (Keerthi and others, 2001), given β and Kβ.

        It is max(rising) − min(falling), over the dual's slopes. KKT holds once it is ≤ 0, and the
        best b leaves no point further than half of it from its condition.
        """
        rising, falling = self.slopes(dual_coef, values)
        return float(rising.max() - falling.min())

    def slopes(self, dual_coef: Floats, values: Floats) -> tuple[Floats, Floats]:
        """The dual's slope in each β as it rises, and as it falls; ∓∞ where the box forbids it."""
        return _slopes(self.targets - values, dual_coef, self.lower, self.upper, self.epsilon)

    def without_dust(self, dual_coef: Floats) -> Floats:
        """β with any entry that only rounding keeps off 0 or C put exactly there."""
        unnoticed = _DUST * self.spread / (self.space.largest_diagonal or 1.0)
        return _without_dust(dual_coef, self.lower, self.upper, unnoticed)


@dataclass(frozen=True)
class Iterate:
    """A solver's state after `step` steps."""

    method: Method
    step: int
    dual_coef: Floats
    values: Floats  # f − b at the training points
    intercept: float
    weights: Floats | None = None  # w, where it is an unknown of its own rather than Σβᵢφ(xᵢ)
    moved: tuple[int, int] | None = None  # the pair that SMO moved last


def classification(space: Space, signs: Floats, bound: Floats, tolerance: float) -> Problem:
    lower, upper = np.where(signs < 0, -bound, 0.0), np.where(signs > 0, bound, 0.0)
    return Problem(space, signs, lower, upper, 0.0, 1.0, tolerance)


def regression(
    space: Space, targets: Floats, bound: Floats, epsilon: float, tolerance: float
) -> Problem:
    return Problem(space, targets, -bound, bound, epsilon, float(targets.std()) or 1.0, tolerance)


def is_free(dual_coef: Floats, lower: Floats, upper: Floats) -> Flags:
    return np.logical_and(dual_coef, (lower < dual_coef) & (dual_coef < upper))


def balanced(dual_coef: Floats) -> Floats:
    """A point of the box with Σβ = 0, found by shrinking the heavier sign."""
    imbalance = dual_coef.sum()
    if imbalance == 0:
        return dual_coef
    heavier = dual_coef > 0 if imbalance > 0 else dual_coef < 0
    shrunk: Floats = dual_coef * max(1 - imbalance / (dual_coef @ heavier), 0.0)
    return np.where(heavier, shrunk, dual_coef)


@compiled
def _slopes(
    errors: Floats, dual_coef: Floats, lower: Floats, upper: Floats, epsilon: float
) -> tuple[Floats, Floats]:
    rising = errors - epsilon * (2.0 * (dual_coef >= 0) - 1)
    falling = errors - epsilon * (2.0 * (dual_coef > 0) - 1)
    rising = np.where(dual_coef < upper, rising, -np.inf)
    return rising, np.where(dual_coef > lower, falling, np.inf)


@compiled
def _intercept(
    errors: Floats, dual_coef: Floats, lower: Floats, upper: Floats, epsilon: float
) -> float:
    total, free, least, most = 0.0, 0, -np.inf, np.inf
    for i in range(len(errors)):
        beta = dual_coef[i]
        if beta != 0 and lower[i] < beta < upper[i]:
            total += errors[i] - (epsilon if beta > 0 else -epsilon)
            free += 1
        if beta < upper[i]:
            least = max(least, errors[i] - (epsilon if beta >= 0 else -epsilon))
        if beta > lower[i]:
            most = min(most, errors[i] - (epsilon if beta > 0 else -epsilon))
    if free:
        return total / free
    if least == -np.inf or most == np.inf:  # only while Σβ ≠ 0
        return most if least == -np.inf else least
    return (least + most) / 2


@compiled
def _without_dust(dual_coef: Floats, lower: Floats, upper: Floats, unnoticed: float) -> Floats:
    largest = 0.0
    for beta in dual_coef:
        largest = max(largest, abs(beta))
    dust = max(min(_DUST * largest, unnoticed), 4 * ROUNDING * largest)
    clean = np.empty(len(dual_coef))
    for i, beta in enumerate(dual_coef):
        bound = upper[i] if beta > 0 else lower[i]
        clean[i] = 0.0 if abs(beta) <= dust else bound if abs(bound - beta) <= dust else beta
    return clean
