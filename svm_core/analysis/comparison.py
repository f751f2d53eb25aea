"""How far SGD is from the exact model, and why.

Between them stands SGD's limit: the optimum in the features that SGD trains in. So at each point

    f_SGD − f_exact = (f_SGD − f_limit) + (f_limit − f_exact)

More epochs mend the first part, and more features the second.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.metrics import rmse
from svm_core.arrays import Floats
from svm_core.model import Machine
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB, never, numbers_in
from svm_core.training import Training, fit
from svm_core.training.frames import MOST_FRAMES, watch
from svm_core.training.run import Run

# The yardsticks must be nearer to their optima than SGD ever needs to get.
_YARDSTICK_TOLERANCE = 1e-6
# A difference in f too small to see, as a share of the margin or of the targets' spread.
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Standing:
    """A machine against the exact one, over its training rows."""

    distance: float  # the root mean square of the difference in f, in the user's units
    flipped: int | None  # rows on the other side of the boundary; None in regression
    primal: float
    support_count: int


@dataclass(frozen=True)
class Epoch(Standing):
    step: int
    updates: int
    to_limit: float  # as `distance`, but from SGD's limit


@dataclass(frozen=True)
class Comparison:
    iterates: list[Epoch]
    limit: Standing
    exact: Standing
    certified: bool  # whether both yardsticks converged
    negligible: float


def compare(
    X: NDArray[Any],
    y: NDArray[Any],
    settings: Settings,
    pair: int = 0,
    should_stop: Callable[[], bool] = never,
    most_frames: int = MOST_FRAMES,
    weights: Floats | None = None,
) -> Comparison:
    """Replay SGD, which repeats itself from its seed, and measure each recorded iterate."""
    by_sgd = settings.model_copy(update={"solver": "sgd", "hard_margin": False})
    tolerance = min(settings.tolerance, _YARDSTICK_TOLERANCE)
    exactly = by_sgd.model_copy(update={"solver": "exact", "tolerance": tolerance})
    exact = limit = fit(X, y, exactly, should_stop=should_stop, weights=weights).machines[pair]
    training = Training(X, y, by_sgd, should_stop=should_stop, weights=weights)
    if training.approximation:
        limit = _limit(training, pair, exactly, should_stop)

    iterates = []
    for model in watch(training, most_frames):
        machine = model.machines[pair]
        updates = max(each.updates for each in model.machines)
        standing = asdict(_standing(machine, exact))
        to_limit = rmse(limit.decision, machine.decision)
        iterates.append(Epoch(**standing, step=model.step, updates=updates, to_limit=to_limit))
    return Comparison(
        iterates,
        _standing(limit, exact),
        _standing(exact, exact),
        exact.certificate.converged and limit.certificate.converged,
        _NEGLIGIBLE * (float(y.std()) if settings.task == "regression" else 1.0),
    )


def _limit(
    training: Training, pair: int, exactly: Settings, should_stop: Callable[[], bool]
) -> Machine:
    """The problem as SGD is given it, in the same features, but solved exactly."""
    part = training.formulation.parts[pair]
    run = Run(replace(part.problem, tolerance=exactly.tolerance), exactly, numbers_in(MEMORY_MB))
    run.finish(should_stop)
    return training.formulation.machine(part, run.iterate, run.certificate, ())


def _standing(machine: Machine, exact: Machine) -> Standing:
    flipped = np.count_nonzero((machine.decision >= 0) != (exact.decision >= 0))
    return Standing(
        rmse(exact.decision, machine.decision),
        None if machine.classes is None else int(flipped),
        machine.certificate.primal,
        len(machine.support),
    )
