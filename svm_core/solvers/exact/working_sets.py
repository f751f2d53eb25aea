"""Which points the next subproblem holds."""

import numpy as np

from svm_core.arrays import Floats, Indices, compiled
from svm_core.problem import Problem


class Slopes:
    """How steeply the dual rises if each β rises, and falls if it falls.

    At the optimum b lies between the two for every point: max(rising) ≤ b ≤ min(falling).
    """

    def __init__(self, problem: Problem, dual_coef: Floats, errors: Floats) -> None:
        self.rising, self.falling = np.empty(len(errors)), np.empty(len(errors))
        self.violation = _fill_slopes(
            errors,
            dual_coef,
            problem.lower,
            problem.upper,
            problem.epsilon,
            self.rising,
            self.falling,
        )

    def working_set(self, kept: Indices, intercept: float, count: int, sample: bool) -> Indices:
        """The `kept` points and about `count` more: half eager to rise, and half to fall.

        The worst violators are often neighbours, and mending a few mends the rest. `sample`
        takes violators from all over instead, while there are more than enough.
        """
        chosen = np.zeros(len(self.rising), bool)
        chosen[kept] = True
        half = min(count, len(chosen)) // 2
        for eagerness in (self.rising - intercept, intercept - self.falling):
            eagerness[kept] = -np.inf
            violators = np.flatnonzero(eagerness > 0)
            if sample and len(violators) > half:
                chosen[violators[np.arange(half) * len(violators) // half]] = True
                chosen[eagerness.argmax()] = True
            else:
                chosen[np.argpartition(eagerness, -half)[-half:]] = True
        return np.flatnonzero(chosen)


@compiled
def _fill_slopes(
    errors: Floats,
    dual_coef: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    rising: Floats,
    falling: Floats,
) -> float:
    highest, lowest = -np.inf, np.inf
    for i in range(len(errors)):
        beta = dual_coef[i]
        rising[i] = errors[i] - (epsilon if beta >= 0 else -epsilon) if beta < upper[i] else -np.inf
        falling[i] = errors[i] - (epsilon if beta > 0 else -epsilon) if beta > lower[i] else np.inf
        highest, lowest = max(highest, rising[i]), min(lowest, falling[i])
    return highest - lowest
