"""Support vector classification, one against one past two classes."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets

from svm_core.arrays import Floats, Indices
from svm_core.errors import InputError
from svm_core.estimators.base import BaseSvm
from svm_core.estimators.parameters import DEFAULTS
from svm_core.settings import DEFAULT_NU


@dataclass(eq=False, repr=False, kw_only=True)
class BaseClassifier(ClassifierMixin, BaseSvm):  # type: ignore[misc]
    class_weight: dict[Any, float] | Literal["balanced"] | None = None
    decision_function_shape: Literal["ovr", "ovo"] = "ovr"
    break_ties: bool = False

    def decision_function(self, X: Any) -> Floats:
        """f(x) for two classes; otherwise a column for each class ("ovr") or pair ("ovo")."""
        if len(self.classes_) == 2:
            return self._evaluate(X, lambda decision: decision[:, 0])
        if self.decision_function_shape == "ovo":
            return self._evaluate(X, lambda decision: self._by_pair(decision.T, won=1.0).T)
        return self._evaluate(X, self._scores)

    def predict(self, X: Any) -> NDArray[Any]:
        classes = self.classes_
        if self.break_ties and self.decision_function_shape == "ovo":
            raise InputError("break_ties must be False when decision_function_shape is 'ovo'.")
        if self.break_ties and len(classes) > 2:
            return self._evaluate(
                X, lambda decision: classes[self._scores(decision).argmax(axis=1)]
            )
        return self._evaluate(X, self._model.predict_from)

    @property
    def classes_(self) -> NDArray[Any]:
        assert self._model.classes is not None
        return self._model.classes

    @property
    def class_weight_(self) -> Floats:
        """Each class's factor on C."""
        labels = self.classes_[self._model.targets]
        return np.asarray(compute_class_weight(self.class_weight, classes=self.classes_, y=labels))

    @property
    def support_(self) -> Indices:
        """The support vectors' rows, class by class."""
        rows = self._model.support
        return rows[self._model.targets[rows].argsort(kind="stable")]

    @property
    def n_support_(self) -> Indices:
        return np.bincount(self._model.targets[self.support_], minlength=len(self.classes_))

    @property
    def n_iter_(self) -> Indices:
        steps = self._by_pair([machine.step for machine in self._model.machines])
        return np.abs(steps).astype(np.int64)

    def _dual_table(self) -> Floats:
        """LIBSVM's layout: each support vector's column holds its β against every other class."""
        model, count = self._model, len(self.classes_)
        table = np.zeros((count - 1, len(model.points)))
        for machine, pair in zip(model.machines, model.pairs, strict=True):
            own = model.targets[machine.rows]
            other = pair.sum() - own
            table[other - (other > own), machine.rows] = machine.dual_coef
        return table[:, self.support_] * (1.0 if count == 2 else -1.0)

    def _by_pair(self, values: Any, won: float = 0.0) -> Floats:
        """Past two classes, scikit-learn makes the first class of each pair the positive one.

        A class with no weight has no machines. Its pairs hold `won` for the other class.
        """
        values, count, pairs = np.array(values, np.float64), len(self.classes_), self._model.pairs
        if count == 2:
            return np.asarray(values)
        trained = np.bincount(pairs.ravel(), minlength=count) > 0
        first, second = (trained[side] for side in np.triu_indices(count, 1))
        table = np.multiply.outer(first * won - second * won, np.ones(values.shape[1:]))
        table[first & second] = -values
        return np.asarray(table)

    def _scores(self, decision: Floats) -> Floats:
        """Each class's votes, plus a share of its confidence that is too small to outvote."""
        model, count = self._model, len(self.classes_)
        confidence = np.zeros((count, len(decision)))
        negative, positive = model.pairs.T
        for label in set(negative.tolist()):
            values = decision.T[negative == label]
            confidence[label] -= values.sum(axis=0)
            confidence[positive[negative == label]] += values
        scores: Floats = model.votes(decision) + (confidence / (3 * (np.abs(confidence) + 1))).T
        scores[:, np.bincount(model.pairs.ravel(), minlength=count) == 0] = -1.0  # no weight
        return scores

    def _own_parameters(self) -> dict[str, Any]:
        return {
            "class_weight": None if isinstance(self.class_weight, dict) else self.class_weight,
            "decision_function_shape": self.decision_function_shape,
            "break_ties": self.break_ties,
        }

    def _targets_and_weights(self, y: Any, weights: Floats | None) -> tuple[Any, Floats | None]:
        whole = y.dtype.kind == "f" and np.isfinite(y).all() and (y == np.floor(y)).all()
        if not whole and y.dtype.kind not in "biu":
            check_classification_targets(y)
        if not isinstance(self.class_weight, dict):
            return y, weights
        classes, indices = np.unique(y, return_inverse=True)
        by_class = compute_class_weight(self.class_weight, classes=classes, y=y)[indices]
        return y, by_class if weights is None else by_class * weights


@dataclass(eq=False, repr=False, kw_only=True)
class SVC(BaseClassifier):
    """A support vector classifier with scikit-learn's interface. `C=inf` is the hard margin.

    docs/library.md lists the parameters and the fitted attributes.
    """

    C: float = DEFAULTS.C

    def _own_parameters(self) -> dict[str, Any]:
        margin = {"hard_margin": True} if math.inf == self.C else {"C": self.C}
        return super()._own_parameters() | margin


@dataclass(eq=False, repr=False, kw_only=True)
class NuSVC(BaseClassifier):
    """A classifier whose `nu` bounds the shares of margin errors and of support vectors.

    docs/library.md lists the parameters and the fitted attributes.
    """

    nu: float = DEFAULT_NU

    def _own_parameters(self) -> dict[str, Any]:
        return super()._own_parameters() | {"nu": self.nu}
