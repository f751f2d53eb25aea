"""One problem's solver, run under the certificate."""

from collections.abc import Callable
from functools import partial

import numpy as np

from svm_core.arrays import Floats
from svm_core.certificate import Certificate, certify
from svm_core.model import Checkpoint, StopReason
from svm_core.problem import Iterate, Method, Problem
from svm_core.settings import Settings
from svm_core.solvers import exact
from svm_core.solvers.protocol import Budget, Pause
from svm_core.solvers.sgd import VarianceReduced
from svm_core.solvers.textbook_sgd import Textbook

ENDLESS = 1 << 62


class Run:
    """A solver, and what the certificate has said of it so far.

    `updates` counts the solver's smallest steps: single points for SGD, iterations otherwise.
    `max_steps` counts epochs for SGD. `start` is a β from which the exact solver sets out.
    """

    def __init__(
        self,
        problem: Problem,
        settings: Settings,
        memory: int,
        max_steps: int = ENDLESS,
        start: Floats | None = None,
    ) -> None:
        self.problem = problem
        self.active = True
        self.stop_reason: StopReason | None = None
        self.history: list[Checkpoint] = []
        self._limit = _Limit()
        budget = Budget(memory, self._limit.steps_to_pause)
        method: Method = "smo"
        self._at_cap: StopReason = "steps"
        if settings.solver == "sgd":
            kind = Textbook if settings.update == "plain" else VarianceReduced
            self._solver = kind(problem, settings.learning_rate).solve(budget, settings.seed)
            method, self.updates_per_step = kind.method, len(problem.targets)
            if settings.epochs <= max_steps:
                max_steps, self._at_cap = settings.epochs, "epochs"
        else:
            self._solver, self.updates_per_step = exact.solve(problem, budget, start), 1
        self.cap = max_steps * self.updates_per_step
        self._pause = Pause(0, partial(_untrained, problem, method))
        self._iterate: Iterate | None = None
        self._certificate: Certificate | None = None
        self._best: tuple[Iterate, Certificate] | None = None

    @property
    def updates(self) -> int:
        return self._pause.step

    @property
    def iterate(self) -> Iterate:
        if self._iterate is None:
            self._iterate = self._pause.iterate()
        return self._iterate

    @property
    def certificate(self) -> Certificate:
        if self._certificate is None:
            verdict = self._certificate = certify(self.problem, self.iterate)
            self.history.append(
                Checkpoint(self.iterate.step, verdict.primal, verdict.dual, verdict.kkt_satisfied)
            )
        return self._certificate

    def advance(self, pause_at: int = ENDLESS) -> None:
        """Do one slice of work, going no further than `pause_at` updates."""
        self._limit.updates = min(pause_at, self.cap)
        pause = next(self._solver, None)
        if pause is None:
            self.stop("precision")
            return
        self._pause, self._iterate, self._certificate = pause, None, None
        if pause.candidate:
            self._keep_if_best()
            self.active = not self.certificate.converged
        if self.active and self.updates >= self.cap:
            self.stop(self._at_cap)

    def finish(self, should_stop: Callable[[], bool]) -> None:
        while self.active:
            self.advance()
            if self.active and should_stop():
                self.stop("deadline")

    def stop(self, reason: StopReason) -> None:
        """End short: at a cap that the user set on the last iterate, otherwise on the best."""
        if reason == "deadline":
            self._keep_if_best()
        if reason in ("deadline", "precision") and self._best:
            self._iterate, self._certificate = self._best
        self.active = False
        self.stop_reason = None if self.certificate.converged else reason

    def _keep_if_best(self) -> None:
        if self._best is None or self.certificate.gap <= self._best[1].gap:
            self._best = self.iterate, self.certificate


class _Limit:
    """Where the solver must next pause. It stands apart, so that no cycle keeps a run in memory."""

    updates = ENDLESS

    def steps_to_pause(self, updates: int) -> int:
        return max(self.updates - updates, 1)


def _untrained(problem: Problem, method: Method) -> Iterate:
    zeros = np.zeros(len(problem.targets))
    return Iterate(method, 0, zeros, zeros, 0.0)
