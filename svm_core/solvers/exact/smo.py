"""Sequential minimal optimisation: raise one β and lower another by as much, so Σβ stays 0.

The first of the pair gains most by rising. The second gives the largest gain in the dual when
the two move together (second-order selection: Fan, Chen and Lin, 2005).
"""

import numpy as np

from svm_core.arrays import Floats, Indices, compiled
from svm_core.problem import Method
from svm_core.solvers.exact.subproblem import Subproblem

MOST_POINTS = 4000  # of a working set, whose indices must fit the mask
_INDEX_MASK = (1 << 12) - 1
_BARRED = 1e300
_SMALLEST_KEY = -(1 << 63)


class Smo:
    method: Method = "smo"

    def __init__(self, subproblem: Subproblem) -> None:
        self._subproblem = subproblem
        self.moved = np.zeros(2, np.int64)
        self.step_work = 8 * len(subproblem.errors)

    def advance(self, steps: int, tolerance: float) -> int:
        """Move up to `steps` pairs, and fewer once none violates KKT by `tolerance`."""
        sub = self._subproblem
        return _move_pairs(
            sub.gram,
            sub.dual_coef,
            sub.errors,
            sub.lower,
            sub.upper,
            sub.epsilon,
            steps,
            tolerance,
            self.moved,
        )


@compiled
def _key(value: float, index: int) -> int:
    """An integer that sorts as `value` does and holds `index`: an argmax that vectorises."""
    bits = np.float64(value).view(np.int64)
    ordered = bits ^ ((bits >> 63) & np.int64(0x7FFF_FFFF_FFFF_FFFF))
    return int((ordered & ~_INDEX_MASK) | index)


@compiled
def _tolls(beta: float, lower: float, upper: float, epsilon: float) -> tuple[float, float]:
    """What to subtract from the error to get the dual's slope, for a rising and a falling β."""
    rising = (epsilon if beta >= 0 else -epsilon) if beta < upper else _BARRED
    falling = (epsilon if beta > 0 else -epsilon) if beta > lower else -_BARRED
    return rising, falling


@compiled
def _move_pairs(
    gram: Floats,
    dual_coef: Floats,
    errors: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    steps: int,
    tolerance: float,
    moved: Indices,
) -> int:
    count = len(errors)
    rising, falling, diagonal = np.empty(count), np.empty(count), np.empty(count)
    steepest, flat = _SMALLEST_KEY, 1e-300
    for k in range(count):
        rising[k], falling[k] = _tolls(dual_coef[k], lower[k], upper[k], epsilon)
        diagonal[k] = gram[k, k]
        flat = max(flat, 1e-14 * diagonal[k])
        steepest = max(steepest, _key(errors[k] - rising[k], k))

    for step in range(steps):
        i = steepest & _INDEX_MASK
        slope, own = errors[i] - rising[i], diagonal[i]
        best, violators = _SMALLEST_KEY, 0
        for k in range(count):
            violation = max(slope - (errors[k] - falling[k]), 0.0)
            curvature = max(own + diagonal[k] - 2 * gram[i, k], flat)
            best = max(best, _key(violation * violation / curvature, k))
            violators += violation > tolerance
        if violators == 0:
            return step
        j = best & _INDEX_MASK

        # Stop at a bound, or at zero, where the slope of ε|β| changes.
        ceiling = upper[i] if dual_coef[i] >= 0 else 0.0
        floor = lower[j] if dual_coef[j] <= 0 else 0.0
        headroom, legroom = ceiling - dual_coef[i], dual_coef[j] - floor
        curvature = max(own + diagonal[j] - 2 * gram[i, j], flat)
        change = min((slope - (errors[j] - falling[j])) / curvature, headroom, legroom)
        dual_coef[i] = ceiling if change >= headroom * (1 - 1e-14) else dual_coef[i] + change
        dual_coef[j] = floor if change >= legroom * (1 - 1e-14) else dual_coef[j] - change
        moved[0], moved[1] = i, j
        for k in moved:
            rising[k], falling[k] = _tolls(dual_coef[k], lower[k], upper[k], epsilon)

        steepest = _SMALLEST_KEY
        for k in range(count):
            errors[k] -= change * (gram[i, k] - gram[j, k])
            steepest = max(steepest, _key(errors[k] - rising[k], k))
    return steps
