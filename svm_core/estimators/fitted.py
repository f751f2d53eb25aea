"""The fitted attributes that every estimator has, laid out as in scikit-learn."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import NotFittedError

from svm_core.arrays import Floats, Indices
from svm_core.estimators.inputs import is_sparse
from svm_core.kernels import Linear
from svm_core.model import Model


class Fitted:
    """Read from `model_`, for a single machine. The classifiers widen them to many."""

    model_: Model
    support_vectors_: Any

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    @property
    def support_(self) -> Indices:
        return self._model.support

    @property
    def n_support_(self) -> Indices:
        return np.array([len(self.support_)])

    @property
    def dual_coef_(self) -> Any:
        return self._like_the_input(self._dual_table())

    @property
    def intercept_(self) -> Floats:
        return self._by_pair([machine.intercept for machine in self._model.machines], won=1.0)

    @property
    def coef_(self) -> Any:
        model = self._model
        if not isinstance(model.kernel, Linear):
            raise AttributeError("coef_ exists only for the linear kernel.")
        if model.machines[0].w is not None:
            coef = self._by_pair([machine.w for machine in model.machines])
            coef.flags.writeable = False  # a change to it would not change the model
            return self._like_the_input(coef)
        points: Any = model.points
        coef = self._like_the_input(self._signed_coefficients() @ points.matrix)
        coef.data.flags.writeable = False
        return coef

    @property
    def n_iter_(self) -> Any:
        return self._model.step

    @property
    def fit_status_(self) -> int:
        """0 if the fit converged, and 1 if it stopped short."""
        return int(self._model.status != "converged")

    @property
    def slack_(self) -> Any:
        """ξ for each row of X; NaN where a machine did not train on the row."""
        slack = np.full((len(self._model.machines), len(self._model.points)), np.nan)
        for machine, row in zip(self._model.machines, slack, strict=True):
            row[machine.rows] = machine.certificate.slack
        return _one_or_all(slack)

    @property
    def certificate_(self) -> Any:
        return _one_or_all([machine.certificate for machine in self._model.machines])

    @property
    def history_(self) -> Any:
        return _one_or_all([machine.history for machine in self._model.machines])

    @property
    def _model(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self.model_

    def _dual_table(self) -> Floats:
        dual_coef = self._model.machines[0].dual_coef
        return dual_coef[None, dual_coef != 0]

    def _by_pair(self, values: Any, won: float = 0.0) -> Floats:
        """A row for each machine, in scikit-learn's order and with its signs."""
        return np.array(values)

    def _signed_coefficients(self) -> Any:
        """β as a sparse table, with a row for each pair and a column for each training row."""
        machines = self._model.machines
        starts = np.cumsum([0, *(len(machine.rows) for machine in machines)])
        rows = np.concatenate([machine.rows for machine in machines])
        values = np.concatenate([machine.dual_coef for machine in machines])
        shape = len(machines), len(self._model.points)
        # Each pair's row of this holds its machine's number, counted from 1, with its sign.
        numbers = self._by_pair(np.arange(1.0, len(machines) + 1))
        table = sparse.csr_array((values, rows, starts), shape)[np.abs(numbers).astype(int) - 1]
        return sparse.diags_array(np.sign(numbers)) @ table

    def _like_the_input(self, table: Any) -> Any:
        """After a fit on sparse rows, scikit-learn's tables are sparse too."""
        vectors = self.support_vectors_
        return type(vectors)(table) if is_sparse(vectors) else table


def _one_or_all(values: Any) -> Any:
    """The value itself where there is one machine; otherwise one for each pair of classes."""
    return values[0] if len(values) == 1 else values
