"""The shapes of the generated sets. Each draws `size` points with a noise from 0 to 1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Points = tuple[Floats, NDArray[Any]]
Shape = Callable[[Generator, int, float], Points]

# Turns (across, along) a slanted street into (x₁, x₂).
_SLANT = np.array([[0.8, 0.6], [-0.6, 0.8]])


def _signs(size: int, positive_share: float = 0.5) -> NDArray[np.int64]:
    positives = max(2, round(size * positive_share))
    return np.where(np.arange(size) < size - positives, -1, 1)


def _cloud(rng: Generator, size: int) -> Floats:
    """Standard normal points in the plane, cut off at radius 2.5 so that none strays far."""
    radius = np.sqrt(-2 * np.log1p(rng.random(size) * np.expm1(-(2.5**2) / 2)))
    return _polar(radius, rng.uniform(0, 2 * np.pi, size))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _evenly(rng: Generator, size: int) -> Floats:
    """One number from each of `size` equal steps of [0, 1], so that a curve has no holes."""
    return (np.arange(size) + rng.random(size)) / size


def _along_each_class(rng: Generator, y: NDArray[np.int64]) -> Floats:
    return np.concatenate([_evenly(rng, count) for count in np.unique_counts(y).counts])


def separable(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    # At full noise a cloud reaches 0.525 across, so the street between them never closes.
    X = _cloud(rng, size) * [0.13 + 0.08 * noise, 0.3] + np.outer(y, [0.55, 0])
    return X @ _SLANT, y


def overlapping(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    X = _cloud(rng, size) * [0.22 + 0.3 * noise, 0.36] + np.outer(y, [0.36, 0])
    return X @ _SLANT, y


def imbalanced(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size, positive_share=0.1)
    rare = (y > 0)[:, None]
    X = _cloud(rng, size) * np.where(rare, 0.17, 0.34) * (0.8 + noise)
    return (X + np.where(rare, [0.38, 0], [-0.16, 0])) @ _SLANT, y


def circles(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    X = _polar(np.where(y > 0, 0.36, 0.88), 2 * np.pi * _along_each_class(rng, y))
    return X + 0.3 * noise * _cloud(rng, size), y


def moons(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    arc = _polar(0.66, np.pi * _along_each_class(rng, y)) - [0.33, 0.14]
    return -y[:, None] * arc + 0.35 * noise * _cloud(rng, size), y


def xor(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    side = np.where(np.arange(size) % 2, 1, -1)
    corners = 0.55 * np.column_stack([side, side * y])
    return corners + (0.12 + 0.3 * noise) * _cloud(rng, size), y


def spirals(rng: Generator, size: int, noise: float) -> Points:
    y = _signs(size)
    # The square root spaces the points evenly along an arm.
    radius = np.sqrt(0.01 + 1.1 * _along_each_class(rng, y))
    arm = _polar(radius, 2.6 * np.pi * radius)
    return y[:, None] * arm + 0.16 * noise * _cloud(rng, size), y


def blobs(rng: Generator, size: int, noise: float) -> Points:
    y = np.arange(size) % 4
    centres = np.array([[-0.58, 0.42], [0.38, 0.62], [0.6, -0.36], [-0.34, -0.58]])
    return centres[y] + (0.13 + 0.3 * noise) * _cloud(rng, size), y + 1


def _with_strays(rng: Generator, usual: Floats) -> Points:
    """Unlabelled points, of which one in sixteen is scattered anywhere."""
    strays = rng.choice(len(usual), max(1, len(usual) // 16), replace=False)
    usual[strays] = rng.uniform(-1.15, 1.15, (strays.size, 2))
    return usual, np.ones(len(usual), np.int64)


def clusters(rng: Generator, size: int, noise: float) -> Points:
    centres = np.array([[-0.48, -0.36], [0.5, 0.42]])[np.arange(size) % 2]
    return _with_strays(rng, centres + (0.13 + 0.2 * noise) * _cloud(rng, size))


def ring(rng: Generator, size: int, noise: float) -> Points:
    circle = _polar(0.72, 2 * np.pi * _evenly(rng, size))
    return _with_strays(rng, circle + 0.3 * noise * _cloud(rng, size))


def crescent(rng: Generator, size: int, noise: float) -> Points:
    arc = _polar(0.75, np.pi * _evenly(rng, size)) - [0, 0.35]
    return _with_strays(rng, arc + (0.04 + 0.25 * noise) * _cloud(rng, size))


def _noisy(curve: Callable[[Floats], Floats]) -> Shape:
    def shape(rng: Generator, size: int, noise: float) -> Points:
        x = 2.2 * _evenly(rng, size) - 1.1
        return x[:, None], curve(x) + 0.45 * noise * _cloud(rng, size)[:, 0]

    return shape


line = _noisy(lambda x: 0.65 * x + 0.1)
sine = _noisy(lambda x: 0.75 * np.sin(np.pi * x))
sinc = _noisy(lambda x: 1.2 * np.sinc(3 * x) - 0.3)
step = _noisy(lambda x: np.where(x > 0, 0.6, -0.6))


def outliers(rng: Generator, size: int, noise: float) -> Points:
    """A line with one point in twenty far below its upper end, where least squares would bend."""
    X, t = line(rng, size, noise)
    wild = rng.choice(np.flatnonzero(X[:, 0] > 0.2), max(1, size // 20), replace=False)
    t[wild] = rng.uniform(-1.1, -0.5, wild.size)
    return X, t
