"""Training: run each machine's solver under the certificate, and report real iterates."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.certificate import Certificate, certify
from svm_core.model import Checkpoint, Machine, Model, Overlap, Status, StopReason
from svm_core.problem import Iterate, Problem
from svm_core.settings import Settings
from svm_core.solvers import exact, sgd
from svm_core.solvers.protocol import MEMORY_MB as MEMORY_MB
from svm_core.solvers.protocol import Budget, Pause, Solver, numbers_in
from svm_core.spaces import FeatureSpace
from svm_core.training.formulation import Formulation, Part
from svm_core.training.separability import find_overlap

_ENDLESS = 1 << 62


def _frame_steps() -> list[int]:
    """The steps worth recording: every one at first, then ever further apart."""
    steps = [1]
    while len(steps) < 98:
        steps.append(int(steps[-1] * (1.02 + (len(steps) / 100) ** 3)) + 1)
    return [*steps, _ENDLESS]


_FRAME_STEPS = _frame_steps()


def _next_frame(step: int) -> int:
    return _FRAME_STEPS[bisect_right(_FRAME_STEPS, step)]


def _never() -> bool:
    return False


class _Run:
    """One machine's solver, and what the certificate has said of it so far."""

    def __init__(self, part: Part, solver: Solver) -> None:
        self.part, self._solver = part, solver
        self._pause: Pause | None = None
        self._latest: tuple[Iterate, Certificate] | None = None
        self._best: tuple[Iterate, Certificate] | None = None
        self._history: list[Checkpoint] = []
        self.step = 0
        self.active = True
        self.stop_reason: StopReason | None = None

    def advance(self) -> None:
        pause = next(self._solver, None)
        if pause is None:
            self.stop("precision")
            return
        self._pause, self._latest, self.step = pause, None, pause.step
        if pause.candidate:
            self._keep_if_best()
            self.active = not self._judged()[1].converged

    def stop(self, reason: StopReason) -> None:
        """End short: at a cap that the user set on the last iterate, otherwise on the best."""
        if reason == "deadline":
            self._keep_if_best()
        if reason in ("deadline", "precision") and self._best:
            self._latest = self._best
        self.active = False
        self.stop_reason = None if self._judged()[1].converged else reason

    def machine(self, formulation: Formulation) -> Machine:
        iterate, certificate = self._judged()
        return formulation.machine(self.part, iterate, certificate, tuple(self._history))

    def _keep_if_best(self) -> None:
        if self._best is None or self._judged()[1].gap <= self._best[1].gap:
            self._best = self._judged()

    def _judged(self) -> tuple[Iterate, Certificate]:
        if self._latest is None:
            assert self._pause is not None
            iterate = self._pause.iterate()
            verdict = certify(self.part.problem, iterate)
            self._latest = iterate, verdict
            checkpoint = Checkpoint(
                iterate.step, verdict.primal, verdict.dual, verdict.kkt_satisfied
            )
            self._history.append(checkpoint)
        return self._latest


def train(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    *,
    should_stop: Callable[[], bool] = _never,
    record: bool = False,
    start: Model | None = None,
    weights: Floats | None = None,
    max_steps: int = _ENDLESS,
    memory_mb: float = MEMORY_MB,
) -> Iterator[Model]:
    """Yield the final model; with `record`, up to 98 real iterates before it.

    Bad input raises InputError at once. `should_stop` is asked between slices of work. `start` is
    a model of the same rows at another C, from which the exact solver sets out. `weights` scale
    each row's C.
    """
    memory = numbers_in(memory_mb)
    formulation = Formulation(X, y, settings, weights, memory)

    def steps_to_pause(step: int) -> int:
        return max(min(_next_frame(step) if record else _ENDLESS, max_steps) - step, 1)

    budget = Budget(memory // len(formulation.parts), steps_to_pause)
    return _models(formulation, budget, should_stop, record, start, max_steps)


def fit(X: Floats, y: NDArray[Any], settings: Settings, **options: Any) -> Model:
    """The final model of `train`, which lists the options."""
    *_, model = train(X, y, settings, **options)
    return model


def _models(
    formulation: Formulation,
    budget: Budget,
    should_stop: Callable[[], bool],
    record: bool,
    start: Model | None,
    max_steps: int,
) -> Iterator[Model]:
    settings = formulation.settings
    if settings.hard_margin and (overlap := _overlap(formulation, should_stop)):
        yield _model(formulation, [], "not_separable", overlap=overlap)
        return

    earlier = start.machines if start and start.machines else [None] * len(formulation.parts)
    runs = [
        _Run(part, _solver(part.problem, settings, budget, machine))
        for part, machine in zip(formulation.parts, earlier, strict=True)
    ]
    # The machines take turns, so that a deadline leaves none of them untrained.
    active, frame = runs, _next_frame(0) if record else _ENDLESS
    while active:
        for run in active:
            if run.step < frame:
                run.advance()
            if run.active and settings.solver == "sgd" and run.step >= settings.epochs:
                run.stop("epochs")
            elif run.active and run.step >= max_steps:
                run.stop("steps")
            elif run.active and should_stop():
                run.stop("deadline")
        active = [run for run in active if run.active]
        if active and (step := min(run.step for run in active)) >= frame:
            yield _model(formulation, runs, "running")
            frame = _next_frame(step)
    reason = next((run.stop_reason for run in runs if run.stop_reason), None)
    yield _model(formulation, runs, "stopped" if reason else "converged", reason)


def _solver(problem: Problem, settings: Settings, budget: Budget, start: Machine | None) -> Solver:
    if settings.solver == "sgd":
        assert isinstance(problem.space, FeatureSpace)
        return sgd.solve(problem, problem.space, settings)
    return exact.solve(problem, budget, _warm_start(problem, start) if start else None)


def _warm_start(problem: Problem, start: Machine) -> Floats | None:
    """The earlier β, scaled with C so that each point stays in its case."""
    if problem.hard_margin or start.estimated or not start.certificate.converged:
        return None
    shares = start.dual_coef / start.bound
    if np.abs(shares).max() < 1 and (np.abs(start.dual_coef) <= problem.bound).all():
        return start.dual_coef  # the box plays no part
    return shares * problem.bound


def _overlap(formulation: Formulation, should_stop: Callable[[], bool]) -> Overlap | None:
    for part in formulation.parts:
        assert part.classes is not None
        points = formulation.points[part.rows]
        if overlap := find_overlap(part.problem, points, part.rows, part.classes, should_stop):
            return overlap
    return None


def _model(
    formulation: Formulation,
    runs: list[_Run],
    status: Status,
    stop_reason: StopReason | None = None,
    overlap: Overlap | None = None,
) -> Model:
    return Model(
        formulation.settings,
        formulation.kernel,
        formulation.scaling,
        formulation.classes,
        formulation.points,
        formulation.targets,
        tuple(run.machine(formulation) for run in runs),
        status,
        stop_reason,
        overlap,
    )


def warm_up() -> None:
    """Compile every inner loop, or load it from the cache, by solving small problems."""
    X = np.random.default_rng(0).normal(size=(900, 3))
    y = X[:, 0] * X[:, 1] > X[:, 2]
    plane = X[:, :2].copy()
    model = fit(plane, y, Settings(solver="exact"))
    model.decision_grid(X[0], X[1])
    model.decision(np.tile(plane, (5, 1)))  # enough points for the lattice
    fit(plane[:20], y[:20], Settings(solver="exact"))  # few enough for active sets to finish
    fit(plane, y, Settings(solver="exact", kernel="poly", degree=1))
    fit(X, y, Settings(solver="exact"), memory_mb=5)
    for update in ("variance_reduced", "plain"):
        fit(plane[:20], y[:20], Settings(update=update, epochs=1))
