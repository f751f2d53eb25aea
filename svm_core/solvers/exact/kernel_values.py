"""Where a decomposition gets its kernel values, and how large its working sets may be."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.kernels import Linear
from svm_core.solvers.exact.row_cache import RowCache
from svm_core.solvers.exact.selection import MOST_POINTS
from svm_core.spaces import FeatureSpace, KernelSpace, Space

WHOLE = 400  # a problem of up to this many points is its own working set
_FRESH_SHARE, _FEWEST_FRESH, _MOST_FRESH = 1 / 12, 200, 768  # of the points, in each working set
_SQUARES = 3  # held at once for a working set: its kernel matrix, a factor and a copy


@dataclass(frozen=True)
class KernelValues:
    gram: Callable[[Indices], Floats]  # the kernel matrix of a working set
    values: Callable[[Floats], Floats]  # Kβ
    whole: bool  # whether the working set is every point
    capacity: int  # the most points in a working set
    fresh: int  # how many violators join each one


def kernel_values(space: Space, memory: int) -> KernelValues:
    """Past two inputs kernel values are costly, and memory that a working set spares keeps them."""
    count = len(space.diagonal)
    if count <= WHOLE:
        whole = space.gram(np.arange(count))
        values = whole.dot if isinstance(space, KernelSpace) else space.values
        return KernelValues(lambda _: whole, values, True, count, 0)
    capacity = min(max(math.isqrt(memory // _SQUARES), WHOLE), MOST_POINTS)
    fresh = min(max(int(count * _FRESH_SHARE), _FEWEST_FRESH), _MOST_FRESH, capacity // 2)
    # A linear sum goes through w, and a sum in the plane is quick already.
    if (
        isinstance(space, FeatureSpace)
        or isinstance(space.kernel, Linear)
        or space.points.shape[1] <= 2
    ):
        return KernelValues(space.gram, space.values, False, capacity, fresh)
    cache = RowCache(space, memory)

    def gram(rows: Indices) -> Floats:
        cache.shrink(memory - _SQUARES * len(rows) ** 2)
        return cache.gram(rows)

    return KernelValues(gram, cache.values, False, capacity, fresh)
