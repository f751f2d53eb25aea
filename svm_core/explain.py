"""One value of f(x) = Σ βᵢ k(xᵢ, x) + b, taken apart into its terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.training import fit

TERMS_LISTED = 5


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


def expand(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    pair: int,
    dual_coef: Floats,
    intercept: float,
    point: Floats,
) -> Expansion:
    """The sum at `point` for any iterate of machine `pair`, given its β and b.

    k is the kernel that training really uses: for SGD with RBF, that of its Fourier features.
    """
    # One step of training is the cheapest way to its scaling, its rows and its kernel.
    model = fit(X, y, settings.model_copy(update={"hard_margin": False}), max_steps=1)
    machine = model.machines[pair]
    if len(dual_coef) != len(machine.rows):
        message = f"dual_coef needs one value for each of the machine's {len(machine.rows)} rows."
        raise InputError(message, "dual_coef")
    rows, coefficients = machine.rows[dual_coef != 0], dual_coef[dual_coef != 0]
    points = np.vstack([point, X[rows]])
    with np.errstate(over="ignore", invalid="ignore"):
        # The solvers centre the inputs, but b is reported for the user's own x·z.
        if settings.standardize or settings.kernel != "linear":
            points = model.scaling.inputs(points)
        kernel = machine.function.kernel_matrix(points[1:], points[:1])[:, 0]
        products = coefficients * kernel
        listed, others = np.split(np.argsort(-np.abs(products), kind="stable"), [TERMS_LISTED])
        total = products.sum() + intercept
        return Expansion(
            [Term(int(rows[i]), coefficients[i], kernel[i], products[i]) for i in listed],
            len(others),
            products[others].sum(),
            intercept,
            total,
            float(model.scaling.outputs(total)) if settings.standardize else total,
        )
