"""Holding all of gunicorn's workers together to one memory budget."""

import ctypes
import mmap
import platform
from typing import Any

from svm_core.web.scheduling.memory import MemoryBudget

_MOST_WORKERS = 256
_M_ARENA_MAX = -8  # from malloc.h
# Memory that is handed back is slow to take again, so a worker may keep this much for reuse.
_KEPT_BYTES = 32 * 10**6


class SharedMemory:
    """Made before the workers are forked. Its methods are gunicorn's hooks of the same names.

    glibc keeps freed memory, in a heap for each thread. Left alone, every heap of every worker
    would grow to the largest request that it had served.
    """

    def __init__(self) -> None:
        self._ledger = memoryview(mmap.mmap(-1, 8 * _MOST_WORKERS)).cast("q")
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        if self._glibc:
            self._glibc.mallopt(_M_ARENA_MAX, 1)

    def pre_fork(self, arbiter: Any, worker: Any) -> None:
        taken = {other.ledger_entry for other in arbiter.WORKERS.values()}
        worker.ledger_entry = min(set(range(_MOST_WORKERS)) - taken)

    def post_worker_init(self, worker: Any) -> None:
        _budget_of(worker).use_ledger(self._ledger, worker.ledger_entry)

    def post_request(self, worker: Any, _request: Any, _environ: Any, _response: Any) -> None:
        if self._glibc and _budget_of(worker).has_fallen_by(_KEPT_BYTES):
            self._glibc.malloc_trim(0)

    def child_exit(self, _arbiter: Any, worker: Any) -> None:
        self._ledger[worker.ledger_entry] = 0


def _budget_of(worker: Any) -> MemoryBudget:
    budget: MemoryBudget = worker.wsgi.extensions["scheduler"].memory
    return budget
