"""A trained function of the inputs, before its intercept is added."""

from dataclasses import dataclass

from svm_core.arrays import Floats
from svm_core.kernels import Kernel
from svm_core.kernels.features import FeatureMap


@dataclass(frozen=True)
class KernelFunction:
    """Σ βᵢ k(xᵢ, x) over the support vectors."""

    kernel: Kernel
    support_vectors: Floats
    dual_coef: Floats

    def __call__(self, points: Floats) -> Floats:
        return self.kernel.weighted_sum(self.support_vectors, self.dual_coef, points)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.kernel.grid_sum(self.support_vectors, self.dual_coef, xs, ys)

    def kernel_matrix(self, left: Floats, right: Floats) -> Floats:
        return self.kernel.matrix(left, right)


@dataclass(frozen=True)
class FeatureFunction:
    """w·z(x) in explicit features."""

    features: FeatureMap
    weights: Floats

    def __call__(self, points: Floats) -> Floats:
        return self.features.apply(points, self.weights)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.features.apply_on_grid(xs, ys, self.weights)

    def kernel_matrix(self, left: Floats, right: Floats) -> Floats:
        """The kernel that was really trained with: for Fourier features, the approximate one."""
        return self.features.transform(left) @ self.features.transform(right).T


Function = KernelFunction | FeatureFunction
