"""Training: every machine's run, taking turns, and the model that they make at any moment."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.kernels.approximation import Approximation
from svm_core.lazy import cached_property
from svm_core.model import Machine, Model, Overlap, Status, StopReason
from svm_core.problem import Problem
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB, never, numbers_in
from svm_core.threads import spread
from svm_core.training.faithful_features import approximate
from svm_core.training.formulation import Formulation
from svm_core.training.run import ENDLESS, Run
from svm_core.training.separability import find_overlap


class Training:
    """Bad input raises InputError at once, and nothing else is computed until it is asked for.

    `should_stop` is asked between slices of work. `start` is a model of the same rows at another
    C, from which the exact solver sets out. `weights` scale each row's C.
    """

    def __init__(
        self,
        X: NDArray[Any],
        y: NDArray[Any] | None,
        settings: Settings,
        *,
        should_stop: Callable[[], bool] = never,
        start: Model | None = None,
        weights: Floats | None = None,
        max_steps: int = ENDLESS,
        memory_mb: float = MEMORY_MB,
    ) -> None:
        self._memory = numbers_in(memory_mb)
        self._stated = Formulation(X, y, settings, weights, self._memory)
        self._should_stop, self._start, self._max_steps = should_stop, start, max_steps
        self._begun = False

    @cached_property
    def _stated_in_features(self) -> tuple[Formulation, Approximation | None]:
        stated = self._stated
        if stated.settings.solver == "exact" or stated.choice.features:
            return stated, None
        choice, approximation = approximate(stated, self._should_stop)
        return stated.with_features(choice), approximation

    @property
    def formulation(self) -> Formulation:
        return self._stated_in_features[0]

    @property
    def approximation(self) -> Approximation | None:
        return self._stated_in_features[1]

    @cached_property
    def overlap(self) -> Overlap | None:
        if not self.formulation.settings.hard_margin:
            return None
        return find_overlap(self.formulation.parts, self._should_stop)

    @cached_property
    def runs(self) -> list[Run]:
        """One for each machine; none if a hard margin does not exist."""
        self._begun = True
        parts = [] if self.overlap else self.formulation.parts
        return [self._run(index, self._memory // len(parts)) for index in range(len(parts))]

    @property
    def active(self) -> bool:
        return any(run.active for run in self.runs)

    def advance(self, updates: int, whole_epochs: bool = False) -> None:
        """Bring every run to that many updates, or to its end if that comes first.

        With `whole_epochs`, SGD that is past its first epoch goes on to the end of one.
        """
        # The machines take turns, so that a deadline leaves none of them untrained.
        behind = self.runs
        while behind := [run for run in behind if run.active and run.updates < updates]:
            for run in behind:
                run.advance(
                    ENDLESS if whole_epochs and 1 < run.updates_per_step < updates else updates
                )
                if run.active and self._should_stop():
                    run.stop("deadline")

    def frame(self) -> Model:
        """The model as it is now."""
        return self._model(
            [self._machine(index, run) for index, run in enumerate(self.runs)], "running"
        )

    def finish(self) -> Model:
        """The final model."""
        if self.overlap:
            return self._model([], "not_separable")
        if self._begun or self._should_stop is not never:
            self.advance(ENDLESS)
            ends = [(self._machine(*each), each[1].stop_reason) for each in enumerate(self.runs)]
        else:
            ends = self._solve_apart()
        reason = next((reason for _, reason in ends if reason), None)
        features = self.approximation
        if features and features.automatic and not features.faithful and reason != "deadline":
            reason = "features"
        return self._model(
            [machine for machine, _ in ends], "stopped" if reason else "converged", reason
        )

    def _solve_apart(self) -> list[tuple[Machine, StopReason | None]]:
        """With no deadline and nobody watching, a machine is in memory only while it is solved."""
        parts = self.formulation.parts
        # Room for a kernel matrix and a working set's three. It is at most half, so that two
        # machines can run at once, and it is the same on any number of threads.
        wanted = 4 * max(len(part.rows) for part in parts) ** 2
        memory = max(min(wanted, self._memory // min(len(parts), 2)), 1)

        def solve(index: int) -> tuple[Machine, StopReason | None]:
            run = self._run(index, memory)
            run.finish(never)
            machine = self._machine(index, run)
            parts[index].release()
            return machine, run.stop_reason

        return spread(solve, range(len(parts)), most=self._memory // memory)

    def _run(self, index: int, memory: int) -> Run:
        problem, earlier = self.formulation.parts[index].problem, self._start
        start = (
            _warm_start(problem, earlier.machines[index]) if earlier and earlier.machines else None
        )
        return Run(problem, self.formulation.settings, memory, self._max_steps, start)

    def _machine(self, index: int, run: Run) -> Machine:
        part = self.formulation.parts[index]
        return self.formulation.machine(part, run.iterate, run.certificate, tuple(run.history))

    def _model(
        self, machines: list[Machine], status: Status, stop_reason: StopReason | None = None
    ) -> Model:
        formulation = self.formulation
        return Model(
            formulation.settings,
            formulation.kernel,
            formulation.scaling,
            formulation.classes,
            formulation.points,
            formulation.targets,
            tuple(machines),
            status,
            stop_reason,
            self.overlap,
            approximation=self.approximation,
        )


def _warm_start(problem: Problem, start: Machine) -> Floats | None:
    """The earlier β, scaled with C so that each point stays in its case."""
    if problem.hard_margin or start.estimated or not start.certificate.converged:
        return None
    shares = start.dual_coef / start.bound
    if np.abs(shares).max() < 1 and (np.abs(start.dual_coef) <= problem.bound).all():
        return start.dual_coef  # the box plays no part
    return shares * problem.bound
