"""One request's claim on the server: its places, its turns and its deadline."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from werkzeug.exceptions import ClientDisconnected

from svm_core.errors import InputError
from svm_core.web.scheduling.scheduler import Busy, Scheduler

# Processor time after which a request counts as slow.
LIGHT_SECONDS = 0.25
# A slow request computes for about this long before it lets the next one have a turn.
SLICE_SECONDS = 0.05
# A page that replaces its own heavy request should not be refused while the old one winds up.
HEAVY_WAIT_SECONDS = 0.5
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
        self._is_heavy = False
        self._places = ExitStack()
        self._turn = ExitStack()
        self._take_place(scheduler.places)

    def start_clock(self) -> None:
        """Count towards the deadline from now: a slow upload is not the solver's time."""
        self._deadline = time.monotonic() + self._scheduler.deadline_seconds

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
            self._become_slow()
            self._take_turn()
        return False

    def give_way_or_refuse(self) -> None:
        """The same for work that is of no use until it is whole: well past the deadline, refuse."""
        if self.give_way_or_stop() and time.monotonic() > self._deadline + OVERTIME_SECONDS:
            raise InputError(
                f"The answer could not be finished within the limit of "
                f"{self._scheduler.deadline_seconds:g} s. Send fewer points, or a smaller grid."
            )

    should_stop, pause = give_way_or_stop, give_way_or_refuse

    def become_heavy(self) -> None:
        """Claim one of the few places for work that needs much memory, or raise `Busy`."""
        if not self._is_heavy:
            self._become_slow()
            self._take_place(self._scheduler.heavy_places, HEAVY_WAIT_SECONDS)
            self._is_heavy = True

    @contextmanager
    def computing(self) -> Iterator[None]:
        """Hold a turn. Reading and writing happen outside, so a slow client delays nobody."""
        self._take_turn()
        try:
            yield
        finally:
            self._turn.close()

    def close(self) -> None:
        """Give the places back."""
        self._places.close()

    def _is_over(self) -> bool:
        return time.monotonic() > self._deadline or self._has_left()

    def _become_slow(self) -> None:
        if not self._is_slow:
            self._take_place(self._scheduler.slow_places)
            self._is_slow = True

    def _take_place(self, places: threading.Semaphore, wait_seconds: float = 0) -> None:
        if not places.acquire(timeout=wait_seconds):
            raise Busy
        self._places.callback(places.release)

    def _take_turn(self) -> None:
        self._turn.close()
        scheduler = self._scheduler
        turn = scheduler.slow_turn(self._is_over) if self._is_slow else scheduler.light_turn()
        self._turn.enter_context(turn)
        self._slice_end = time.monotonic() + SLICE_SECONDS
