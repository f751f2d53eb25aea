"""How many cores an estimator uses: as many as the BLAS may, which threadpoolctl and joblib set."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from svm_core.threads import allow_threads


class _Loan:
    """The BLAS's threads, taken while any estimator works. Its limit is the whole process's."""

    def __init__(self) -> None:
        self._lock, self._borrowers = Lock(), 0
        self._limits: list[int] = []

    def take(self) -> int:
        with self._lock:
            self._borrowers += 1
            if self._borrowers > 1:
                return 1  # the user's own threads are on the other cores
            self._limits = [library.num_threads for library in _libraries()]
            for library in _libraries():
                library.set_num_threads(1)
            return min(self._limits) if self._limits else int(cpu_count())

    def give_back(self) -> None:
        with self._lock:
            self._borrowers -= 1
            if not self._borrowers:
                for library, limit in zip(_libraries(), self._limits, strict=True):
                    library.set_num_threads(limit)


_loan = _Loan()


@cache
def _libraries() -> list[Any]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def every_core() -> Iterator[None]:
    """Run our threads in place of the BLAS's, whose sums would depend on their number."""
    count = _loan.take()
    try:
        with allow_threads(count):
            yield
    finally:
        _loan.give_back()
