"""Work shared among threads. The compiled loops and NumPy's products release Python's lock.

Everything runs on the caller's thread unless the caller has allowed more. The work is cut into
the same pieces either way, so results do not depend on the number of threads.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from numpy.typing import NDArray

THREAD_WORK = 10_000_000  # multiplications: the least work that repays waking a thread
_PARTIAL_SUMS = 8

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Helpers(ThreadPoolExecutor):
    def __init__(self, count: int) -> None:
        ids: list[int] = []
        super().__init__(max(count, 1), initializer=lambda: ids.append(threading.get_native_id()))
        self.count, self._ids = count, ids

    def keep_off_this_core(self) -> None:
        """In a virtual machine, Linux wakes a thread on its waker's core while another is idle."""
        if sys.platform == "linux":
            others = os.sched_getaffinity(0) - {_libc().sched_getcpu()}
            with suppress(OSError):  # there is no other core, or a sandbox forbids the choice
                for thread in self._ids:
                    os.sched_setaffinity(thread, others)


_helpers: ContextVar[_Helpers | None] = ContextVar("helpers", default=None)


@cache
def _libc() -> Any:
    import ctypes  # Pyodide may lack it

    return ctypes.PyDLL(None)


@contextmanager
def allow_threads(count: int) -> Iterator[None]:
    """Let `spread` use this many threads, counting the caller's. They start when first needed."""
    with _Helpers(count - 1) as pool:
        token = _helpers.set(pool)
        try:
            yield
        finally:
            _helpers.reset(token)


def spread(work: Callable[[_Item], _Result], items: Sequence[_Item], most: int) -> list[_Result]:
    """`work` of each item, on at most `most` threads. Inside it, `spread` uses no more."""
    pool = _helpers.get()
    helpers = min(pool.count if pool else 0, most - 1, len(items) - 1)
    if pool is None or helpers < 1:
        return [work(item) for item in items]
    waiting, results = list(enumerate(items))[::-1], {}

    def take_items() -> None:
        try:
            while True:
                try:
                    index, item = waiting.pop()
                except IndexError:
                    return
                results[index] = work(item)
        finally:
            waiting.clear()  # after an error or Ctrl-C, no thread starts another

    futures, token = [pool.submit(take_items) for _ in range(helpers)], _helpers.set(None)
    try:
        pool.keep_off_this_core()
        take_items()
    finally:
        _helpers.reset(token)
    for future in futures:
        if not future.cancel():  # one that has not started has nothing left to do
            future.result()
    return [results[index] for index in range(len(items))]


def spread_sum(
    work: Callable[[_Item], NDArray[Any]], items: Sequence[_Item], zero: NDArray[Any], most: int
) -> NDArray[Any]:
    """The sum of `work` over the items, added in the same order on any number of threads."""
    shares = [items[first::_PARTIAL_SUMS] for first in range(min(len(items), _PARTIAL_SUMS))]
    return sum(spread(lambda share: sum(map(work, share), zero), shares, most), zero)
