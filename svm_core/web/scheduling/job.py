"""One request's claim on the server: its place, its memory, its turns and its deadline."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from werkzeug.exceptions import ClientDisconnected

from svm_core.errors import InputError
from svm_core.web.scheduling.scheduler import Busy, Scheduler

# A request that has used more processor time than this, or claims more memory, counts as slow.
LIGHT_SECONDS = 0.25
LIGHT_BYTES = 64 * 10**6
# A slow request computes for about this long before it lets the next one have a turn.
SLICE_SECONDS = 0.05
# Slow requests may fill only this much of the memory, so that light ones always find some.
SLOW_MEMORY_SHARE = 2 / 3
# How long a request waits for memory. A light one waits out a whole class that trains at once. A
# slow one waits only while a request that its page has just replaced winds up.
LIGHT_WAIT_SECONDS = 10.0
SLOW_WAIT_SECONDS = 0.5
_RETRY_SECONDS = 0.02
# How long after the deadline a stopped model may still be scored, rather than thrown away.
OVERTIME_SECONDS = 3.0

# Python in a browser has one thread, and no clock for it.
_processor_time = getattr(time, "thread_time", time.monotonic)


class Job:
    """What a route's handler knows of its request besides the body."""

    def __init__(self, scheduler: Scheduler, has_left: Callable[[], bool], streaming: bool) -> None:
        self.streaming = streaming
        self._scheduler = scheduler
        self._has_left = has_left
        self._deadline = math.inf
        # Processor time, so that waiting on a crowded machine does not make a request slow.
        self._slow_after = _processor_time() + LIGHT_SECONDS
        self._slice_end = 0.0
        self._is_slow = False
        self._claimed_bytes = 0
        self._places = ExitStack()
        self._turn = ExitStack()

    @property
    def is_crowded(self) -> bool:
        """Whether others are waiting, so that work which is only for show should be cut."""
        return self._scheduler.is_crowded

    def give_way_or_stop(self, seconds_to_spare: float = 0) -> bool:
        """Let other requests have their turns, then say whether the deadline has passed.

        Call it at least every 50 ms of work, from the request's own thread. It raises, to abandon
        the work, if the client has left or the server has no room for another slow request.
        `seconds_to_spare`, up to half of the time allowed, is kept back for work still to come.
        """
        if self._has_left():
            raise ClientDisconnected("The client closed the connection.")
        seconds_to_spare = min(seconds_to_spare, self._scheduler.deadline_seconds / 2)
        if time.monotonic() + seconds_to_spare > self._deadline:
            return True
        if self._is_slow:
            if self._scheduler.has_light_work or time.monotonic() > self._slice_end:
                self._take_turn()
        elif _processor_time() > self._slow_after:
            self._turn.close()
            self._become_slow()
            self._claim(0, is_slow=True)
            self._take_turn()
        return False

    def give_way_or_refuse(self) -> None:
        """The same for work that is of no use until it is whole: well past the deadline, refuse."""
        if self.give_way_or_stop() and time.monotonic() > self._deadline + OVERTIME_SECONDS:
            raise InputError(
                f"The answer could not be finished within the limit of "
                f"{self._scheduler.deadline_seconds:g} s. Send fewer points."
            )

    def hold_upload(self, n_bytes: int) -> None:
        """Count a further piece of a body that is still arriving, or raise `Busy`."""
        self._claim(n_bytes, is_slow=self._claimed_bytes > 0)

    def admit(self) -> None:
        """Take a place and start the clock, once the body is here: an upload delays nobody."""
        self._take_place(self._scheduler.places)
        self._deadline = time.monotonic() + self._scheduler.deadline_seconds

    def claim_memory(self, n_bytes: int) -> None:
        """Set aside further memory until the job ends, or raise `Busy`. Call it between turns."""
        if self._claimed_bytes + n_bytes > LIGHT_BYTES:
            self._become_slow()
        self._claim(n_bytes, self._is_slow)

    @contextmanager
    def computing(self) -> Iterator[None]:
        """Hold a turn. Reading and writing happen outside, so a slow client delays nobody."""
        self._take_turn()
        try:
            yield
        finally:
            self._turn.close()

    def close(self, keeping_bytes: int = 0) -> None:
        """Give the places and the memory back, but for an answer that is still to be sent."""
        self._places.close()
        released = max(self._claimed_bytes - keeping_bytes, 0)
        self._scheduler.memory.release(released)
        self._claimed_bytes -= released

    def _is_over(self) -> bool:
        return time.monotonic() > self._deadline or self._has_left()

    def _become_slow(self) -> None:
        if not self._is_slow:
            self._take_place(self._scheduler.slow_places)
            self._is_slow = True

    def _take_place(self, places: threading.Semaphore) -> None:
        if not places.acquire(blocking=False):
            raise Busy
        self._places.callback(places.release)

    def _claim(self, n_bytes: int, is_slow: bool) -> None:
        memory = self._scheduler.memory
        slow_ceiling = int(memory.size * SLOW_MEMORY_SHARE)
        # A legal request that is too large for a small budget runs alone, rather than never.
        n_bytes = min(n_bytes, slow_ceiling - self._claimed_bytes)
        give_up = time.monotonic() + (SLOW_WAIT_SECONDS if is_slow else LIGHT_WAIT_SECONDS)
        # Other processes release memory too, and cannot wake this one.
        while not memory.claim(n_bytes, slow_ceiling if is_slow else memory.size):
            if time.monotonic() >= give_up or self._is_over():
                raise Busy
            time.sleep(_RETRY_SECONDS)
        self._claimed_bytes += n_bytes

    def _take_turn(self) -> None:
        self._turn.close()
        scheduler = self._scheduler
        turn = scheduler.slow_turn(self._is_over) if self._is_slow else scheduler.light_turn()
        self._turn.enter_context(turn)
        self._slice_end = time.monotonic() + SLICE_SECONDS
