"""Which points the next subproblem holds."""

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.problem import Problem, intercept_and_violation

# Once violators are few, a working set takes this many points for each, so that those about to
# violate come too. It always takes at least this part of its usual number.
_NEAR, _LEAST_SHARE = 2, 4


class Slopes:
    """The dual's slopes at one β, for each group of multipliers that trade with each other."""

    def __init__(self, problem: Problem, dual_coef: Floats, values: Floats) -> None:
        rising, falling = problem.slopes(dual_coef, values)
        self._groups = [(rising, falling)]
        if problem.nu is not None:  # the moves above zero, and those below
            self._groups = [
                (np.where(rises, rising, -np.inf), np.where(falls, falling, np.inf))
                for rises, falls in (
                    (dual_coef >= 0, dual_coef > 0),
                    (dual_coef < 0, dual_coef <= 0),
                )
            ]
        found = [intercept_and_violation(*group, dual_coef) for group in self._groups]
        self._intercepts = [intercept for intercept, _ in found]
        self.violation = max(found[0][1], found[-1][1])
        # Free points have t − Kβ = b + ε above zero, and b − ε below.
        above, below = self._intercepts[0], self._intercepts[-1]
        self.intercept = (above + below) / 2
        self.implied_epsilon = None if problem.nu is None else (above - below) / 2

    def working_set(self, kept: Indices, count: int, sample: bool) -> Indices:
        """The `kept` points and about `count` more: half eager to rise, and half to fall.

        The worst violators are often neighbours, and mending a few mends the rest. `sample`
        takes violators from all over instead, while there are more than enough.
        """
        chosen = np.zeros(len(self._groups[0][0]), bool)
        chosen[kept] = True
        share = min(count, len(chosen)) // (2 * len(self._groups))
        for (rising, falling), intercept in zip(self._groups, self._intercepts, strict=True):
            for eagerness in (rising - intercept, intercept - falling):
                eagerness[kept] = -np.inf
                violators = (eagerness > 0).nonzero()[0]
                if sample and len(violators) > share:
                    chosen[violators[np.arange(share) * len(violators) // share]] = True
                    chosen[eagerness.argmax()] = True
                else:
                    some = min(share, max(_NEAR * len(violators), share // _LEAST_SHARE))
                    chosen[eagerness.argpartition(-some)[-some:]] = True
        return chosen.nonzero()[0]
