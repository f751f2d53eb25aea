"""One machine's share of the rows, and the problem that it states."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core import problem
from svm_core.arrays import Floats, Indices
from svm_core.kernels import Kernel
from svm_core.kernels.features import FeatureMap
from svm_core.lazy import cached_property
from svm_core.problem import Problem
from svm_core.settings import DEFAULT_NU, Settings
from svm_core.spaces import FeatureSpace, KernelSpace, Space
from svm_core.tasks import TASKS


@dataclass(frozen=True)
class Whole:
    """What all the parts share. Arrays have an entry for each row of X."""

    settings: Settings
    kernel: Kernel
    features: FeatureMap | None
    points: Floats
    targets: NDArray[Any]
    weights: Floats  # of class and row together


@dataclass(frozen=True)
class Part:
    classes: tuple[int, int] | None
    rows: Indices
    whole: Whole = field(repr=False)

    @cached_property
    def problem(self) -> Problem:
        """Stated on first use, since it holds a copy of its points."""
        settings, space = self.whole.settings, self._space()
        targets, weights = self.whole.targets[self.rows], self.whole.weights[self.rows]
        nu, tolerance = settings.nu, settings.tolerance
        bound = weights * (np.inf if settings.hard_margin else settings.C)
        if self.classes is not None:
            signs = np.where(targets == self.classes[1], 1.0, -1.0)
            if nu is None:
                return problem.classification(space, signs, bound, tolerance)
            return problem.nu_classification(space, signs, weights, nu, tolerance)
        if not TASKS[settings.task].numeric_targets:
            return problem.one_class(space, weights, nu or DEFAULT_NU, tolerance)
        if nu is None:
            return problem.regression(space, targets, bound, settings.epsilon, tolerance)
        return problem.nu_regression(space, targets, bound, nu, tolerance)

    def release(self) -> None:
        """Let the problem's memory go, once its machine is made."""
        vars(self).pop("problem", None)

    def _space(self) -> Space:
        whole = self.whole
        everything = len(self.rows) == len(whole.points)
        points = whole.points if everything else whole.points.take(self.rows, axis=0)
        if whole.features is None:
            return KernelSpace(whole.kernel, points)
        return FeatureSpace(whole.features, points, centred=TASKS[whole.settings.task].has_targets)
