"""Who computes when, within one worker process.

A request is light until it proves otherwise. Light requests run first, a few at a time. Slow ones
run one at a time in the gaps, handing over whenever the solver asks whether to stop. A request
that may need much memory is slow from the start.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from svm_core.web.config import ServerConfig
from svm_core.web.scheduling.memory import MemoryBudget

# Solvers release the GIL, so a second thread has something to do; more only contend for it.
LIGHT_TURNS = 2
# How often a slow request gets a turn even though light ones keep coming.
PATIENCE_SECONDS = 0.25
# A queue that has just cleared would form again if every request went back to its full work.
CROWDED_SECONDS = 1.0


class Busy(ServiceUnavailable):
    """There is no room for the request just now."""

    def __init__(self) -> None:
        super().__init__("The server is busy. Try again in a moment.", retry_after=1)


class Scheduler:
    """The places, memory and turns that the jobs of one process share."""

    def __init__(self, config: ServerConfig) -> None:
        self.deadline_seconds = config.deadline_seconds
        self.places = threading.BoundedSemaphore(config.max_requests)
        self.slow_places = threading.BoundedSemaphore(config.max_requests // 2)
        self.memory = MemoryBudget(config.memory_mb * 10**6)
        self._light_turns = threading.BoundedSemaphore(LIGHT_TURNS)
        self._changed = threading.Condition()
        self._light_count = 0
        self._crowded_until = 0.0
        self._slow_queue: deque[object] = deque()

    @property
    def has_light_work(self) -> bool:
        return self._light_count > 0

    @property
    def is_crowded(self) -> bool:
        """Whether light requests have had to queue for their turns of late."""
        return time.monotonic() < self._crowded_until

    @contextmanager
    def light_turn(self) -> Iterator[None]:
        with self._changed:
            self._light_count += 1
            if self._light_count > LIGHT_TURNS:
                self._crowded_until = time.monotonic() + CROWDED_SECONDS
        try:
            with self._light_turns:
                yield
        finally:
            with self._changed:
                self._light_count -= 1
                if self._light_count == 0:
                    self._changed.notify_all()

    @contextmanager
    def slow_turn(self, is_over: Callable[[], bool]) -> Iterator[None]:
        """Wait in line, then for a gap in the light work; or just until the job is over."""
        ticket = object()
        try:
            with self._changed:
                self._slow_queue.append(ticket)
                while self._slow_queue[0] is not ticket and not is_over():
                    self._changed.wait(PATIENCE_SECONDS)
                self._changed.wait_for(lambda: not self.has_light_work, PATIENCE_SECONDS)
            yield
        finally:
            with self._changed:
                self._slow_queue.remove(ticket)
                self._changed.notify_all()
