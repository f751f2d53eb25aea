"""The one problem behind every model, in signed coefficients β:

    maximise  tᵀβ − ε‖β‖₁ − ½ βᵀKβ    subject to  lower ≤ β ≤ upper,  Σβ = s

with f(x) = Σ βᵢ k(xᵢ, x) + b. Classification has t = ±1, ε = 0 and β = αy; regression has
β = a − â. The hard margin's box is unbounded. Only the one-class machine has s ≠ 0.

A ν machine is the same problem with C (classification) or ε (regression) left for the solver to
find: the value at which ‖β‖₁ = ν·ΣCᵢ.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svm_core.arrays import ROUNDING, Flags, Floats, compiled_brief
from svm_core.spaces import Space
from svm_core.vectors import dot, size_of, where

Method = Literal["sgd", "plain_sgd", "smo", "active_set", "interior_point", "coordinate_descent"]

_DUST = 1e-11  # relative both to the largest multiplier and to what would change f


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
    updates: int | None = None  # SGD's single updates so far, where `step` counts epochs
    update: object | None = None  # the arithmetic of the latest update
    implied: float | None = None  # the C or ε that ν amounts to


@dataclass(frozen=True)
class Problem:
    space: Space
    targets: Floats
    lower: Floats
    upper: Floats
    epsilon: float
    spread: float  # of the targets, and 1 for labels: the unit that tolerances are relative to
    tolerance: float
    total: float = 0.0  # s
    nu: float | None = None

    @property
    def bound(self) -> Floats:
        """Each point's C."""
        return np.maximum(self.upper, -self.lower)

    @property
    def hard_margin(self) -> bool:
        return bool(self.upper[0] - self.lower[0] == np.inf)

    @property
    def two_sided(self) -> bool:
        """Whether a β may take either sign, as in regression."""
        return bool(self.lower[0] < 0 < self.upper[0])

    def equivalent(self, iterate: Iterate) -> "Problem":
        """The problem at the C or ε that ν amounts to in this iterate. Without ν, the same one."""
        if self.nu is None or iterate.implied is None:
            return self
        if self.two_sided:
            return replace(self, epsilon=iterate.implied, nu=None)
        lower, upper = self.lower * iterate.implied, self.upper * iterate.implied
        return replace(self, lower=lower, upper=upper, nu=None)

    def dual(self, dual_coef: Floats, values: Floats) -> float:
        """The dual objective, given β and Kβ."""
        return _dual(self.targets, float(self.epsilon), dual_coef, values)

    def slopes(self, dual_coef: Floats, values: Floats) -> tuple[Floats, Floats]:
        """The dual's slope in each β as it rises, and as it falls; ∓∞ where the box forbids it.

        The KKT conditions say that b lies between the two at every point.
        """
        return slopes(self.targets, values, dual_coef, self.lower, self.upper, float(self.epsilon))

    def violation(self, dual_coef: Floats, values: Floats) -> float:
        """max(rising) − min(falling): the maximal violating pair's gap (Keerthi and others, 2001).

        KKT holds once it is ≤ 0. With the best b, no point misses by more than half of it.
        """
        return intercept_and_violation(*self.slopes(dual_coef, values), dual_coef)[1]

    def intercept(self, dual_coef: Floats, values: Floats) -> float:
        """The mean b over the free support vectors; with none, the middle of what KKT allows."""
        return intercept_and_violation(*self.slopes(dual_coef, values), dual_coef)[0]

    def without_dust(self, dual_coef: Floats) -> Floats:
        """β with any entry that only rounding keeps off 0 or C put exactly there."""
        unnoticed = _DUST * self.spread / (self.space.largest_diagonal or 1.0)
        return _without_dust(dual_coef, self.lower, self.upper, unnoticed)

    def without_slack(self, iterate: Iterate) -> Iterate:
        """A classifier scaled up until every y·f reaches 1, if the box has room for that.

        At a large C, slack that is within the tolerance would otherwise keep the gap open.
        """
        if self.two_sided or self.total or self.nu is not None:
            return iterate
        narrowest = float((self.targets * (iterate.values + iterate.intercept)).min())
        if not 1 - self.tolerance <= narrowest < 1:
            return iterate
        dual_coef = iterate.dual_coef / narrowest
        if (np.abs(dual_coef) > self.bound).any():
            return iterate
        values, intercept = iterate.values / narrowest, iterate.intercept / narrowest
        return replace(iterate, dual_coef=dual_coef, values=values, intercept=intercept)

    def feasible(self, dual_coef: Floats) -> Floats:
        """A nearby point of the box with Σβ = s."""
        if not self.total:
            return balanced(dual_coef)
        excess = dual_coef.sum() - self.total
        room = dual_coef - (self.lower if excess > 0 else self.upper)
        moved: Floats = dual_coef - room * (excess / (room.sum() or 1.0))
        return moved


def classification(space: Space, signs: Floats, bound: Floats, tolerance: float) -> Problem:
    lower, upper = np.where(signs < 0, -bound, 0.0), np.where(signs > 0, bound, 0.0)
    return Problem(space, signs, lower, upper, 0.0, 1.0, tolerance)


def regression(
    space: Space, targets: Floats, bound: Floats, epsilon: float, tolerance: float
) -> Problem:
    return Problem(space, targets, -bound, bound, epsilon, float(targets.std()) or 1.0, tolerance)


def nu_classification(
    space: Space, signs: Floats, weights: Floats, nu: float, tolerance: float
) -> Problem:
    """ν must not exceed `largest_nu`."""
    return replace(classification(space, signs, weights, tolerance), nu=nu)


def nu_regression(
    space: Space, targets: Floats, bound: Floats, nu: float, tolerance: float
) -> Problem:
    return replace(regression(space, targets, bound, 0.0, tolerance), nu=nu)


def one_class(space: Space, weights: Floats, nu: float, tolerance: float) -> Problem:
    """Features must not be centred. With no targets, the kernel's size is the unit of f."""
    zeros, spread = np.zeros(len(weights)), float(np.abs(space.diagonal).mean()) or 1.0
    return Problem(space, zeros, zeros, weights, 0.0, spread, tolerance, nu * float(weights.sum()))


def largest_nu(signs: Floats, weights: Floats) -> float:
    """Each class carries half of ‖β‖₁ = ν·ΣCᵢ, so the lighter class sets a limit."""
    return 2 * float(min(weights[signs > 0].sum(), weights[signs < 0].sum()) / weights.sum())


@compiled_brief
def is_free(dual_coef: Floats, lower: Floats, upper: Floats) -> Flags:
    free: Flags = (dual_coef != 0) & (lower < dual_coef) & (dual_coef < upper)
    return free


def balanced(dual_coef: Floats) -> Floats:
    """A point of the box with Σβ = 0, found by shrinking the heavier sign."""
    imbalance = dual_coef.sum()
    if imbalance == 0:
        return dual_coef
    heavier = dual_coef > 0 if imbalance > 0 else dual_coef < 0
    shrunk: Floats = dual_coef * max(1 - imbalance / (dual_coef @ heavier), 0.0)
    return np.where(heavier, shrunk, dual_coef)


@compiled_brief
def slopes(
    targets: Floats, values: Floats, dual_coef: Floats, lower: Floats, upper: Floats, epsilon: float
) -> tuple[Floats, Floats]:
    """`Problem.slopes`. The slope of ε|β| is ε above zero and −ε below."""
    rising = targets - values - epsilon * (2.0 * (dual_coef >= 0) - 1)
    falling = targets - values - epsilon * (2.0 * (dual_coef > 0) - 1)
    rising = where(dual_coef < upper, rising, -np.inf)
    return rising, where(dual_coef > lower, falling, np.inf)


@compiled_brief
def intercept_and_violation(
    rising: Floats, falling: Floats, dual_coef: Floats
) -> tuple[float, float]:
    """`Problem.intercept` and `Problem.violation`, from the slopes."""
    least, most = float(rising.max()), float(falling.min())
    free = (rising == falling) & (dual_coef != 0)
    if free.any():
        return float(where(free, rising, 0.0).sum() / free.sum()), least - most
    if least == -np.inf or most == np.inf:  # every β is at the same end of its box
        return most if least == -np.inf else least, -np.inf
    return (least + most) / 2, least - most


@compiled_brief
def _dual(targets: Floats, epsilon: float, dual_coef: Floats, values: Floats) -> float:
    return float(dot(targets - values / 2, dual_coef) - epsilon * size_of(dual_coef))


@compiled_brief
def _without_dust(dual_coef: Floats, lower: Floats, upper: Floats, unnoticed: float) -> Floats:
    largest = np.abs(dual_coef).max()
    dust = max(min(_DUST * largest, unnoticed), 4 * ROUNDING * largest)
    bound = where(dual_coef > 0, upper, lower)
    clean = where(np.abs(bound - dual_coef) <= dust, bound, dual_coef)
    return where(~(np.abs(dual_coef) <= dust), clean, 0.0)
