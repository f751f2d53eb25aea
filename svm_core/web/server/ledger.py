"""One memory budget for all of gunicorn's workers."""

import mmap
from typing import Any

_MOST_WORKERS = 256


class SharedLedger:
    """Made before the workers are forked. Its methods are gunicorn's hooks of the same names."""

    def __init__(self) -> None:
        self._entries = memoryview(mmap.mmap(-1, 8 * _MOST_WORKERS)).cast("q")

    def pre_fork(self, arbiter: Any, worker: Any) -> None:
        taken = {other.ledger_entry for other in arbiter.WORKERS.values()}
        worker.ledger_entry = min(set(range(_MOST_WORKERS)) - taken)

    def post_worker_init(self, worker: Any) -> None:
        worker.wsgi.extensions["scheduler"].memory.use_ledger(self._entries, worker.ledger_entry)

    def child_exit(self, _arbiter: Any, worker: Any) -> None:
        self._entries[worker.ledger_entry] = 0
