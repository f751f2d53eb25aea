"""The values that a search tries unless told otherwise: round ones, in the data's own units."""

import math
from typing import Any, Literal

from numpy.typing import NDArray

from svm_core.arrays import Floats
from svm_core.settings import Settings
from svm_core.training import fit

Parameter = Literal["C", "gamma", "epsilon"]

# The first digits of the rungs within one power of ten.
COARSE, FINE = (1, 3), (1, 2, 5)
# From and to which power of ten each parameter runs, relative to its natural size.
_SPANS: dict[Parameter, tuple[float, float]] = {
    "C": (-1.5, 3),
    "gamma": (-2, 2.5),
    "epsilon": (-2.5, 0.5),
}
# Natural sizes are held to what leaves every rung a valid setting.
_EXTREME_POWERS: dict[Parameter, int] = {"C": 8, "gamma": 26, "epsilon": 90}


def ladder(
    parameter: Parameter,
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    digits: tuple[int, ...] = COARSE,
) -> list[float]:
    """Increasing values such as 0.1, 0.3, 1, 3, around the size that suits these training rows."""
    extreme = _EXTREME_POWERS[parameter]
    power = min(max(math.log10(_natural_size(parameter, X, y, settings)), -extreme), extreme)
    centre = math.floor(power * len(digits) + 1e-9)  # a size of 1, give or take rounding, is a rung
    low, high = (centre + math.floor(end * len(digits)) for end in _SPANS[parameter])
    rungs = (divmod(rung, len(digits)) for rung in range(low, high + 1))
    return [float(f"{digits[place]}e{exponent}") for exponent, place in rungs]


def _natural_size(parameter: Parameter, X: Floats, y: NDArray[Any], settings: Settings) -> float:
    if parameter == "gamma":
        default = Settings(task=settings.task, solver="exact", standardize=settings.standardize)
        return fit(X, y, default, max_steps=1).kernel.gamma  # what "scale" comes to
    # C bounds each point's pull on f, so like ε it is in the units of the targets.
    in_target_units = settings.task == "regression" and not settings.standardize
    return (float(y.std()) or 1.0) if in_target_units else 1.0
