"""Sequential minimal optimisation (Platt, 1998): solve the dual for two multipliers at a time.

Two is the fewest that can move while Σαy stays fixed. They move along a line in their box, on
which the dual is a parabola, so the best point has a formula. Platt's points 1 and 2 are i and j.

The solvers hold β = αy. In regression α is |β|, and y is the side of zero on which β moves, so a
step ends at zero, where the slope of ε|β| changes.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from svm_core.arrays import ROUNDING, Floats, Indices, compiled_step
from svm_core.problem import Method
from svm_core.solvers.exact.kernel_rows import is_full, slot_of
from svm_core.solvers.exact.selection import best_partner, steepest
from svm_core.solvers.exact.subproblem import Subproblem, slope_offsets, update_offsets
from svm_core.vectors import add_difference

Pair = tuple[float, float]
_Working = tuple[Pair, Pair, Pair, Pair, Pair, Pair, Pair]

_LEAST_ETA = 1e-14  # of the largest K(x, x). With η ≤ 0 the best point is an end of the line.


@compiled_step
def _take_step(sub: Subproblem, i: int, j: int, least_eta: float) -> _Working:
    """Raise βᵢ and lower βⱼ by as much, to the best point of their line. Return the working."""
    K, beta = sub.kernel, sub.dual_coef
    K_i, K_j = K.table[slot_of(K, i)], K.table[slot_of(K, j)]
    y_i, C_i = (1.0, sub.upper[i]) if beta[i] >= 0 else (-1.0, -sub.lower[i])
    y_j, C_j = (1.0, sub.upper[j]) if beta[j] > 0 else (-1.0, -sub.lower[j])
    alpha_i, alpha_j = abs(beta[i]), abs(beta[j])

    # E = f(x) − t + εy. Only Eᵢ − Eⱼ is used, so b is left out.
    E_i, E_j = sub.epsilon * y_i - sub.errors[i], sub.epsilon * y_j - sub.errors[j]

    # αᵢyᵢ + αⱼyⱼ stays fixed, so both stay in the box while L ≤ αⱼ ≤ H.
    if y_i != y_j:
        L, H = max(0.0, alpha_j - alpha_i), min(C_j, C_i + (alpha_j - alpha_i))
    else:
        L, H = max(0.0, alpha_j + (alpha_i - C_i)), min(C_j, alpha_j + alpha_i)

    # η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ is the parabola's curvature.
    eta = max(K_i[i] + K_j[j] - 2 * K_i[j], least_eta)

    # Its top is at αⱼ + yⱼ(Eᵢ − Eⱼ) / η, which is then clipped to [L, H].
    unclipped = alpha_j + y_j * (E_i - E_j) / eta
    new_j = min(max(unclipped, L), H)

    # αᵢ ← αᵢ + yᵢyⱼ(αⱼ − αⱼ new)
    new_i = alpha_i + y_i * y_j * (alpha_j - new_j)

    rounding = 4 * ROUNDING * (alpha_i + alpha_j + new_j)
    new_i = _snapped(new_i, C_i if y_i > 0 else 0.0, rounding)
    new_j = _snapped(new_j, 0.0 if y_j > 0 else C_j, rounding)

    # Every point's t − Kβ changes by Δβⱼ(Kᵢ − Kⱼ).
    add_difference(sub.errors, y_j * (new_j - alpha_j), K_i, K_j)
    beta[i], beta[j] = y_i * new_i, y_j * new_j
    before, after = (alpha_i, alpha_j), (new_i, new_j)
    return (y_i, y_j), (C_i, C_j), before, after, (E_i, E_j), (L, H), (eta, unclipped)


@compiled_step
def _choose_pair(
    sub: Subproblem, search: "_Search", group: int, tolerance: float
) -> tuple[float, int, int]:
    """Second-order selection (Fan, Chen and Lin, 2005). Return Eⱼ − Eᵢ, i and j."""
    K, errors = sub.kernel, sub.errors
    rising, falling = search.rising[group], search.falling[group]

    # i gains most by rising, and j gives the largest gain when the two move together.
    i = steepest(errors, rising, 1.0)
    slope, K_i = errors[i] - rising[i], K.table[slot_of(K, i)]
    j = best_partner(i, slope, errors, falling, K_i, K.diagonal, search.least_eta)
    violation = slope - (errors[j] - falling[j])

    # The work is done when even the maximal violating pair is within the tolerance.
    if violation <= tolerance:
        k = steepest(errors, falling, -1.0)
        if slope - (errors[k] - falling[k]) <= tolerance:
            return 0.0, i, j
    return violation, i, j


@compiled_step
def _take_steps(
    sub: Subproblem, search: "_Search", steps: int, tolerance: float, pair: Indices, working: Floats
) -> int:
    for step in range(steps):
        if is_full(sub.kernel):
            return step
        violation, i, j = 0.0, 0, 0
        for group in range(sub.groups):
            other = _choose_pair(sub, search, group, tolerance)
            violation, i, j = other if other[0] > violation else (violation, i, j)
        if violation == 0:
            return step
        for row, numbers in enumerate(_take_step(sub, i, j, search.least_eta)):
            working[row, 0], working[row, 1] = numbers
        pair[0], pair[1] = i, j
        update_offsets(sub, i, search.rising, search.falling)
        update_offsets(sub, j, search.rising, search.falling)
    return steps


@compiled_step
def _snapped(alpha: float, end: float, rounding: float) -> float:
    """α, or the end of the box that it is heading for if only rounding keeps it from there."""
    return end if abs(alpha - end) <= rounding else alpha


@dataclass(frozen=True)
class SmoUpdate:
    """The working of one step. Each pair of numbers is i's, then j's."""

    rows: tuple[int, int]
    targets: Pair
    signs: Pair  # y
    upper: Pair  # C
    before: Pair  # α
    after: Pair  # α; j's is `unclipped`, clipped to [L, H]
    errors: Pair  # E
    L: float
    H: float
    eta: float
    unclipped: float
    kernel: tuple[float, float, float]  # Kᵢᵢ, Kⱼⱼ and Kᵢⱼ
    slope: float  # of the line, dαᵢ/dαⱼ = −yᵢyⱼ
    lower: Pair = (0.0, 0.0)
    kind: Literal["smo"] = "smo"


class _Search(NamedTuple):
    """What choosing a pair needs, kept from step to step."""

    rising: Floats
    falling: Floats
    least_eta: float


class Smo:
    method: Method = "smo"

    def __init__(self, subproblem: Subproblem, largest_diagonal: float) -> None:
        self._subproblem = subproblem
        self._pair, self._working = np.zeros(2, np.int64), np.zeros((7, 2))
        least_eta = max(_LEAST_ETA * largest_diagonal, 1e-250)
        self._search = _Search(*slope_offsets(subproblem), least_eta)
        self.step_work = 8 * len(subproblem.errors)

    def advance(self, steps: int, tolerance: float) -> int:
        """Move up to `steps` pairs, and fewer once none violates KKT by `tolerance`."""
        return _take_steps(
            self._subproblem, self._search, steps, tolerance, self._pair, self._working
        )

    def latest(self, rows: Indices, targets: Floats) -> SmoUpdate:
        """The last step taken. `rows` places the working set among the problem's `targets`."""
        (i, j), K = self._pair, self._subproblem.kernel
        K_i, K_j = K.table[K.slots[self._pair]]
        pairs = [(first, second) for first, second in self._working.tolist()]
        signs, box, before, after, errors, (L, H), (eta, top) = pairs
        return SmoUpdate(
            rows=(int(rows[i]), int(rows[j])),
            targets=(float(targets[rows[i]]), float(targets[rows[j]])),
            signs=signs,
            upper=box,
            before=before,
            after=after,
            errors=errors,
            L=L,
            H=H,
            eta=eta,
            unclipped=top,
            kernel=(float(K_i[i]), float(K_j[j]), float(K_i[j])),
            slope=-signs[0] * signs[1],
        )
