"""From the user's units to the ones that the solvers work in, and back."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import ROUNDING, Floats, column_means, compiled
from svm_core.kernels import KERNELS
from svm_core.settings import Settings


@dataclass(frozen=True)
class Scaling:
    """Inputs and targets are centred wherever that leaves the model alone, to keep digits."""

    input_offset: Floats
    input_scale: Floats
    target_offset: float = 0.0
    target_scale: float = 1.0

    def inputs(self, X: Floats) -> Floats:
        points = np.array(X, np.float64, order="C")
        _shift_and_scale(points, self.input_offset, self.input_scale)
        return points

    def outputs(self, values: Floats) -> Floats:
        unchanged = self.target_scale == 1 and self.target_offset == 0
        return values if unchanged else values * self.target_scale + self.target_offset


def fit_scaling(X: Floats, targets: Floats | None, settings: Settings) -> Scaling:
    """Fit to the training rows. `targets` is None for classification."""
    means = column_means(np.require(X, np.float64, ["C", "W"]))
    offset = (
        means
        if settings.standardize or KERNELS[settings.kernel].centrable
        else np.zeros_like(means)
    )
    scale = _spreads(X, means) if settings.standardize else np.ones(len(means))
    if targets is None:
        return Scaling(offset, scale)
    mean = column_means(targets.astype(np.float64).reshape(-1, 1))
    spread = _spreads(targets[:, None], mean)[0] if settings.standardize else 1.0
    return Scaling(offset, scale, float(mean[0]), float(spread))


def _spreads(rows: Floats, means: Floats) -> Floats:
    """Each column's standard deviation, or 1 where the column is constant but for rounding."""
    spreads = (rows - means).std(axis=0)
    return np.where(spreads > 4 * ROUNDING * np.abs(means), spreads, 1.0)


@compiled
def _shift_and_scale(points: Floats, offset: Floats, scale: Floats) -> None:
    """In place. NumPy broadcasts over a few columns so slowly that it would dominate prediction."""
    for i in range(len(points)):
        for k in range(len(offset)):
            points[i, k] = (points[i, k] - offset[k]) / scale[k]
