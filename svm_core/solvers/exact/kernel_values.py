"""Where a decomposition gets its kernel values, and how large its working sets may be."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.solvers.exact.row_cache import RowCache
from svm_core.solvers.exact.selection import MOST_POINTS
from svm_core.spaces import KernelSpace, Space

WHOLE = 400  # a problem of up to this many points is its own working set
_WHOLE_IF_COSTLY = 1100  # the same, where kernel values are worth keeping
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
    """Past two inputs kernel values are costly, and two thirds of the memory keep rows of them."""
    count = len(space.diagonal)
    costly = isinstance(space, KernelSpace) and space.points.shape[1] > 2
    working = memory // 3 if costly else memory
    capacity = min(max(math.isqrt(working // _SQUARES), WHOLE), MOST_POINTS)
    if count <= min(_WHOLE_IF_COSTLY if costly else WHOLE, capacity):
        gram = space.gram(np.arange(count))
        values = gram.dot if isinstance(space, KernelSpace) else space.values
        return KernelValues(lambda _: gram, values, True, count, 0)
    fresh = min(max(int(count * _FRESH_SHARE), _FEWEST_FRESH), _MOST_FRESH, capacity // 2)
    if costly and isinstance(space, KernelSpace):
        cache = RowCache(space, memory - working)
        return KernelValues(space.gram, cache.values, False, capacity, fresh)
    return KernelValues(space.gram, space.values, False, capacity, fresh)
