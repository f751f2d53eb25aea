"""Where a decomposition gets its kernel values, and how large its working sets may be."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, Indices
from svm_core.kernels import Linear, Rbf
from svm_core.lanes import aligned, padded
from svm_core.solvers.exact.row_cache import RowCache, add_rows
from svm_core.solvers.exact.rows_on_demand import RowsOnDemand, none_yet
from svm_core.solvers.exact.selection import MOST_POINTS
from svm_core.spaces import FeatureSpace, KernelSpace, Space

WHOLE = 400  # a problem of up to this many points is its own working set
_FRESH_SHARE, _FEWEST_FRESH, _MOST_FRESH = 1 / 12, 200, 768  # of the points, in each working set
_FEWEST_ON_DEMAND, _MOST_ON_DEMAND = 64, 512  # rows
_ON_DEMAND_PART = 4  # of the memory, since the table outlives the start of the working sets
_CACHED_INPUTS = 1 << 17  # numbers, all of which each such row reads
_SQUARES = 3  # held at once for a working set: its kernel matrix, a factor and a copy


@dataclass(frozen=True)
class KernelValues:
    gram: Callable[[Indices], Floats]  # the kernel matrix of a working set
    values: Callable[[Floats], Floats]  # Kβ
    whole: bool  # whether the working set is every point
    capacity: int  # the most points in a working set
    fresh: int  # how many violators join each one
    on_demand: RowsOnDemand | None = None  # with it, `gram` is a table that SMO fills as it goes


def values_on_demand(space: Space, memory: int) -> KernelValues | None:
    """For a start from β = 0, where the kernel is RBF and the points stay in the cache."""
    count = len(space.diagonal)
    room = min(memory // _ON_DEMAND_PART // padded(count), _MOST_ON_DEMAND)
    if not (
        HAS_NUMBA
        and WHOLE < count <= MOST_POINTS
        and room >= _FEWEST_ON_DEMAND
        and isinstance(space, KernelSpace)
        and isinstance(space.kernel, Rbf)
        and isinstance(space.points, np.ndarray)
        and space.points.size <= _CACHED_INPUTS
    ):
        return None
    table, rows = aligned(room, count), none_yet(space.points, space.kernel.gamma, room)

    def values(dual_coef: Floats) -> Floats:
        sums, moved = np.zeros(count), dual_coef.nonzero()[0]
        add_rows(table, rows.slots[moved], dual_coef[moved], sums, 0)
        return sums

    return KernelValues(lambda _: table, values, True, count, 0, rows)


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
