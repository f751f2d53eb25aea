"""The three kernels, and sums Σ βᵢ k(xᵢ, x) over them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_core.arrays import Floats, blocks
from svm_core.kernels import gaussian


@dataclass(frozen=True)
class Kernel:
    """x·z, (γ x·z + coef0)^degree or exp(−γ‖x − z‖²)."""

    name: Literal["linear", "poly", "rbf"]
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def matrix(self, left: Floats, right: Floats) -> Floats:
        """k(left[i], right[j]) for every i and j."""
        if self.name == "rbf":
            return gaussian.matrix(left, right, self.gamma)
        return self._of_products(left @ right.T)

    def diagonal(self, points: Floats) -> Floats:
        """k(x, x) for each point."""
        if self.name == "rbf":
            return np.ones(len(points))
        return self._of_products(np.einsum("ij,ij->i", points, points))

    def weighted_sum(self, sources: Floats, weights: Floats, targets: Floats) -> Floats:
        """Σᵢ weights[i] · k(sources[i], x) at each target x, in bounded memory.

        `weights` may hold a column for each of several sums.
        """
        if self.name == "rbf" and sources.shape[1] <= 2:
            if weights.ndim == 1:
                return gaussian.plane_sum(sources, weights, targets, self.gamma)
            terms = [(sources[column != 0], column[column != 0]) for column in weights.T]
            return np.column_stack([self.weighted_sum(*term, targets) for term in terms])
        sums = np.empty((len(targets), *weights.shape[1:]))
        for block in blocks(len(targets), len(sources)):
            sums[block] = self.matrix(targets[block], sources) @ weights
        return sums

    def grid_sum(self, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same sum on a grid in the plane, a row for each y."""
        if self.name != "rbf":
            return self.weighted_sum(sources, weights, grid_points(xs, ys)).reshape(len(ys), -1)
        return gaussian.grid_sum(sources, weights, xs, ys, self.gamma)

    def _of_products(self, products: Floats) -> Floats:
        if self.name == "linear":
            return products
        base = self.gamma * products + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # many times quicker than pow at the usual degrees
            power *= base
        return power


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every (x, y) of a grid, x running fastest."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
