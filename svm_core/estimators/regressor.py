"""ε-insensitive support vector regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import RegressorMixin

from svm_core.arrays import Floats, Indices
from svm_core.estimators.base import DEFAULTS, BaseSvm


@dataclass(eq=False, repr=False, kw_only=True)
class SVR(RegressorMixin, BaseSvm):  # type: ignore[misc]
    """A support vector regressor with scikit-learn's interface.

    docs/library.md lists the parameters and the fitted attributes.
    """

    epsilon: float = DEFAULTS.epsilon

    def predict(self, X: ArrayLike) -> Floats:
        return self._decision(X)[:, 0]

    @property
    def n_support_(self) -> Indices:
        return np.array([len(self.support_)])

    @property
    def dual_coef_(self) -> Floats:
        """a − â for each support vector, as one row."""
        dual_coef = self._model.machines[0].dual_coef
        return dual_coef[None, dual_coef != 0]

    @property
    def n_iter_(self) -> int:
        return self._model.step

    def _task_settings(self) -> dict[str, Any]:
        return {"task": "regression", "epsilon": self.epsilon}

    def _check_targets(self, y: NDArray[Any]) -> Floats:
        return y.astype(np.float64, copy=False)
