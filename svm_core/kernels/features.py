"""Explicit feature maps z(x), whose inner products are a kernel: the exact ones."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from svm_core.arrays import Floats, Indices, blocks, compiled_or
from svm_core.kernels import Kernel, grid_points
from svm_core.lazy import cached_property

_BATCH = 128
_ERROR_SAMPLE = 200


class FeatureMap(ABC):
    """A map from points to `size` features each."""

    size: int

    @abstractmethod
    def transform(self, points: Floats) -> Floats:
        """A new array with a row of features for each point."""

    def apply(self, points: Floats, weights: Floats) -> Floats:
        """z(x)·w at each point, in bounded memory. `weights` may hold a column for each w."""
        values = np.empty((len(points), *weights.shape[1:]))
        for block in blocks(len(points), self.size):
            values[block] = self.transform(points[block]) @ weights
        return values

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        """z(x)·w on a grid in the plane, a row for each y."""
        return self.apply(grid_points(xs, ys), weights).reshape(len(ys), -1)


@dataclass
class LinearFeatures(FeatureMap):
    """z(x) = x."""

    size: int

    def transform(self, points: Floats) -> Floats:
        return points.copy()

    def apply(self, points: Floats, weights: Floats) -> Floats:
        return points @ weights

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        values: Floats = np.add.outer(weights[1] * ys, weights[0] * xs)
        return values


class PolynomialFeatures(FeatureMap):
    """The terms of (γ x·z + coef0)^degree, expanded by the multinomial theorem.

    With u = (√coef0, √γ x) the kernel is (u·u′)^degree, so each feature is a product of `degree`
    entries of u, times the root of the number of ways to order them.
    """

    def __init__(self, kernel: Kernel, dimension: int) -> None:
        self.factors, orderings = _monomials(dimension, kernel.degree, kernel.coef0 > 0)
        roots = np.where(self.factors == 0, math.sqrt(kernel.coef0), math.sqrt(kernel.gamma))
        self.scales = np.sqrt(orderings) * roots.prod(axis=1)
        self.size, self._dimension = len(self.factors), dimension

    @staticmethod
    def count(kernel: Kernel, dimension: int) -> int:
        """How many features there would be."""
        return math.comb(dimension + kernel.degree - (kernel.coef0 == 0), kernel.degree)

    def transform(self, points: Floats) -> Floats:
        features = np.empty((len(points), self.size))
        _fill_products(np.ascontiguousarray(points), self.factors, self.scales, features)
        return features

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        across, down = (
            np.vander(axis, self.factors.shape[1] + 1, increasing=True)[:, powers]
            for axis, powers in zip((xs, ys), self.powers.T, strict=True)
        )
        values: Floats = (down * (weights * self.scales)) @ across.T
        return values

    @cached_property
    def powers(self) -> Indices:
        """Each feature's power of each input."""
        inputs = range(1, self._dimension + 1)
        return np.column_stack([(self.factors == entry).sum(axis=1) for entry in inputs])


def _products_at_once(points: Floats, factors: Indices, scales: Floats, features: Floats) -> None:
    entries = np.column_stack([np.ones(len(points)), points])
    features[:] = scales
    for factor in factors.T:
        features *= entries[:, factor]


@compiled_or(_products_at_once)
def _fill_products(points: Floats, factors: Indices, scales: Floats, features: Floats) -> None:
    """A batch of points at a time, with the points innermost so that the products vectorise."""
    entries, product = np.ones((points.shape[1] + 1, _BATCH)), np.empty(_BATCH)
    for start in range(0, len(points), _BATCH):
        batch, rows = points[start : start + _BATCH], features[start : start + _BATCH]
        for k in range(points.shape[1]):
            for i in range(len(batch)):
                entries[k + 1, i] = batch[i, k]
        for feature in range(len(scales)):
            product[:] = scales[feature]
            for factor in factors[feature]:
                for i in range(len(batch)):
                    product[i] *= entries[factor, i]
            for i in range(len(batch)):
                rows[i, feature] = product[i]


@lru_cache(maxsize=8)
def _monomials(dimension: int, degree: int, with_constant: bool) -> tuple[Indices, Floats]:
    """Each monomial's factors (0 is the constant), and in how many orders they can be taken."""
    entries = range(0 if with_constant else 1, dimension + 1)
    monomials = list(combinations_with_replacement(entries, degree))
    orderings = [
        math.factorial(degree) / math.prod(map(math.factorial, Counter(monomial).values()))
        for monomial in monomials
    ]
    return np.array(monomials), np.array(orderings)


def exact_features(kernel: Kernel, dimension: int, most: int) -> FeatureMap | None:
    """The kernel's own feature map, unless it is infinite or a polynomial of over `most` terms."""
    if kernel.name == "linear":
        return LinearFeatures(dimension)
    if kernel.name == "poly" and PolynomialFeatures.count(kernel, dimension) <= most:
        return PolynomialFeatures(kernel, dimension)
    return None


def kernel_error(features: FeatureMap, kernel: Kernel, points: Floats, seed: int) -> float:
    """The root mean square of z(x)·z(x′) − k(x, x′), over the pairs in a sample of the points."""
    if len(points) > _ERROR_SAMPLE:
        points = points[np.random.default_rng(seed).choice(len(points), _ERROR_SAMPLE, False)]
    sample = features.transform(points)
    errors = sample @ sample.T.copy() - kernel.matrix(points, points)
    return float(np.linalg.norm(errors)) / math.sqrt(max(len(points) * (len(points) - 1), 1))
