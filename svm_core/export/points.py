"""The data that an export holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats


@dataclass(frozen=True)
class NamedPoints:
    """Training and test points in the user's order. A model of them was fitted on `X[~test]`."""

    X: NDArray[Any]  # raw cells
    y: NDArray[Any] | None  # None with one class
    test: Flags
    columns: Sequence[str]
    target: str
    weights: Floats | None = None  # of the training points
