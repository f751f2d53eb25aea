"""One value of f(x) = Σ βᵢ k(xᵢ, x) + b, taken apart into its terms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.kernels import Linear
from svm_core.settings import Settings
from svm_core.training import Training

TERMS_LISTED = 5
# Points whose mean is this many spreads from the origin have x·z far larger than f.
_FAR_FROM_ORIGIN = 10


@dataclass(frozen=True)
class Coefficients:
    """One machine of any iterate, as training reports it."""

    dual_coef: Floats
    intercept: float
    w: Floats | None = None


@dataclass(frozen=True)
class Term:
    row: int  # the support vector, as an index into X
    dual_coef: float
    kernel: float
    product: float


@dataclass(frozen=True)
class Expansion:
    """With `standardize`, all but `decision` belongs to the standardised problem."""

    terms: list[Term]  # the largest, in decreasing size
    other_count: int
    other_sum: float
    intercept: float
    total: float
    decision: float  # the total in the user's units
    centred: bool  # whether x·z is measured from the training mean, and `intercept` is f there


def expand(
    X: NDArray[Any],
    y: NDArray[Any],
    settings: Settings,
    pair: int,
    given: Coefficients,
    point: NDArray[Any],
    should_stop: Callable[[], bool] = lambda: False,
    weights: Floats | None = None,
) -> Expansion:
    """The sum at `point` for machine `pair`.

    k is the kernel that training really uses: for SGD with RBF, that of its features.
    """
    # The untrained model has the scaling, the rows and the kernel.
    soft = settings.model_copy(update={"hard_margin": False})
    model = Training(X, y, soft, should_stop=should_stop, weights=weights).frame()
    machine, scaling = model.machines[pair], model.scaling
    if len(given.dual_coef) != len(machine.rows):
        message = f"dual_coef needs one value for each of the machine's {len(machine.rows)} rows."
        raise InputError(message, "dual_coef")
    support = np.flatnonzero(given.dual_coef)
    rows, dual_coef = machine.rows[support], given.dual_coef[support]
    numbers, intercept, centred = scaling.encoded(X), given.intercept, False
    points = np.vstack([scaling.encoded(point[None]), numbers[rows]])

    with np.errstate(over="ignore", invalid="ignore"):
        if settings.standardize or not isinstance(model.kernel, Linear):
            points = scaling.scaled(points)
        elif given.w is not None and _far_from_origin(numbers):
            points, centred = scaling.scaled(points), True
            intercept += float(given.w @ scaling.input_offset)
        kernel = machine.function.kernel_matrix(points[1:], points[:1])[:, 0]
        products = dual_coef * kernel
        listed, others = np.split(np.argsort(-np.abs(products), kind="stable"), [TERMS_LISTED])
        total = products.sum() + intercept
        return Expansion(
            [Term(int(rows[i]), dual_coef[i], kernel[i], products[i]) for i in listed],
            len(others),
            products[others].sum(),
            intercept,
            total,
            float(scaling.outputs(total)) if settings.standardize else total,
            centred,
        )


def _far_from_origin(X: Floats) -> bool:
    return bool(np.abs(X.mean(axis=0)).max() > _FAR_FROM_ORIGIN * X.std(axis=0).max())
