"""Kernels that are functions of the inner product x·z."""

import math
from abc import abstractmethod
from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.kernels.base import Kernel

_LARGEST_EXPONENT = 120  # of ten; the solvers square kernel values and multiply by C
# Past this a polynomial may be kept as a sum over support vectors, which a grid does not speed up.
_HIGHEST_QUICK_DEGREE = 8


class _OfProducts(Kernel):
    @abstractmethod
    def _of(self, products: Floats) -> Floats:
        """The kernel's value for each x·z."""

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self._of(left @ right.T)

    def diagonal(self, points: Floats) -> Floats:
        return self._of(np.einsum("ij,ij->i", points, points))


@dataclass(frozen=True)
class Linear(_OfProducts):
    """x·z"""

    name: str = field(default="linear", init=False)
    centrable = True
    finite = True
    quick_on_grid = True

    def _of(self, products: Floats) -> Floats:
        return products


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
    def cost(self) -> int:
        return self.degree

    @property
    def quick_on_grid(self) -> bool:
        return self.degree <= _HIGHEST_QUICK_DEGREE

    def check_range(self, points: Floats) -> None:
        base = self.gamma * float(np.einsum("ij,ij->i", points, points).max()) + self.coef0
        exponent = self.degree * math.log10(max(base, 1.0))
        if exponent > _LARGEST_EXPONENT:
            raise InputError(
                f"At degree {self.degree} the kernel reaches 10^{exponent:.0f}, which would "
                "overflow. Lower the degree or γ, or standardise.",
                "degree",
            )
