"""From the user's rows to the points that the solvers work on, and from their values back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import ROUNDING, Floats, column_means, compiled_or
from svm_core.errors import InputError
from svm_core.kernels import KERNELS
from svm_core.model.encoding import Encoding, fit_encoding
from svm_core.settings import LARGEST_INPUT, Settings
from svm_core.sparse import Points, SparseRows
from svm_core.tasks import TASKS


@dataclass(frozen=True)
class Scaling:
    """Inputs and targets are centred wherever that leaves the model alone, to keep digits."""

    input_offset: Floats  # these two have an entry for each encoded input
    input_scale: Floats
    target_offset: float = 0.0
    target_scale: float = 1.0
    encoding: Encoding | None = None

    def encoded(self, X: NDArray[Any]) -> Floats:
        """Raw rows as numbers, still in the user's units."""
        return X if self.encoding is None else self.encoding.encode(X)

    def inputs(self, X: NDArray[Any]) -> Floats:
        """Raw rows as points in working units."""
        points: Floats = self.scaled(self.encoded(X))
        return points

    def scaled(self, numbers: Points) -> Any:
        if isinstance(numbers, SparseRows):
            return numbers.shifted_and_scaled(self.input_offset, self.input_scale)
        points = np.array(numbers, np.float64, order="C")
        _shift_and_scale(points, self.input_offset, self.input_scale)
        return points

    def outputs(self, values: Floats) -> Floats:
        unchanged = self.target_scale == 1 and self.target_offset == 0
        return values if unchanged else values * self.target_scale + self.target_offset


def fit_scaling(X: NDArray[Any], targets: Floats | None, settings: Settings) -> Scaling:
    """Fit to the raw training rows. `targets` is None unless they are numbers to regress on."""
    encoding = None
    if settings.categorical or settings.impute or X.dtype.kind not in "fiub":
        encoding = fit_encoding(X, settings.categorical, settings.impute)
        X = encoding.encode(X)
    check_size(X, "X")
    offset, scale = _offset_and_scale(X, settings)
    if encoding:
        offset[encoding.one_hot], scale[encoding.one_hot] = 0.0, 1.0
    if targets is None:
        return Scaling(offset, scale, encoding=encoding)
    check_size(targets, "y")
    mean = column_means(targets.astype(np.float64).reshape(-1, 1))
    spread = _spreads(targets[:, None], mean)[0] if settings.standardize else 1.0
    return Scaling(offset, scale, float(mean[0]), float(spread), encoding)


def check_size(values: Points, field: str) -> None:
    """Refuse NaN, infinities and numbers whose products would overflow."""
    cells = values.matrix.data if isinstance(values, SparseRows) else values
    if (
        cells.size
        and not -LARGEST_INPUT <= float(cells.min()) <= float(cells.max()) <= LARGEST_INPUT
    ):
        raise InputError(f"{field} must hold finite numbers within ±{LARGEST_INPUT:g}.", field)


def _offset_and_scale(X: Points, settings: Settings) -> tuple[Floats, Floats]:
    kernel, ones = KERNELS[settings.kernel], np.ones(X.shape[1])
    if isinstance(X, SparseRows):
        # Only a column with no zeros can lie far from the origin, and centring it costs nothing.
        means, spreads, full = X.column_moments
        scale = _unless_constant(spreads, means) if settings.standardize else ones
        return means * (full & kernel.shift_invariant), scale
    means = column_means(np.require(X, np.float64, ["C", "W"]))
    if settings.standardize:
        return means, _spreads(X, means)
    centrable = kernel.centrable if TASKS[settings.task].has_targets else kernel.shift_invariant
    return means if centrable else np.zeros_like(means), ones


def _spreads(rows: Floats, means: Floats) -> Floats:
    deviations = rows - means
    # In units of a power of two near the largest, so that tiny numbers' squares do not vanish.
    units = np.ldexp(1.0, np.frexp(np.abs(deviations).max(axis=0))[1])
    return _unless_constant((deviations / units).std(axis=0) * units, means)


def _unless_constant(spreads: Floats, means: Floats) -> Floats:
    """Each column's standard deviation, or 1 where the column is constant but for rounding."""
    return np.where(spreads > 4 * ROUNDING * np.abs(means), spreads, 1.0)


@compiled_or(lambda points, offset, scale: np.divide(points - offset, scale, out=points))
def _shift_and_scale(points: Floats, offset: Floats, scale: Floats) -> None:
    """In place. NumPy broadcasts over a few columns so slowly that it would dominate prediction."""
    for i in range(len(points)):
        for k in range(len(offset)):
            points[i, k] = (points[i, k] - offset[k]) / scale[k]
