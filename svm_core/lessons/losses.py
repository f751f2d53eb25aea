"""Linear models with the SVM's regulariser and another loss: ½‖w‖² + C Σ loss(y, f)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.errors import InputError

# From y and f: each point's loss, and its first and second derivatives in f.
Loss = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]

_MOST_STEPS = 200


def squared(y: Floats, f: Floats) -> tuple[Floats, Floats, Floats]:
    """With y = ±1 this is (1 − y·f)²."""
    return (y - f) ** 2, 2 * (f - y), np.full(len(y), 2.0)


def logistic(y: Floats, f: Floats) -> tuple[Floats, Floats, Floats]:
    doubt = np.exp(-np.logaddexp(0, y * f))
    return np.logaddexp(0, -y * f), -y * doubt, doubt * (1 - doubt)


@dataclass(frozen=True)
class Charges:
    """What each loss charges a point whose y·f is `margin`."""

    margin: float
    zero_one: float
    hinge: float
    squared: float
    logistic: float


def charges(margin: float) -> Charges:
    smooth = (loss(np.ones(1), np.array([margin]))[0].item() for loss in (squared, logistic))
    return Charges(margin, float(margin <= 0), max(1 - margin, 0), *smooth)


@dataclass(frozen=True)
class Rival:
    """`alpha` is C times the steepness of each point's loss, as it is in the SVM."""

    w: Floats
    b: float
    f: Floats
    alpha: Floats


def minimise(loss: Loss, X: Floats, y: Floats, C: float) -> Rival:
    """Newton's method, halving any step that does not go down. b is not regularised."""
    rows = np.column_stack([X, np.ones(len(X))])
    penalised = np.append(np.ones(X.shape[1]), 0)

    def objective(weights: Floats) -> float:
        return float(penalised @ weights**2 / 2 + C * loss(y, rows @ weights)[0].sum())

    weights = np.zeros(len(penalised))
    for _ in range(_MOST_STEPS):
        f = rows @ weights
        _, slope, curvature = loss(y, f)
        gradient = penalised * weights + C * slope @ rows
        hessian = np.diag(penalised) + C * (rows.T * curvature) @ rows
        step, now = np.linalg.lstsq(hessian, gradient)[0], objective(weights)
        if gradient @ step <= 1e-13 * now:
            return Rival(weights[:-1], float(weights[-1]), f, C * np.abs(slope))
        while objective(weights - step) > now:
            step /= 2
        weights = weights - step
    raise InputError("The other loss cannot be minimised with these numbers. Lower C.")
