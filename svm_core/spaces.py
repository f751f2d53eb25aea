"""Where one machine's training points live: behind a kernel, or in explicit features."""

import numpy as np

from svm_core.arrays import Floats, Indices, column_means
from svm_core.kernels import Kernel
from svm_core.kernels.features import FeatureMap


class KernelSpace:
    """Points known only through k(x, z). No n×n matrix is ever formed."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.kernel = kernel
        self.points = points
        self.diagonal = kernel.diagonal(points)
        self.largest_diagonal = float(self.diagonal.max())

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
    """Points as rows of centred features. Since Σβ = 0, centring changes only the intercept."""

    def __init__(self, feature_map: FeatureMap, points: Floats) -> None:
        self.feature_map = feature_map
        self.features = feature_map.transform(points)
        self.centre = column_means(self.features)
        self.features -= self.centre
        self.diagonal: Floats = np.einsum("ij,ij->i", self.features, self.features)
        self.largest_diagonal = float(self.diagonal.max())

    def gram(self, rows: Indices) -> Floats:
        features = self.features.take(rows, axis=0)
        return features @ features.T.copy()  # the copy avoids NumPy's slow symmetric product

    def values(self, dual_coef: Floats) -> Floats:
        return self.features @ (dual_coef @ self.features)


Space = KernelSpace | FeatureSpace
