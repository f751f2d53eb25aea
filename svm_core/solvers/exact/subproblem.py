"""The dual restricted to a working set, with every other multiplier held still."""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Flags, Floats, compiled_brief, compiled_step
from svm_core.problem import is_free
from svm_core.solvers.exact.kernel_rows import KernelRows

BARRED = 1e300  # stands for ∞, so that arithmetic on it gives no NaN


class Subproblem(NamedTuple):
    """`dual_coef` and `errors` are updated in place by the methods that work on it.

    Multipliers trade within a group, whose sum stays fixed and which has an intercept of its own.
    Usually all the points are one group. ν fixes ‖β‖₁ as well as Σβ, so then the positive
    multipliers are group 0 and the negative ones group 1. A β at zero may join either.
    """

    kernel: KernelRows
    dual_coef: Floats
    errors: Floats  # t − Kβ, the gradient of the dual's smooth part
    lower: Floats
    upper: Floats
    epsilon: float
    groups: int

    @property
    def free(self) -> Flags:
        return is_free(self.dual_coef, self.lower, self.upper)


@compiled_brief
def slope_offsets(sub: Subproblem) -> tuple[Floats, Floats]:
    """What to subtract from t − Kβ to get the dual's slope, as each β rises and as it falls.

    Each has a row for each group. An offset is ±ε, or `BARRED` where the move is not allowed.
    They change only with their own β, so the search for a violator needs no branches.
    """
    count = len(sub.errors)
    rising, falling = np.empty((sub.groups, count)), np.empty((sub.groups, count))
    for k in range(count):
        update_offsets(sub, k, rising, falling)
    return rising, falling


@compiled_step
def update_offsets(sub: Subproblem, k: int, rising: Floats, falling: Floats) -> None:
    """Bring point k's offsets up to date with its β."""
    beta = sub.dual_coef[k]
    rising[-1, k], falling[-1, k] = rising[0, k], falling[0, k] = BARRED, -BARRED
    if beta < sub.upper[k]:
        rising[0 if beta >= 0 else -1, k] = sub.epsilon if beta >= 0 else -sub.epsilon
    if beta > sub.lower[k]:
        falling[0 if beta > 0 else -1, k] = sub.epsilon if beta > 0 else -sub.epsilon
