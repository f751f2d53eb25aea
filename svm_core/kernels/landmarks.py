"""Landmark features: the kernel, as seen from some of the training points (Nyström's method).

With K among the landmarks factored as LLᵀ, z(x) = L⁻¹·k(landmarks, x). Any w·z(x) is then a sum of
true kernel values, so it fades away from the data as the exact model does. Waves never fade.

The landmarks are the pivots of a Cholesky factorisation of the whole K, drawn a block at a time
from the points that are worst explained so far (Chen, Epperly, Tropp and Webber, 2022).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Indices, blocks
from svm_core.kernels import Kernel
from svm_core.kernels.features import FeatureMap

_BLOCK = 64
_STABLE_PIVOT = 0.01  # of the largest that is left; a smaller one would magnify rounding


@dataclass
class LandmarkFeatures(FeatureMap):
    kernel: Kernel
    rows: Indices  # which of the training points the landmarks are
    points: Floats
    whitening: Floats  # L⁻ᵀ

    def __post_init__(self) -> None:
        self.size = len(self.rows)

    def transform(self, points: Floats) -> Floats:
        features = np.empty((len(points), self.size))
        for block in blocks(len(points), _BLOCK):
            features[block] = self.kernel.matrix(points[block], self.points) @ self.whitening
        return features

    def apply(self, points: Floats, weights: Floats) -> Floats:
        return self.kernel.weighted_sum(self.points, self.whitening @ weights, points)

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        return self.kernel.grid_sum(self.points, self.whitening @ weights, xs, ys)


def choose_landmarks(
    kernel: Kernel, points: Floats, error: float, most: int, should_stop: Callable[[], bool]
) -> tuple[LandmarkFeatures, bool]:
    """Enough landmarks, up to `most`, that no entry of K is missed by more than `error`.

    Also returns whether they are enough.
    """
    random, most = np.random.default_rng(0), min(most, len(points))
    factor = np.empty((most, len(points)))  # K ≈ factorᵀ·factor
    unexplained = kernel.diagonal(points)
    rows: list[int] = []
    while len(rows) < most and unexplained.max() > error and not (rows and should_stop()):
        drawn = random.choice(len(points), _BLOCK, p=unexplained / unexplained.sum())
        drawn, done = np.union1d(drawn, [unexplained.argmax()]), len(rows)
        rest = kernel.matrix(points[drawn], points) - factor[:done, drawn].T @ factor[:done]
        rest[np.arange(len(drawn)), drawn] = unexplained[drawn]
        least = max(error, _STABLE_PIVOT * unexplained.max())
        kept, lower = _pivots(rest[:, drawn], least, most - done)
        fresh = factor[done : done + len(kept)] = np.linalg.inv(lower) @ rest[kept]
        rows += drawn[kept].tolist()
        unexplained = np.maximum(unexplained - np.einsum("ij,ij->j", fresh, fresh), 0)
        unexplained[rows] = 0
    whitening = np.asarray(np.linalg.inv(np.triu(factor[: len(rows), rows])), np.float64)
    features = LandmarkFeatures(kernel, np.array(rows), points[rows], whitening)
    return features, bool(unexplained.max() <= error)


def _pivots(matrix: Floats, least: float, most: int) -> tuple[list[int], Floats]:
    """Cholesky's method, largest pivot first: the pivots over `least`, and their factor L."""
    kept: list[int] = []
    columns = []
    while len(kept) < most and matrix[pivot := int(matrix.diagonal().argmax()), pivot] > least:
        column = matrix[pivot] / math.sqrt(matrix[pivot, pivot])
        matrix -= column[:, None] * column
        kept.append(pivot)
        columns.append(column)
    return kept, np.tril(np.array(columns).T[kept])
