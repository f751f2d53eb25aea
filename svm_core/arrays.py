"""Array types, and the one seam to numba. Without numba, the same code runs as plain Python."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

try:
    import numba
except ImportError:
    HAS_NUMBA = False
else:
    HAS_NUMBA = True

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

ROUNDING = float(np.finfo(np.float64).eps)
VANISHING = -100.0  # below it an exponential is 0, which keeps slow subnormal numbers away
_BLOCK_ENTRIES = 1 << 17  # 1 MB of numbers, which stays in the processor's cache
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
}

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function, **extra: Any) -> _Function:
    """Compile with numba. Sums may be reordered to vectorise, but ∞ and NaN keep their meaning.

    To call a compiled function of another file, import the function itself, not its module.
    """
    if not HAS_NUMBA:
        return function
    # numba's cache misses a change to a callee in another file, but it does go by the name.
    function.__qualname__ += f"_{_imports_checksum(function):x}"
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS | extra)(function))
    except RuntimeError:  # no folder for the cache can be written
        return cast(_Function, numba.njit(**_OPTIONS | extra)(function))


def compiled_step(function: _Function) -> _Function:
    """`compiled`, for a function that makes no arrays.

    It need not count references to them, so a step written in helpers is as quick as one loop.
    """
    return compiled(function, _nrt=False, forceinline=True)


def compiled_brief(function: _Function) -> _Function:
    """`compiled`, for microseconds of work. It keeps Python's lock, which takes longer to pass on.

    NumPy lets the lock go in every call, so this is also how a solver's bookkeeping suits threads.
    """
    return compiled(function, nogil=False)


def compiled_or(plain: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """Compile a loop, or without numba use `plain`: the NumPy expression that does the same."""

    def choose(loop: _Function) -> _Function:
        return compiled(loop, forceinline=True) if HAS_NUMBA else cast(_Function, plain)

    return choose


def _imports_checksum(function: Callable[..., Any]) -> int:
    """Of the other files whose compiled functions this one's file imports, and so on from those."""
    stamps = {
        f"{callee.__qualname__} {_file_checksum(callee.__code__.co_filename)}"
        for value in function.__globals__.values()
        if isinstance(value, numba.core.dispatcher.Dispatcher)
        and (callee := value.py_func).__module__ != function.__module__
    }
    return zlib.crc32("".join(sorted(stamps)).encode())


@cache
def _file_checksum(path: str) -> int:
    return zlib.crc32(Path(path).read_bytes())


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows into slices, each small enough to expand to `width` numbers a row."""
    size = max(64, _BLOCK_ENTRIES // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))


@compiled_or(lambda rows: rows[0] + (rows - rows[0]).mean(axis=0))
def column_means(rows: Floats) -> Floats:
    """Taken relative to the first row, so that a constant column's mean is exactly its value."""
    means = np.zeros(rows.shape[1])
    for i in range(len(rows)):
        for k in range(len(means)):
            means[k] += rows[i, k] - rows[0, k]
    for k in range(len(means)):
        means[k] = rows[0, k] + means[k] / len(rows)
    return means
