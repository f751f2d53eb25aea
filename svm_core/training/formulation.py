"""From the user's rows and settings to problems, and from their iterates back to machines."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.certificate import Certificate
from svm_core.errors import InputError
from svm_core.kernels import Kernel, Linear, Precomputed
from svm_core.model import Checkpoint, Machine
from svm_core.model.functions import FeatureFunction, Function, KernelFunction
from svm_core.model.scaling import fit_scaling
from svm_core.problem import Iterate
from svm_core.settings import Settings
from svm_core.spaces import KernelSpace
from svm_core.sparse import SparseRows
from svm_core.tasks import TASKS
from svm_core.training import weighting
from svm_core.training.checks import check_data
from svm_core.training.feature_choice import FeatureChoice, choose_features
from svm_core.training.kernel_choice import choose_kernel
from svm_core.training.parts import Part, Whole

__all__ = ["Formulation", "Part"]


class Formulation:
    """Checks the input, raising InputError, and states a problem for each machine."""

    def __init__(
        self,
        X: NDArray[Any],
        y: NDArray[Any] | None,
        settings: Settings,
        weights: Floats | None,
        memory: int,
    ) -> None:
        task = TASKS[settings.task]
        self.targets = check_data(X, y, task)
        settings.check_rules()
        self.settings = settings
        self.classes: NDArray[Any] | None = None
        self._weights = weighting.checked_weights(weights, len(X))
        self._groups: list[weighting.Group] = [(None, self._weights.nonzero()[0])]
        kept = self._pair_classes() if task.has_classes else slice(None)

        self.scaling = fit_scaling(X[kept], y if task.numeric_targets else None, settings)
        if task.numeric_targets:
            self.targets = (self.targets - self.scaling.target_offset) / self.scaling.target_scale
        numbers = self.scaling.encoded(X)
        self.kernel: Kernel
        self.points: Any  # dense, sparse, or row numbers
        if settings.kernel == Precomputed.name:
            precomputed = Precomputed.of(numbers)
            self.kernel, self.points = precomputed, precomputed.points
        else:
            self.points = self.scaling.scaled(numbers)
            seen = self.points if settings.standardize else numbers
            self.kernel = choose_kernel(seen[kept], settings)

        # How many features for each point memory allows.
        self.affordable = memory // sum(len(rows) for _, rows in self._groups)
        self._state_parts(self._choose_features())
        if settings.hard_margin and not self.kernel.definite:
            self._check_bounded()

    def with_features(self, choice: FeatureChoice) -> Self:
        """The same problems, stated in other features."""
        other = copy(self)
        other._state_parts(choice)
        return other

    def machine(
        self,
        part: Part,
        iterate: Iterate,
        certificate: Certificate,
        history: tuple[Checkpoint, ...],
    ) -> Machine:
        function, offset = self._function(part, iterate)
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
            classes=part.classes,
            rows=part.rows,
            dual_coef=iterate.dual_coef,
            decision=self.scaling.outputs(iterate.values + iterate.intercept),
            bound=part.problem.equivalent(iterate).bound,
            intercept=intercept,
            function=function,
            offset=offset,
            w=w,
            certificate=certificate,
            history=history,
            method=iterate.method,
            step=iterate.step,
            moved=moved,
            kernel_error=self.choice.kernel_error,
            n_components=self.choice.n_components,
            updates=iterate.step if iterate.updates is None else iterate.updates,
            update=iterate.update,
            implied=iterate.implied,
        )

    def _pair_classes(self) -> NDArray[np.bool_] | slice:
        """Turn labels into indices and weigh them. Return the rows of the classes that count."""
        self.classes = np.unique(self.targets)
        self.targets = self.classes.searchsorted(self.targets)
        kept = weighting.in_weighty_classes(self.classes, self.targets, self._weights)
        if self.settings.class_weight == "balanced":
            self._weights *= weighting.balancing(self.targets, kept)
        if self.settings.nu is not None:
            weighting.check_nu(self.settings.nu, self.targets, self._weights)
        self._groups = weighting.pairs_of_classes(self.targets, self._weights)
        return slice(None) if kept.all() else kept

    def _choose_features(self) -> FeatureChoice:
        obstacle = self.kernel.obstacle_to_features()
        if isinstance(self.points, SparseRows):
            obstacle = InputError("SGD's features are dense. Use the exact solver.", "solver")
        if obstacle is None:
            return choose_features(self.kernel, self.points, self.settings, self.affordable)
        if self.settings.solver == "sgd":
            raise obstacle
        return FeatureChoice(None)

    def _state_parts(self, choice: FeatureChoice) -> None:
        self.choice = choice
        whole = Whole(
            self.settings, self.kernel, choice.features, self.points, self.targets, self._weights
        )
        self.parts = [Part(pair, rows, whole) for pair, rows in self._groups]

    def _check_bounded(self) -> None:
        """With no box, a kernel matrix that curves the wrong way lets the dual rise for ever."""
        if not all(part.problem.space.definite for part in self.parts):
            raise InputError(
                "The hard margin needs a kernel that is known to be positive semi-definite on "
                "these points. Use a finite C.",
                "hard_margin",
            )

    def _function(self, part: Part, iterate: Iterate) -> tuple[Function, float]:
        space, dual_coef = part.problem.space, iterate.dual_coef
        if isinstance(space, KernelSpace):
            support = dual_coef.nonzero()[0]
            function = KernelFunction(
                self.kernel, self.points, part.rows[support], dual_coef[support]
            )
            return function, iterate.intercept
        weights = dual_coef @ space.features if iterate.weights is None else iterate.weights
        offset = iterate.intercept - float(weights @ space.centre)
        return FeatureFunction(space.feature_map, weights), offset
