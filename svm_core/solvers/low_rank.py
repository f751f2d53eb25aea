"""Explicit features for a kernel that has none, by pivoted Cholesky factorisation."""

from collections.abc import Generator

import numpy as np

from svm_core.arrays import Floats
from svm_core.solvers.protocol import SLICE_WORK
from svm_core.spaces import KernelSpace


def factorise(space: KernelSpace, error: float, most: int) -> Generator[None, None, Floats | None]:
    """Rows L with every entry of K − LᵀL within `error`, or None if that takes over `most` rows.

    Each row explains the point that the rows so far explain worst. Yields between slices of work.
    """
    count = len(space.points)
    factor = np.empty((most, count))
    unexplained = space.diagonal.copy()
    work = 0
    for rank in range(most):
        pivot = int(unexplained.argmax())
        if rank and unexplained[pivot] <= error:
            return factor[:rank]
        row = space.kernel.matrix(space.points[pivot : pivot + 1], space.points)[0]
        row -= factor[:rank, pivot] @ factor[:rank]
        factor[rank] = row / np.sqrt(unexplained[pivot])
        unexplained -= factor[rank] ** 2
        work += count * (rank + 10 * space.points.shape[1])
        if work > SLICE_WORK:
            work = 0
            yield
    return None
