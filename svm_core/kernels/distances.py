"""Kernels that fall with the distance between two points."""

from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import VANISHING, Floats, compiled_or
from svm_core.kernels import gaussian
from svm_core.kernels.base import Kernel
from svm_core.kernels.gaussian_strips import GaussianStrips
from svm_core.sparse import Points, SparseRows

_FEWEST_IN_STRIPS = 20_000  # values; fewer do not repay the setting up


class _OfDistances(Kernel):
    parameters = ("gamma",)
    shift_invariant = True
    centrable = True

    def diagonal(self, points: Points) -> Floats:
        return np.ones(len(points))

    def _decay(self, distances: Floats) -> Floats:
        """exp(−γ · distances), in place."""
        distances *= -self.gamma
        near = distances > VANISHING
        np.exp(distances.clip(VANISHING, 0.0, out=distances), out=distances)
        return np.multiply(distances, near, out=distances)


@dataclass(frozen=True)
class Rbf(_OfDistances):
    """exp(−γ‖x − z‖²)"""

    name: str = field(default="rbf", init=False)
    quick_on_grid = True

    def matrix(self, left: Points, right: Points) -> Floats:
        match left, right:
            case SparseRows(), SparseRows():
                squares = left.products(right)
                squares *= -2
                squares += left.squared_norms[:, None]
                squares += right.squared_norms
                return self._decay(squares)
        return gaussian.matrix(np.asarray(left), np.asarray(right), self.gamma)

    @property
    def width(self) -> float | None:
        return float(self.gamma**-0.5) if self.gamma else None

    def shares_work(self, dimension: int) -> bool:
        return dimension > 2  # in the plane, each sum has a lattice of its own

    def strips(self, sources: Points, targets: Points) -> GaussianStrips | None:
        """The quickest way to many sums between these points, where it applies."""
        if sources.shape[1] <= 2 or len(sources) * len(targets) < _FEWEST_IN_STRIPS:
            return None
        return GaussianStrips.between(sources, targets, self.gamma)

    def weighted_sum(self, sources: Points, weights: Floats, targets: Points) -> Floats:
        if strips := self.strips(sources, targets):
            return strips.sums(np.arange(len(sources)), weights)
        if isinstance(sources, SparseRows) or sources.shape[1] > 2 or not self.gamma:
            return super().weighted_sum(sources, weights, targets)
        if weights.ndim == 1:
            return gaussian.plane_sum(sources, weights, np.asarray(targets), self.gamma)
        terms = [(sources[column != 0], column[column != 0]) for column in weights.T]
        return np.column_stack([self.weighted_sum(*term, targets) for term in terms])

    def grid_sum(self, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        if not self.gamma:
            return super().grid_sum(sources, weights, xs, ys)
        return gaussian.grid_sum(sources, weights, xs, ys, self.gamma)


@dataclass(frozen=True)
class Laplacian(_OfDistances):
    """exp(−γ‖x − z‖₁)"""

    name: str = field(default="laplacian", init=False)
    cost = 4
    quick_on_grid = True

    def matrix(self, left: Points, right: Points) -> Floats:
        match left, right:
            case SparseRows(), SparseRows():
                return self._decay(left.manhattan(right))
        axes = np.ascontiguousarray(np.asarray(right).T)
        return self._decay(_manhattan(np.ascontiguousarray(left), axes))

    @property
    def width(self) -> float | None:
        return 1 / self.gamma if self.gamma else None

    def grid_sum(self, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The kernel is a product over the axes."""
        across = self.matrix(sources[:, :1], xs[:, None])
        down = self.matrix(sources[:, 1:], ys[:, None])
        return (down.T * weights) @ across


@compiled_or(lambda points, axes: sum(abs(points[:, [k]] - axis) for k, axis in enumerate(axes)))
def _manhattan(points: Floats, axes: Floats) -> Floats:
    """‖x − z‖₁ for each row x of `points` and each column z of `axes`."""
    distances = np.zeros((len(points), axes.shape[1]))
    for i in range(len(points)):
        for k in range(len(axes)):
            x = points[i, k]
            for j in range(axes.shape[1]):
                distances[i, j] += abs(x - axes[k, j])
    return distances
