"""Random Fourier Features: a finite stand-in for the RBF kernel (Rahimi and Recht, 2007).

The kernel is the mean of cos(ω·(x − z)) over frequencies ω ~ N(0, 2γI). A cosine and a sine for
each of m frequencies give features with z(x)·z(z) near that mean, and z(x)·z(x) = 1 exactly.
The frequencies come from a scrambled Sobol sequence, which covers the normal more evenly than
independent draws do.
"""

import math
from functools import lru_cache

import numpy as np
from scipy.special import ndtri
from scipy.stats import qmc

from svm_core.arrays import Floats, compiled
from svm_core.features import FeatureMap
from svm_core.kernels import Kernel

TARGET_ERROR = 0.003
_FEWEST, _MOST = 64, 4096  # the sizes that "auto" chooses between
_ERROR_SAMPLE = 200
_SINE_SERIES = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(9, -1, -1))


class FourierFeatures(FeatureMap):
    """Cosines, then sines, of `size` / 2 frequencies. An odd size is rounded up."""

    def __init__(self, gamma: float, dimension: int, size: int, seed: int) -> None:
        count = (size + 1) // 2
        normals = _sobol_normals(dimension, (count - 1).bit_length(), seed)[:count]
        self._frequencies = np.ascontiguousarray(normals.T) * (math.sqrt(2 * gamma) / math.tau)
        self._amplitude = count**-0.5
        self.size = 2 * count

    def transform(self, points: Floats) -> Floats:
        return _waves(points @ self._frequencies, self._amplitude)

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        # The angle-sum identities split each wave by axis, so the grid is one matrix product.
        across = _waves(np.outer(xs, self._frequencies[0]), self._amplitude)
        cosines, sines = np.hsplit(_waves(np.outer(ys, self._frequencies[1]), 1.0), 2)
        of_cosine, of_sine = np.split(weights, 2)
        down = [of_cosine * cosines + of_sine * sines, of_sine * cosines - of_cosine * sines]
        return np.hstack(down) @ across.T


def fit_features(
    kernel: Kernel, points: Floats, size: int | None, most: int, seed: int
) -> tuple[FourierFeatures, float]:
    """Features of the given size, or else enough (up to `most`) for the target error.

    Also returns their error: the root mean square of z(x)·z(z) − k(x, z) over the pairs of
    distinct points in a sample of the data.
    """
    if len(points) > _ERROR_SAMPLE:
        points = np.random.default_rng(seed).choice(points, _ERROR_SAMPLE, replace=False)
    truth = kernel.matrix(points, points)
    largest = size or min(most - most % 2, _MOST)
    trial = size or min(_FEWEST, largest)
    while True:
        features = FourierFeatures(kernel.gamma, points.shape[1], trial, seed)
        sample = features.transform(points)
        pairs = max(len(points) * (len(points) - 1), 1)
        error = float(np.linalg.norm(sample @ sample.T - truth)) / math.sqrt(pairs)
        if error <= TARGET_ERROR or trial >= largest:
            return features, error
        # The error falls no faster than 1 / size, so a size far too small can be leapt over.
        trial = min(trial * (4 if error > 4 * TARGET_ERROR else 2), largest)


@lru_cache(maxsize=32)
def _sobol_normals(dimension: int, log_count: int, seed: int) -> Floats:
    uniform = qmc.Sobol(dimension, rng=seed).random_base2(log_count) + 2.0**-31  # never 0
    # ω and −ω give the same wave, so only half of the directions need covering.
    if dimension == 2:
        radii, angles = np.sqrt(-2 * np.log(uniform[:, :1])), math.pi * uniform[:, 1:]
        return np.hstack([radii * np.cos(angles), radii * np.sin(angles)])
    uniform[:, 0] /= 2
    return ndtri(uniform)


@compiled
def _sine(turns: float) -> float:
    """sin(2π · turns) without a call or a branch, so that loops around it vectorise."""
    within = turns - np.floor(turns + 0.5)
    angle = math.tau * math.copysign(min(abs(within), 0.5 - abs(within)), within)
    series = 0.0
    for coefficient in _SINE_SERIES:
        series = series * (angle * angle) + coefficient
    return series * angle


@compiled
def _waves(turns: Floats, amplitude: float) -> Floats:
    count = turns.shape[1]
    waves = np.empty((len(turns), 2 * count))
    for i in range(len(turns)):
        cosines, sines = waves[i, :count], waves[i, count:]
        for j in range(count):
            cosines[j] = amplitude * _sine(turns[i, j] + 0.25)
            sines[j] = amplitude * _sine(turns[i, j])
    return waves
