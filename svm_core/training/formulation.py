"""From the user's rows and settings to problems, and from their iterates back to machines."""

import math
from copy import copy
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Indices
from svm_core.certificate import Certificate
from svm_core.errors import InputError
from svm_core.kernels import Kernel, Linear, make_kernel
from svm_core.model import Checkpoint, Machine
from svm_core.model.functions import FeatureFunction, Function, KernelFunction
from svm_core.model.scaling import fit_scaling
from svm_core.problem import Iterate, Problem, classification, regression
from svm_core.settings import LARGEST_INPUT, Settings
from svm_core.spaces import FeatureSpace, KernelSpace, Space
from svm_core.tasks import TASKS
from svm_core.training.checks import check_data
from svm_core.training.feature_choice import FeatureChoice, choose_features


@dataclass(frozen=True)
class Part:
    """One machine's share of the work."""

    classes: tuple[int, int] | None
    rows: Indices
    problem: Problem


class Formulation:
    """Checks the input, raising InputError, and states a problem for each machine."""

    def __init__(
        self, X: Floats, y: NDArray[Any], settings: Settings, weights: Floats | None, memory: int
    ) -> None:
        task = TASKS[settings.task]
        check_data(X, y, task)
        settings.check_rules()
        self.settings = settings
        self.classes: NDArray[Any] | None = None
        self.targets: NDArray[Any]
        if task.numeric_targets:
            self.scaling = fit_scaling(X, y, settings)
            self.targets = (y - self.scaling.target_offset) / self.scaling.target_scale
        else:
            self.scaling = fit_scaling(X, None, settings)
            self.classes = np.unique(y)
            self.targets = self.classes.searchsorted(y)
        numbers = self.scaling.encoded(X)
        self.points = self.scaling.scaled(numbers)
        self.kernel = _kernel(self.points if settings.standardize else numbers, settings)
        bound = self._bound(weights)
        groups = self._groups(bound > 0)
        self._bound_and_groups = bound, groups
        self.affordable = memory // sum(len(rows) for _, rows in groups)  # features for each point
        self._state_parts(choose_features(self.kernel, self.points, settings, self.affordable))

    def with_features(self, choice: FeatureChoice) -> Self:
        """The same problems, stated in other features."""
        other = copy(self)
        other._state_parts(choice)
        return other

    def _state_parts(self, choice: FeatureChoice) -> None:
        bound, groups = self._bound_and_groups
        self.choice = choice
        self.parts = [Part(pair, rows, self._problem(pair, rows, bound)) for pair, rows in groups]

    def _bound(self, weights: Floats | None) -> Floats:
        settings = self.settings
        bound = np.full(len(self.points), math.inf if settings.hard_margin else settings.C)
        if settings.class_weight == "balanced" and self.classes is not None:
            counts = np.bincount(self.targets)
            bound *= (len(bound) / (len(counts) * counts))[self.targets]
        if weights is None:
            return bound
        if not (np.isfinite(weights) & (weights >= 0)).all():
            raise InputError("Class and sample weights must be finite and not negative.", "weights")
        return np.where(weights > 0, bound, 0.0) * weights

    def _groups(self, counted: NDArray[np.bool_]) -> list[tuple[tuple[int, int] | None, Indices]]:
        if self.classes is None:
            return [(None, np.flatnonzero(counted))]
        members = [counted & (self.targets == index) for index in range(len(self.classes))]
        if len(members) < 2:
            raise InputError(
                "There is only one class to learn from. Add points of another class.", "y"
            )
        for label, member in zip(self.classes.tolist(), members, strict=True):
            if not member.any():
                raise InputError(f"Every row of class {label} has a weight of zero.", "weights")
        pairs = combinations(range(len(members)), 2)
        return [((i, j), np.flatnonzero(members[i] | members[j])) for i, j in pairs]

    def _problem(self, pair: tuple[int, int] | None, rows: Indices, bound: Floats) -> Problem:
        points, settings = self.points.take(rows, axis=0), self.settings
        space: Space = (
            FeatureSpace(self.choice.features, points)
            if self.choice.features
            else KernelSpace(self.kernel, points)
        )
        if pair is None:
            targets = self.targets[rows]
            return regression(space, targets, bound[rows], settings.epsilon, settings.tolerance)
        signs = np.where(self.targets[rows] == pair[1], 1.0, -1.0)
        return classification(space, signs, bound[rows], settings.tolerance)

    def machine(
        self,
        part: Part,
        iterate: Iterate,
        certificate: Certificate,
        history: tuple[Checkpoint, ...],
    ) -> Machine:
        function, offset = _function(part.problem.space, iterate)
        linear = isinstance(self.kernel, Linear)
        w = function.weights if linear and isinstance(function, FeatureFunction) else None
        intercept = offset
        if not self.settings.standardize:  # undo the centring, which was only for accuracy
            intercept += self.scaling.target_offset
            intercept -= 0.0 if w is None else float(w @ self.scaling.input_offset)
        moved = iterate.moved and (
            int(part.rows[iterate.moved[0]]),
            int(part.rows[iterate.moved[1]]),
        )
        return Machine(
            part.classes,
            part.rows,
            iterate.dual_coef,
            self.scaling.outputs(iterate.values + iterate.intercept),
            part.problem.bound,
            intercept,
            function,
            offset,
            w,
            certificate,
            history,
            iterate.method,
            iterate.step,
            moved,
            self.choice.kernel_error,
            self.choice.n_components,
        )


def _function(space: Space, iterate: Iterate) -> tuple[Function, float]:
    if isinstance(space, KernelSpace):
        support = np.flatnonzero(iterate.dual_coef)
        vectors = space.points.take(support, axis=0)
        return KernelFunction(space.kernel, vectors, iterate.dual_coef[support]), iterate.intercept
    weights = iterate.dual_coef @ space.features if iterate.weights is None else iterate.weights
    offset = iterate.intercept - float(weights @ space.centre)
    return FeatureFunction(space.feature_map, weights), offset


def _kernel(X: Floats, settings: Settings) -> Kernel:
    gamma = settings.gamma
    if gamma == "scale":  # scikit-learn's rule
        deviations = (X - X[0, 0]).reshape(-1)  # so that constant data has no spread at all
        deviations = deviations - deviations.sum() / X.size
        spread = float(deviations @ deviations) / len(X)
        gamma = 1 / spread if spread > LARGEST_INPUT**-2 else 1.0
    kernel = make_kernel(settings.kernel, gamma, settings.degree, settings.coef0)
    kernel.check_range(X)
    return kernel
