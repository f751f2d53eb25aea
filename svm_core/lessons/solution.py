"""A scene's points, the solver's model of them, and its scores, by the names that lessons use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.analysis import metrics
from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.kernels.approximation import Approximation
from svm_core.lazy import cached_property
from svm_core.lessons.scene import Scene, Staging
from svm_core.model import Machine, Model
from svm_core.tasks import TASKS
from svm_core.training import fit


class Solution:
    """One scene's facts. It is trained only if a fact needs that, and then once.

    A fact that does not exist in the scene raises an `InputError` that tells the reader why.
    """

    def __init__(self, scene: Scene, step: Staging, should_stop: Callable[[], bool]):
        self._scene = scene
        self.step = step
        self._should_stop = should_stop
        self._variants: dict[str, Self] = {}

    def at(self, **settings: Any) -> Self:
        """The facts of the same points with other settings."""
        scene = self._scene.with_settings(settings)
        if scene.settings == self._scene.settings:
            return self
        return self._variants.setdefault(repr(scene.settings), self._of(scene))

    def _of(self, scene: Scene) -> Self:
        return type(self)(scene, self.step, self._should_stop)

    @cached_property
    def _fitted(self) -> Model:
        points = self._scene.points
        return fit(points.X, points.y, self._scene.settings, should_stop=self._should_stop)

    @property
    def _model(self) -> Model:
        if not self._fitted.machines:
            raise InputError("The hard margin has no solution on these points.")
        if len(self._fitted.machines) > 1:
            raise InputError("This step needs exactly two classes.")
        return self._fitted

    @property
    def _machine(self) -> Machine:
        return self._model.machines[0]

    @property
    def _held_out(self) -> tuple[NDArray[Any], NDArray[Any]]:
        points = self._scene.points
        if not len(points.y_test):
            raise InputError("This step needs some test points.")
        return points.y_test, self._model.predict(points.X_test)

    # The points.

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def x(self) -> Floats:
        return self._scene.points.X

    @property
    def y(self) -> Floats:
        """±1 in classification, whatever the labels are; the targets in regression."""
        labels = self._scene.points.y
        if not TASKS[self._scene.settings.task].has_classes:
            return labels
        classes = np.unique(labels)
        if len(classes) != 2:
            raise InputError("This step needs exactly two classes.")
        return np.where(labels == classes[1], 1.0, -1.0)

    @cached_property
    def lifted(self) -> Self:
        """The facts with x₁² + x₂² as the only input."""
        return self._with_inputs(lambda X: np.square(X).sum(axis=1, keepdims=True))

    def only(self, *columns: int) -> Self:
        """The facts with these inputs alone, counted from 0."""
        return self._with_inputs(lambda X: X[:, list(columns)])

    def _with_inputs(self, change: Callable[[Floats], Floats]) -> Self:
        points = self._scene.points
        X, X_test = change(points.X), change(points.X_test)
        return self._of(replace(self._scene, points=replace(points, X=X, X_test=X_test)))

    # The solution, point by point.

    @property
    def f(self) -> Floats:
        return self._machine.decision

    @property
    def yf(self) -> Floats:
        return self.y * self.f

    @property
    def alpha(self) -> Floats:
        return np.abs(self._machine.dual_coef)

    @property
    def a(self) -> Floats:
        return np.maximum(self._machine.dual_coef, 0)

    @property
    def a_hat(self) -> Floats:
        return np.maximum(-self._machine.dual_coef, 0)

    @property
    def xi(self) -> Floats:
        return self._machine.certificate.slack

    @property
    def xi_above(self) -> Floats:
        return np.where(self.y > self.f, self.xi, 0)

    @property
    def xi_below(self) -> Floats:
        return np.where(self.y < self.f, self.xi, 0)

    # The solution as a whole.

    @property
    def status(self) -> str:
        return self._fitted.status

    @property
    def steps(self) -> int:
        return self._model.step

    @property
    def w(self) -> Floats:
        if self._machine.w is None or self._scene.settings.standardize:
            raise InputError("This step needs the linear kernel, without standardising.")
        return self._machine.w

    @property
    def b(self) -> float:
        return self._machine.intercept

    @property
    def norm(self) -> float:
        return self._machine.norm

    @property
    def width(self) -> float:
        return 2 / self.norm if self.norm else np.inf

    @property
    def support(self) -> int:
        return len(self._machine.support)

    @property
    def free(self) -> int:
        return int(np.count_nonzero(self._machine.certificate.case == 1))

    @property
    def bounded(self) -> int:
        return self.support - self.free

    @property
    def margin_errors(self) -> int:
        certificate = self._machine.certificate
        return int(np.count_nonzero(certificate.slack > certificate.tolerance))

    @property
    def implied(self) -> float:
        if self._machine.implied is None:
            raise InputError("This step needs ν, with two classes or regression.")
        return self._machine.implied

    @property
    def approximation(self) -> Approximation:
        if self._model.approximation is None:
            raise InputError("This step needs SGD with the RBF kernel.")
        return self._model.approximation

    @property
    def kkt(self) -> float:
        return self._machine.certificate.kkt_satisfied

    @property
    def primal(self) -> float:
        return self._machine.certificate.primal

    @property
    def dual(self) -> float:
        return self._machine.certificate.dual

    @property
    def kernel_error(self) -> float:
        if self._machine.kernel_error is None:
            raise InputError("This step needs SGD with the RBF kernel.")
        return self._machine.kernel_error

    def k(self, z: Floats, X: Floats, *, exact: bool = False) -> Floats:
        """k(z, x) for each row x, as the solver saw it or, with `exact`, as it really is."""
        matrix = self._model.kernel.matrix if exact else self._machine.function.kernel_matrix
        row: Floats = matrix(np.array([z], dtype=float), np.array(X, dtype=float))[0]
        return row

    def f_at(self, z: ArrayLike) -> float:
        return float(self._model.decision(np.array([z], dtype=float))[0, 0])

    # Scores.

    @property
    def accuracy(self) -> float:
        return metrics.accuracy(self._scene.points.y, self._model.predict(self.x))

    @property
    def test_accuracy(self) -> float:
        return metrics.accuracy(*self._held_out)

    @property
    def recall(self) -> float:
        """The share of the positive training points that the model calls positive."""
        return float(np.mean(self.f[self.y > 0] > 0))

    @property
    def rmse(self) -> float:
        return metrics.rmse(self.y, self.f)

    @property
    def test_rmse(self) -> float:
        return metrics.rmse(*self._held_out)
