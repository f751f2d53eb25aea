"""Kernels that are functions of the inner product x·z."""

import math
from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.kernels.base import Kernel
from svm_core.sparse import Points, SparseRows

# Powers of ten. The solvers square kernel values and multiply by C, and features hold √γ^degree.
_LARGEST_EXPONENT, _LARGEST_FEATURE_EXPONENT = 120, 200
# Past this a polynomial may be kept as a sum over support vectors, which a grid does not speed up.
_HIGHEST_QUICK_DEGREE = 8


def squared_norms(points: Points) -> Floats:
    if isinstance(points, SparseRows):
        return points.squared_norms
    return np.asarray(np.einsum("ij,ij->i", points, points))


class _OfProducts(Kernel):
    def _of(self, products: Floats) -> Floats:
        """The kernel's value for each x·z."""
        raise NotImplementedError

    def matrix(self, left: Points, right: Points) -> Floats:
        match left, right:
            case SparseRows(), SparseRows():
                return self._of(left.products(right))
        return self._of(np.asarray(left) @ np.asarray(right).T)

    def diagonal(self, points: Points) -> Floats:
        return self._of(squared_norms(points))


@dataclass(frozen=True)
class Linear(_OfProducts):
    """x·z"""

    name: str = field(default="linear", init=False)
    centrable = True
    finite = True
    quick_on_grid = True

    def _of(self, products: Floats) -> Floats:
        return products

    def weighted_sum(self, sources: Points, weights: Floats, targets: Points) -> Floats:
        """w·x, where w = Σᵢ weights[i] · sources[i]."""
        left, right = (p.matrix if isinstance(p, SparseRows) else p for p in (targets, sources))
        return np.asarray(left @ (right.T @ weights))


@dataclass(frozen=True)
class Polynomial(_OfProducts):
    """(γ x·z + coef0)^degree"""

    name: str = field(default="poly", init=False)
    parameters = ("gamma", "degree", "coef0")
    finite = True

    def _of(self, products: Floats) -> Floats:
        base = self.gamma * products + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # many times quicker than pow at the usual degrees
            power *= base
        return power

    @property
    def definite(self) -> bool:
        return self.coef0 >= 0

    @property
    def cost(self) -> int:
        return self.degree

    @property
    def quick_on_grid(self) -> bool:
        return self.degree <= _HIGHEST_QUICK_DEGREE and self.obstacle_to_features() is None

    def check_range(self, points: Points) -> None:
        base = self.gamma * float(squared_norms(points).max()) + abs(self.coef0)
        exponent = self.degree * math.log10(max(base, 1.0))
        if exponent > _LARGEST_EXPONENT:
            raise InputError(
                f"At degree {self.degree} the kernel reaches 10^{exponent:.0f}, which would "
                "overflow. Lower the degree or γ, or standardise.",
                "degree",
            )

    def obstacle_to_features(self) -> InputError | None:
        if not self.definite:
            return InputError("A negative coef0 needs the exact solver.", "coef0")
        if abs(math.log10(self.gamma or 1.0)) * self.degree / 2 > _LARGEST_FEATURE_EXPONENT:
            return InputError(
                f"At degree {self.degree} and γ = {self.gamma:.3g}, SGD's features are beyond "
                "floating-point numbers. Standardise, or use the exact solver.",
                "degree",
            )
        return None


@dataclass(frozen=True)
class Sigmoid(_OfProducts):
    """tanh(γ x·z + coef0)"""

    name: str = field(default="sigmoid", init=False)
    parameters = ("gamma", "coef0")
    definite = False
    cost = 4

    def _of(self, products: Floats) -> Floats:
        return np.tanh(self.gamma * products + self.coef0)
