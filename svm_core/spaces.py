"""Where one machine's training points live: behind a kernel, or in explicit features."""

import numpy as np

from svm_core.arrays import Floats, Indices, column_means
from svm_core.kernels import Kernel
from svm_core.kernels.features import FeatureMap
from svm_core.lazy import cached_property

_MOST_TESTED = 2000  # points, in the test of whether a kernel matrix is positive semi-definite
_TEST_ROUNDING = 1e-12  # of its trace: a negative eigenvalue that rounding could explain


class KernelSpace:
    """Points known only through k(x, z). A large n×n matrix is never formed."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.kernel = kernel
        self.points = points
        self.diagonal = kernel.diagonal(points)
        self.largest_diagonal = float(np.abs(self.diagonal).max())

    @cached_property
    def definite(self) -> bool:
        """Whether K is known to be positive semi-definite: always, or by a test on these points."""
        if self.kernel.definite or len(self.diagonal) > _MOST_TESTED:
            return self.kernel.definite
        gram = self.gram(np.arange(len(self.diagonal)))
        rounding = _TEST_ROUNDING * float(np.abs(self.diagonal).sum())
        try:
            np.linalg.cholesky(gram + rounding * np.eye(len(gram)))
        except np.linalg.LinAlgError:
            return False
        return bool(np.abs(gram - gram.T).max() <= rounding)

    def gram(self, rows: Indices) -> Floats:
        """The kernel matrix of some of the points."""
        points = self.points.take(rows, axis=0)
        return self.kernel.matrix(points, points)

    def values(self, dual_coef: Floats) -> Floats:
        """Kβ: the function without its intercept, at every point."""
        support = np.flatnonzero(dual_coef)
        sources = self.points.take(support, axis=0)
        return self.kernel.weighted_sum(sources, dual_coef[support], self.points)


class FeatureSpace:
    """Points as rows of features. Where Σβ = 0, centring them changes only the intercept."""

    definite = True

    def __init__(self, feature_map: FeatureMap, points: Floats, centred: bool = True) -> None:
        self.feature_map = feature_map
        self.features = feature_map.transform(points)
        self.centre = column_means(self.features) if centred else np.zeros(feature_map.size)
        self.features -= self.centre
        self.diagonal: Floats = np.einsum("ij,ij->i", self.features, self.features)
        self.largest_diagonal = float(self.diagonal.max())

    def gram(self, rows: Indices) -> Floats:
        features = self.features.take(rows, axis=0)
        return features @ features.T.copy()  # the copy avoids NumPy's slow symmetric product

    def values(self, dual_coef: Floats) -> Floats:
        return self.features @ (dual_coef @ self.features)


Space = KernelSpace | FeatureSpace
