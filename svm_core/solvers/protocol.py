"""What a solver and its caller promise each other.

A solver pauses after each slice of work. It never declares success: it offers candidates to the
certificate, goes on refining for as long as it is resumed, and ends when it can do no better.
Where it pauses never changes its path.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from svm_core.arrays import HAS_NUMBA
from svm_core.problem import Iterate

MEMORY_MB = 200.0  # for all of a model's solvers together
SLICE_WORK = 50_000_000  # multiplications between pauses: some tens of milliseconds
# Interpreted, each step has a cost of its own, however few multiplications it makes.
_PLAIN_SLICE_STEPS = 500


@dataclass(frozen=True)
class Pause:
    step: int  # counts the solver's smallest steps, which for SGD are single points
    iterate: Callable[[], Iterate]  # costs work, and is valid until the solver is resumed
    candidate: bool = False


@dataclass(frozen=True)
class Budget:
    memory: int  # how many numbers the solver may hold
    steps_to_look: Callable[[int], int]  # from a given step, until the caller wants to look

    def steps_to_pause(self, step: int) -> int:
        wanted = self.steps_to_look(step)
        return wanted if HAS_NUMBA else min(wanted, _PLAIN_SLICE_STEPS)


Solver = Iterator[Pause]


def never() -> bool:
    """A `should_stop` for work without a deadline."""
    return False


def numbers_in(megabytes: float) -> int:
    return int(megabytes * 1e6 / 8)
