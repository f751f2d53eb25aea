"""The values that a search tries unless told otherwise: round ones, in the data's own units."""

import math
from typing import Any, Literal

from numpy.typing import NDArray
from pydantic import ValidationError

from svm_core.arrays import Floats
from svm_core.kernels import KERNELS
from svm_core.settings import Settings
from svm_core.tasks import TASKS
from svm_core.training import fit

Parameter = Literal["C", "gamma", "epsilon"]

# What a search trains, whatever the page is set to.
EXACT_SOFT: dict[str, object] = {"solver": "exact", "hard_margin": False, "nu": None}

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


def parameters_of(settings: Settings) -> list[Parameter]:
    """Those that have an effect on this model."""
    has: dict[Parameter, bool] = {
        "C": True,
        "gamma": "gamma" in KERNELS[settings.kernel].parameters,
        "epsilon": TASKS[settings.task].numeric_targets,
    }
    return [name for name in has if has[name]]


def is_valid(parameter: Parameter, value: float) -> bool:
    try:
        Settings.model_validate({parameter: value})
    except ValidationError:
        return False
    return True


def rung_near(value: float) -> float:
    return _rung(round(math.log10(value) * len(COARSE)), COARSE)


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
    return [_rung(index, digits) for index in range(low, high + 1)]


def _rung(index: int, digits: tuple[int, ...]) -> float:
    exponent, place = divmod(index, len(digits))
    return float(f"{digits[place]}e{exponent}")


def _natural_size(parameter: Parameter, X: Floats, y: NDArray[Any], settings: Settings) -> float:
    if parameter == "gamma":
        default = settings.model_copy(update={"kernel": "rbf", "gamma": "scale", **EXACT_SOFT})
        return fit(X, y, default, max_steps=1).kernel.gamma  # what "scale" comes to
    # C bounds each point's pull on f, so like ε it is in the units of the targets.
    in_target_units = TASKS[settings.task].numeric_targets and not settings.standardize
    return (float(y.std()) or 1.0) if in_target_units else 1.0
