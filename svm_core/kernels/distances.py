"""Kernels that fall with the distance between two points."""

from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import gaussian
from svm_core.kernels.base import Kernel


@dataclass(frozen=True)
class Rbf(Kernel):
    """exp(−γ‖x − z‖²)"""

    name: str = field(default="rbf", init=False)
    parameters = ("gamma",)
    centrable = True
    quick_on_grid = True

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return gaussian.matrix(left, right, self.gamma)

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    @property
    def width(self) -> float:
        return float(self.gamma**-0.5)

    def shares_work(self, dimension: int) -> bool:
        return dimension > 2  # in the plane, each sum has a lattice of its own

    def weighted_sum(self, sources: Floats, weights: Floats, targets: Floats) -> Floats:
        if self.shares_work(sources.shape[1]):
            return super().weighted_sum(sources, weights, targets)
        if weights.ndim == 1:
            return gaussian.plane_sum(sources, weights, targets, self.gamma)
        terms = [(sources[column != 0], column[column != 0]) for column in weights.T]
        return np.column_stack([self.weighted_sum(*term, targets) for term in terms])

    def grid_sum(self, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        return gaussian.grid_sum(sources, weights, xs, ys, self.gamma)
