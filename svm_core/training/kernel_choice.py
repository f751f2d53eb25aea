"""The kernel that the settings name, with γ = "scale" worked out from the training rows."""

from svm_core.errors import InputError
from svm_core.kernels import KERNELS, Kernel, make_kernel
from svm_core.settings import Settings
from svm_core.sparse import Points, SparseRows

_LEAST_SPREAD = 1e-280  # near it, squared distances lose their digits to underflow


def choose_kernel(X: Points, settings: Settings) -> Kernel:
    """X is in the user's units, unless the settings standardise it."""
    gamma = _scale(X, settings) if settings.gamma == "scale" else settings.gamma
    kernel = make_kernel(settings.kernel, gamma, settings.degree, settings.coef0)
    kernel.check_range(X)
    return kernel


def _scale(X: Points, settings: Settings) -> float:
    """scikit-learn's rule: 1 / (columns × the variance of all of X's cells)."""
    if isinstance(X, SparseRows):
        means, spreads, _ = X.column_moments
        # Standardising would have centred the columns, were they dense.
        between = 0.0 if settings.standardize else means.var()
        spread, varies = float(spreads @ spreads + len(means) * between), bool(spreads.any())
    else:
        deviations = (X - X[0, 0]).reshape(-1)  # so that constant data has no spread at all
        deviations = deviations - deviations.sum() / X.size
        spread = float(deviations @ deviations) / len(X)
        varies = spread > 0 or bool(deviations.any())
    if spread > _LEAST_SPREAD:
        return 1 / spread
    if varies and "gamma" in KERNELS[settings.kernel].parameters:
        raise InputError("X's numbers are too small to square. Standardise, or rescale them.", "X")
    return 1.0
