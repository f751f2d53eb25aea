"""The data that the solvers are timed on.

They were tuned on other generators in the plane, and on another seed in many dimensions.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.datasets import make_classification, make_friedman1

from svm_core.data import generate

SEED = 2027


@dataclass(frozen=True)
class Data:
    task: str
    X: np.ndarray
    y: np.ndarray


def in_the_plane(task: str, size: int, seed: int = SEED) -> Data:
    """Two rings that just overlap, or a noisy surface over two inputs."""
    if task == "classification":
        rings = generate("circles", size=size, noise=0.4, seed=seed)
        return Data(task, rings.X, rings.y)
    random = np.random.default_rng(seed)
    X = random.uniform(-1, 1, (size, 2))
    y = np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1]) + X[:, 1] / 2 + random.normal(0, 0.1, size)
    return Data(task, X, y)


def from_the_page(name: str, size: int) -> Data:
    """One of the page's sets, standardised, as its last class against the rest."""
    data = generate(name, size=size, seed=SEED)
    X = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0)
    return Data("classification", X, np.where(data.y == np.unique(data.y)[-1], 1, -1))


def in_many_dimensions(task: str, size: int, dimension: int, seed: int = SEED) -> Data:
    """scikit-learn's generators, standardised."""
    if task == "classification":
        X, labels = make_classification(
            size, dimension, n_informative=dimension // 2, flip_y=0.03, random_state=seed
        )
        y = 2 * labels - 1
    else:
        X, y = make_friedman1(size, dimension, noise=1, random_state=seed)
        y = (y - y.mean()) / y.std()
    return Data(task, np.ascontiguousarray((X - X.mean(axis=0)) / X.std(axis=0)), y)
