"""Support vector regression, with a tube whose width is set by ε or found from ν."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from svm_core.arrays import Floats
from svm_core.estimators.base import BaseSvm
from svm_core.estimators.parameters import DEFAULTS
from svm_core.settings import DEFAULT_NU

_INFINITE_C = 1e12  # regression has no hard margin, so this stands for it


@dataclass(eq=False, repr=False, kw_only=True)
class BaseRegressor(RegressorMixin, BaseSvm):  # type: ignore[misc]
    C: float = DEFAULTS.C

    def predict(self, X: Any) -> Floats:
        return self._evaluate(X, self._model.predict_from)

    def _own_parameters(self) -> dict[str, Any]:
        return {"task": "regression", "C": _INFINITE_C if math.inf == self.C else self.C}

    def _targets_and_weights(self, y: Any, weights: Floats | None) -> tuple[Floats, Floats | None]:
        return y.astype(np.float64, copy=False), weights


@dataclass(eq=False, repr=False, kw_only=True)
class SVR(BaseRegressor):
    """A support vector regressor with scikit-learn's interface.

    docs/library.md lists the parameters and the fitted attributes.
    """

    epsilon: float = DEFAULTS.epsilon

    def _own_parameters(self) -> dict[str, Any]:
        return super()._own_parameters() | {"epsilon": self.epsilon}


@dataclass(eq=False, repr=False, kw_only=True)
class NuSVR(BaseRegressor):
    """A regressor whose tube leaves a share of at most `nu` of the points outside.

    docs/library.md lists the parameters and the fitted attributes.
    """

    nu: float = DEFAULT_NU

    def _own_parameters(self) -> dict[str, Any]:
        return super()._own_parameters() | {"nu": self.nu}
