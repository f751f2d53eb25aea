"""Work shared among threads. The compiled loops and NumPy's products release Python's lock.

Everything runs on the caller's thread unless the caller has allowed more. The work is cut into
the same pieces either way, so results do not depend on the number of threads.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from numpy.typing import NDArray

THREAD_WORK = 10_000_000  # multiplications: the least work that repays waking a thread
_PARTIAL_SUMS = 8

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_helpers: ContextVar[tuple[ThreadPoolExecutor, int] | None] = ContextVar("helpers", default=None)


@contextmanager
def allow_threads(count: int) -> Iterator[None]:
    """Let `spread` use this many threads, counting the caller's. They start when first needed."""
    with ThreadPoolExecutor(max(count - 1, 1)) as pool:
        token = _helpers.set((pool, count - 1))
        try:
            yield
        finally:
            _helpers.reset(token)


def spread(work: Callable[[_Item], _Result], items: Sequence[_Item], most: int) -> list[_Result]:
    """`work` of each item, on at most `most` threads. Inside it, `spread` uses no more."""
    pool, helpers = _helpers.get() or (None, 0)
    helpers = min(helpers, most - 1, len(items) - 1)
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
