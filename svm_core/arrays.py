"""Array types, and the one way that inner loops are compiled."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

ROUNDING = float(np.finfo(np.float64).eps)
_BLOCK_ENTRIES = 1 << 17  # 1 MB of numbers, which stays in the processor's cache

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile with numba. Sums may be reordered to vectorise, but ∞ and NaN keep their meaning.

    numba's cache misses a change to a callee in another file, so compiled functions that call
    each other share a file.
    """
    options = {"reassoc", "contract", "nsz"}
    jit = numba.njit(cache=True, nogil=True, fastmath=options, error_model="numpy")
    return cast(_Function, jit(function))


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows into slices, each small enough to expand to `width` numbers a row."""
    size = max(64, _BLOCK_ENTRIES // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))
