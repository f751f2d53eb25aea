"""Support vector classification, one against one past two classes."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets

from svm_core.arrays import Floats, Indices
from svm_core.errors import InputError
from svm_core.estimators.base import BaseSvm


@dataclass(eq=False, repr=False, kw_only=True)
class SVC(ClassifierMixin, BaseSvm):  # type: ignore[misc]
    """A support vector classifier with scikit-learn's interface. `C=inf` is the hard margin.

    docs/library.md lists the parameters and the fitted attributes.
    """

    class_weight: dict[Any, float] | Literal["balanced"] | None = None
    decision_function_shape: Literal["ovr", "ovo"] = "ovr"
    break_ties: bool = False

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x) for two classes; otherwise a column for each class ("ovr") or pair ("ovo")."""
        decision = self._decision(X)
        if decision.shape[1] == 1:
            return decision[:, 0]
        return -decision if self.decision_function_shape == "ovo" else self._scores(decision)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        decision = self._decision(X)
        if self.break_ties and decision.shape[1] > 1:
            return np.asarray(self.classes_[self._scores(decision).argmax(axis=1)])
        return self._model.predict_from(decision)

    @property
    def classes_(self) -> NDArray[Any]:
        assert self._model.classes is not None
        return self._model.classes

    @property
    def support_(self) -> Indices:
        """The support vectors' rows, class by class."""
        rows = self._model.support
        return rows[self._model.targets[rows].argsort(kind="stable")]

    @property
    def n_support_(self) -> Indices:
        return np.bincount(self._model.targets[self.support_], minlength=len(self.classes_))

    @property
    def dual_coef_(self) -> Floats:
        """LIBSVM's layout: each support vector's column holds its β against every other class."""
        model = self._model
        table = np.zeros((len(self.classes_) - 1, len(model.points)))
        for machine in model.machines:
            own = model.targets[machine.rows]
            other = sum(machine.classes or ()) - own
            table[other - (other > own), machine.rows] = machine.dual_coef
        return self._orientation * table[:, self.support_]

    def _scores(self, decision: Floats) -> Floats:
        """Each class's votes, plus a share of its confidence that is too small to outvote."""
        confidence = np.zeros((len(decision), len(self.classes_)))
        for machine, values in zip(self._model.machines, decision.T, strict=True):
            confidence[:, machine.classes] += values[:, None] * [-1, 1]
        scores: Floats = self._model.votes(decision) + confidence / (3 * (np.abs(confidence) + 1))
        return scores

    def _task_settings(self) -> dict[str, Any]:
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise InputError('decision_function_shape must be "ovr" or "ovo".')
        return {} if isinstance(self.class_weight, dict) else {"class_weight": self.class_weight}

    def _row_weights(self, y: NDArray[Any], weights: Floats | None) -> Floats | None:
        if not isinstance(self.class_weight, dict):
            return weights
        by_class: Floats = compute_sample_weight(self.class_weight, y)
        return by_class if weights is None else by_class * weights

    def _check_targets(self, y: NDArray[Any]) -> NDArray[Any]:
        whole = y.dtype.kind == "f" and np.isfinite(y).all() and (y == np.floor(y)).all()
        if not whole and y.dtype.kind not in "biu":
            check_classification_targets(y)
        return y
