"""A budget of bytes, which the worker processes of one server can share."""

import threading


class MemoryBudget:
    """Counts the bytes that requests have claimed, in a ledger with an entry for each process.

    A process writes only its own entry, so processes need no lock between them, and the claims of
    one that dies are forgotten by clearing its entry.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._lock = threading.Lock()
        self._peak = 0
        self.use_ledger(memoryview(bytearray(8)).cast("q"), 0)

    def use_ledger(self, ledger: memoryview, entry: int) -> None:
        """Count with the other processes that see this ledger."""
        self._ledger, self._entry = ledger, entry

    def claim(self, n_bytes: int, ceiling: int) -> bool:
        """Take the bytes, unless that would bring all the claims together above `ceiling`."""
        with self._lock:
            # Written before the sum is read, so two processes cannot both take the last bytes.
            self._ledger[self._entry] += n_bytes
            if sum(self._ledger) <= ceiling:
                self._peak = max(self._peak, self._ledger[self._entry])
                return True
            self._ledger[self._entry] -= n_bytes
            return False

    def release(self, n_bytes: int) -> None:
        with self._lock:
            self._ledger[self._entry] -= n_bytes

    def has_fallen_by(self, n_bytes: int) -> bool:
        """Whether this process's claims are that far below their peak since it last said so."""
        with self._lock:
            has_fallen = self._peak - self._ledger[self._entry] >= n_bytes
            if has_fallen:
                self._peak = self._ledger[self._entry]
            return has_fallen
