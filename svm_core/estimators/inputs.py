"""From whatever scikit-learn accepts as X to the rows that training and prediction take."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from svm_core.arrays import blocks
from svm_core.errors import InputError
from svm_core.model import Model
from svm_core.model.scaling import check_size
from svm_core.solvers.protocol import numbers_in
from svm_core.sparse import SparseRows

_FORMAT: dict[str, Any] = {"dtype": np.float64, "accept_sparse": "csr"}


def checked_for_fit(estimator: BaseEstimator, X: Any, y: Any) -> tuple[Any, NDArray[Any] | None]:
    """X as a dense or CSR array, and y unless the estimator takes none. Records X's columns."""
    supervised = not isinstance(estimator, OutlierMixin)
    plain_y = type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuf"
    if _is_plain(X) and (plain_y or not supervised):
        estimator.n_features_in_ = X.shape[1]
        return X, y if supervised else None
    if is_sparse(X) and estimator.kernel == "precomputed":
        raise TypeError("Sparse precomputed kernels are not supported. Pass a dense array.")
    if supervised:
        X, y = validate_data(estimator, X, y, **_FORMAT)
        return X, y
    return validate_data(estimator, X, **_FORMAT), None


def checked_for_own_kernel(
    estimator: BaseEstimator, X: Any, y: Any
) -> tuple[Any, NDArray[Any] | None]:
    """A callable kernel may take anything at all, such as strings, so only y is checked."""
    supervised = not isinstance(estimator, OutlierMixin)
    validate_data(estimator, X, y if supervised else "no_validation", skip_check_array=True)
    return X, column_or_1d(y, warn=True) if supervised else None


def checked_for_prediction(estimator: BaseEstimator, X: Any) -> Any:
    named = hasattr(estimator, "feature_names_in_")
    if not named and _is_plain(X) and X.shape[1] == estimator.n_features_in_:
        return X
    return validate_data(estimator, X, reset=False, **_FORMAT)


def kernel_values(kernel: Any, left: Any, right: Any, columns: int) -> NDArray[Any]:
    """Call the user's kernel, which must give that many columns."""
    values = kernel(left, right)
    values = check_array(values.toarray() if is_sparse(values) else values, dtype=np.float64)
    if values.shape[1] != columns:
        raise InputError(
            f"The kernel must give a column for each of the {columns} training rows, "
            f"not {values.shape[1]}.",
            "kernel",
        )
    return np.asarray(values)


def training_rows(X: Any, solver: str, cache_size: float) -> Any:
    """SGD keeps dense features, so it takes sparse rows only if they fit its memory when dense."""
    if not is_sparse(X):
        return X
    if solver == "sgd" and X.shape[0] * X.shape[1] <= numbers_in(cache_size):
        return X.toarray()
    return _sparse_rows(X)


def working_points(X: Any, model: Model) -> Iterator[Any]:
    """Checked rows as points of the model's own kind, sparse or dense, in one or more parts."""
    parts: Any = [X]
    if isinstance(model.points, SparseRows):
        parts = [_sparse_rows(X)]
    elif is_sparse(X):
        parts = (X[block].toarray() for block in blocks(*X.shape))
    for part in parts:
        check_size(part, "X")
        yield model.scaling.inputs(part)


def is_sparse(X: object) -> bool:
    return isinstance(X, sparse.sparray | sparse.spmatrix)


def _sparse_rows(X: Any) -> SparseRows:
    matrix = sparse.csr_array(X)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()  # the user's own is left as it is
        matrix.sum_duplicates()
    return SparseRows(matrix)


def _is_plain(X: object) -> bool:
    """Whether X can skip scikit-learn's checks, which take longer than a small fit does."""
    return (
        type(X) is np.ndarray
        and X.dtype == np.float64
        and X.ndim == 2
        and X.size > 0
        and bool(np.isfinite(X).all())
    )
