"""Random Fourier Features: a finite stand-in for the RBF kernel (Rahimi and Recht, 2007).

The kernel is the mean of cos(ω·(x − z)) over frequencies ω ~ N(0, 2γI). A cosine and a sine for
each of m frequencies give features with z(x)·z(x′) near that mean, and z(x)·z(x) = 1 exactly.

The frequencies are spread more evenly than independent draws would be. In the plane they lie on
a randomly turned golden-angle spiral, drawn from a wider normal and weighted back, so that the
tail is covered too. In more dimensions they come from a scrambled Sobol sequence.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from svm_core.arrays import Floats, blocks, compiled, compiled_or
from svm_core.kernels.features import FeatureMap

_WIDENING = 1.45
_GOLDEN = (math.sqrt(5) - 1) / 2
_SINE_SERIES = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(9, -1, -1))


class FourierFeatures(FeatureMap):
    """Cosines, then sines, of `size` / 2 frequencies. An odd size is rounded up."""

    def __init__(self, gamma: float, dimension: int, size: int, seed: int) -> None:
        sample = _even_sample if dimension <= 2 else _sobol_sample
        normals, self.amplitudes = sample(dimension, (size + 1) // 2, seed)
        self.frequencies = normals * (math.sqrt(2 * gamma) / math.tau)  # a column each, in turns
        self.size = 2 * len(self.amplitudes)

    def transform(self, points: Floats) -> Floats:
        features = np.empty((len(points), self.size))
        for block in blocks(len(points), self.size):
            _fill_waves(points[block] @ self.frequencies, self.amplitudes, features[block])
        return features

    def apply_on_grid(self, xs: Floats, ys: Floats, weights: Floats) -> Floats:
        # The angle-sum identities split each wave by axis, so the grid is one matrix product.
        count = len(self.amplitudes)
        of_cosine, of_sine = weights[:count], weights[count:]
        phases = np.arctan2(of_sine, of_cosine) / math.tau
        across, down = np.empty((len(xs), self.size)), np.empty((len(ys), self.size))
        _fill_waves(xs[:, None] * self.frequencies[0], self.amplitudes, across)
        _fill_waves(phases - ys[:, None] * self.frequencies[1], np.hypot(of_cosine, of_sine), down)
        return down @ across.T


def _sobol_sample(dimension: int, count: int, seed: int) -> tuple[Floats, Floats]:
    """Columns that stand for the standard normal, and the root of each one's weight.

    ω and −ω give the same wave, so only half of the directions need covering.
    """
    from scipy.special import ndtri  # SciPy is slow to import, and the plane never needs it
    from scipy.stats import qmc

    uniform = qmc.Sobol(dimension, rng=seed).random_base2((count - 1).bit_length())[:count]
    uniform += 2.0**-31  # never 0
    uniform[:, 0] /= 2
    return ndtri(uniform, out=uniform).T.copy(), np.full(count, count**-0.5)


@lru_cache(maxsize=32)
def _even_sample(dimension: int, count: int, seed: int) -> tuple[Floats, Floats]:
    """The same on a line or in the plane."""
    shift, index = np.random.default_rng(seed).random(), np.arange(count)
    if dimension == 1:
        shares = (index + 0.45 + shift / 10) / (2 * count)
        normals = np.array([[NormalDist(0, _WIDENING).inv_cdf(share) for share in shares]])
    else:
        radii = _WIDENING * np.sqrt(-2 * np.log((index + 0.5) / count))
        angles = math.pi * (index * _GOLDEN + shift)
        normals = radii * np.array([np.cos(angles), np.sin(angles)])
    weights = np.exp((normals**2).sum(axis=0) * (_WIDENING**-2 - 1) / 2)
    return normals, np.sqrt(weights / weights.sum())


@compiled
def _sine(turns: float) -> float:
    """sin(2π · turns) without a call or a branch, so that loops around it vectorise."""
    within = turns - np.floor(turns + 0.5)
    angle = math.tau * math.copysign(min(abs(within), 0.5 - abs(within)), within)
    series = 0.0
    for coefficient in _SINE_SERIES:
        series = series * (angle * angle) + coefficient
    return series * angle


def _waves_at_once(turns: Floats, amplitudes: Floats, waves: Floats) -> None:
    angles = math.tau * (turns - np.floor(turns + 0.5))
    waves[:] = np.hstack([amplitudes * np.cos(angles), amplitudes * np.sin(angles)])


@compiled_or(_waves_at_once)
def _fill_waves(turns: Floats, amplitudes: Floats, waves: Floats) -> None:
    count = turns.shape[1]
    for i in range(len(turns)):
        cosines, sines = waves[i, :count], waves[i, count:]
        for j in range(count):
            cosines[j] = amplitudes[j] * _sine(turns[i, j] + 0.25)
            sines[j] = amplitudes[j] * _sine(turns[i, j])
