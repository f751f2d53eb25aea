"""Training: run each machine's solver under the certificate, and report real iterates."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.model import Model
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB
from svm_core.training.frames import MOST_FRAMES, watch
from svm_core.training.loop import Training

__all__ = ["MEMORY_MB", "Training", "fit", "train", "warm_up"]


def fit(X: NDArray[Any], y: NDArray[Any] | None, settings: Settings, **options: Any) -> Model:
    """The final model. `Training` lists the options."""
    return Training(X, y, settings, **options).finish()


def train(
    X: NDArray[Any],
    y: NDArray[Any] | None,
    settings: Settings,
    *,
    record: bool = False,
    **options: Any,
) -> Iterator[Model]:
    """Yield the final model; with `record`, up to 100 real iterates before it."""
    return watch(Training(X, y, settings, **options), MOST_FRAMES if record else 0)


def warm_up() -> None:
    """Compile every inner loop, or load it from the cache, by solving small problems."""
    X = np.random.default_rng(0).normal(size=(900, 3))
    y = X[:, 0] * X[:, 1] > X[:, 2]
    plane = X[:, :2].copy()
    model = fit(plane, y, Settings(solver="exact"))
    model.decision_grid(X[0], X[1])
    model.decision(np.tile(plane, (5, 1)))  # enough points for the lattice
    fit(plane, y, Settings(solver="exact", kernel="poly", degree=1))
    fit(X[:20], y[:20], Settings(solver="exact"))
    fit(plane[:200], y[:200], Settings(solver="exact", gamma=1e3)).decision(plane[:9])  # many free
    wide = np.random.default_rng(0).uniform(size=(2100, 80))
    fit(wide, wide[:, 0] > 0.5, Settings(solver="exact", C=100))  # in working sets
    fit(wide[:450, :32], wide[:450, 0] > 0.5, Settings(solver="exact", kernel="linear"))
    fit(plane[:20], y[:20], Settings(kernel="laplacian"))
    fit(X[:20] * 100, y[:20], Settings(solver="exact", gamma=1))  # distances taken one by one
    for update in ("variance_reduced", "plain"):
        fit(plane[:20], y[:20], Settings(update=update, epochs=1))
