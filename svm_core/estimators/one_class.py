"""The one-class machine, which finds a region that holds most of the training points."""

from dataclasses import dataclass
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svm_core.arrays import Floats, Indices
from svm_core.estimators.base import BaseSvm
from svm_core.settings import DEFAULT_NU


@dataclass(eq=False, repr=False, kw_only=True)
class OneClassSVM(OutlierMixin, BaseSvm):  # type: ignore[misc]
    """An outlier detector that leaves a share of at most `nu` of the training points outside.

    docs/library.md lists the parameters and the fitted attributes.
    """

    nu: float = DEFAULT_NU

    def fit(self, X: Any, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Train. `y` is ignored."""
        return super().fit(X, None, sample_weight)

    def predict(self, X: Any) -> Indices:
        """1 inside the region, and −1 for an outlier."""
        return self._evaluate(X, self._model.predict_from)

    def decision_function(self, X: Any) -> Floats:
        """f(x), which is negative for an outlier."""
        return self._evaluate(X, lambda decision: decision[:, 0])

    def score_samples(self, X: Any) -> Floats:
        """f(x) without its intercept."""
        return self.decision_function(X) + self.offset_

    @property
    def offset_(self) -> Floats:
        return -self.intercept_

    def _own_parameters(self) -> dict[str, Any]:
        return {"task": "one_class", "nu": self.nu}
