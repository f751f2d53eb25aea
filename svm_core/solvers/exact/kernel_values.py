"""Where a decomposition gets its kernel values, and how large its working sets may be."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, Indices
from svm_core.kernels import Linear, Rbf
from svm_core.lanes import padded
from svm_core.problem import Problem
from svm_core.solvers.exact.kernel_rows import (
    ROWS_PER_STEP,
    KernelRows,
    all_rows,
    rbf_rows_on_demand,
)
from svm_core.solvers.exact.row_cache import RowCache, add_rows
from svm_core.solvers.exact.selection import MOST_POINTS
from svm_core.spaces import FeatureSpace, KernelSpace, Space

WHOLE = 400  # a problem of up to this many points is its own working set
_FRESH_SHARE, _FEWEST_FRESH, _MOST_FRESH = 1 / 12, 200, 768  # of the points, in each working set
_FEWEST_ON_DEMAND, _MOST_ON_DEMAND = 64, 512  # rows
_ALL_ON_DEMAND = 1024  # points, up to which there is room for every row
_ON_DEMAND_PART = 4  # of the memory, since the table outlives the start of the working sets
_CACHED_INPUTS = 1 << 17  # numbers, all of which each such row reads
_SQUARES = 3  # held at once for a working set: its kernel matrix, a factor and a copy


@dataclass(frozen=True)
class KernelValues:
    rows: Callable[[Indices], KernelRows]  # the kernel matrix of a working set
    values: Callable[[Floats], Floats]  # Kβ
    whole: bool  # whether the working set is every point
    capacity: int  # the most points in a working set
    fresh: int  # how many violators join each one


def values_on_demand(problem: Problem, memory: int) -> KernelValues | None:
    """For a start from β = 0, where the kernel is RBF and the points stay in the cache."""
    space, count = problem.space, len(problem.targets)
    most_rows = count + ROWS_PER_STEP if count <= _ALL_ON_DEMAND else _MOST_ON_DEMAND
    room = min(memory // _ON_DEMAND_PART // padded(count), most_rows)
    most_points = _MOST_ON_DEMAND if problem.two_sided else MOST_POINTS  # a tube needs most rows
    if not (
        HAS_NUMBA
        and WHOLE < count <= most_points
        and room >= _FEWEST_ON_DEMAND
        and isinstance(space, KernelSpace)
        and isinstance(space.kernel, Rbf)
        and isinstance(space.points, np.ndarray)
        and space.points.size <= _CACHED_INPUTS
    ):
        return None
    K = rbf_rows_on_demand(space.points, float(space.kernel.gamma), room)

    def values(dual_coef: Floats) -> Floats:
        sums, moved = np.zeros(count), dual_coef.nonzero()[0]
        add_rows(K.table, K.slots[moved], dual_coef[moved], sums, 0)
        return sums

    return KernelValues(lambda _: K, values, True, count, 0)


def kernel_values(space: Space, memory: int) -> KernelValues:
    """Past two inputs kernel values are costly, and memory that a working set spares keeps them."""
    count = len(space.diagonal)
    if count <= WHOLE:
        K = all_rows(space.gram(np.arange(count)))
        values = K.table.dot if isinstance(space, KernelSpace) else space.values
        return KernelValues(lambda _: K, values, True, count, 0)
    capacity = min(max(math.isqrt(memory // _SQUARES), WHOLE), MOST_POINTS)
    fresh = min(max(int(count * _FRESH_SHARE), _FEWEST_FRESH), _MOST_FRESH, capacity // 2)
    # A linear sum goes through w, and a sum in the plane is quick already.
    if (
        isinstance(space, FeatureSpace)
        or isinstance(space.kernel, Linear)
        or space.points.shape[1] <= 2
    ):
        return KernelValues(
            lambda rows: all_rows(space.gram(rows)), space.values, False, capacity, fresh
        )
    cache = RowCache(space, memory)

    def of_working_set(rows: Indices) -> KernelRows:
        cache.shrink(memory - _SQUARES * len(rows) ** 2)
        return all_rows(cache.gram(rows))

    return KernelValues(of_working_set, cache.values, False, capacity, fresh)
