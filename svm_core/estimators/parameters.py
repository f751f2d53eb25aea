"""Checking an estimator's parameters. Whatever scikit-learn accepts is accepted."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, field_validator
from sklearn.utils._param_validation import InvalidParameterError

from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB

DEFAULTS = Settings()
_TIGHTEST, _LOOSEST = 1e-12, 0.5  # tolerances that the certificate can make sense of


class ParameterError(InputError, InvalidParameterError):  # type: ignore[misc]
    """Both a ValueError and a TypeError, as scikit-learn's is."""


class Parameters(Settings):
    """The settings without the server's limits, and the parameters that only estimators have."""

    kernel: Literal["rbf", "linear", "poly", "sigmoid", "laplacian", "precomputed"]  # type: ignore[assignment]
    C: float = Field(DEFAULTS.C, gt=0)
    gamma: Literal["scale"] | Annotated[float, Field(ge=0)]
    degree: int = Field(ge=0)
    coef0: float
    tolerance: float = Field(gt=0)

    cache_size: float = Field(MEMORY_MB, gt=0, allow_inf_nan=True)
    max_iter: int = Field(-1, ge=-1)
    random_state: int | None = Field(None, ge=0, le=2**32 - 1)
    shrinking: bool = True
    verbose: int = Field(0, ge=0)
    decision_function_shape: Literal["ovr", "ovo"] = "ovr"
    break_ties: bool = False

    @field_validator("tolerance")
    @classmethod
    def _within_reach(cls, tolerance: float) -> float:
        return min(max(tolerance, _TIGHTEST), _LOOSEST)


def checked(estimator: str, given: dict[str, Any]) -> Parameters:
    try:
        parameters = Parameters(**given)
    except ValidationError as error:
        faults = error.errors()
        name = str(faults[-1]["loc"][0])
        rules = [f["msg"].partition("should be ")[2] for f in faults if f["loc"][0] == name]
        shown = "tol" if name == "tolerance" else name
        raise refusal(estimator, shown, " or ".join(rules), given[name]) from None
    if "nu" in given and parameters.nu is None:
        raise refusal(estimator, "nu", "a number", None)
    if parameters.kernel == "precomputed" and parameters.standardize:
        raise refusal(estimator, "standardize", "False with a kernel of your own", True)
    if parameters.kernel == "poly" and parameters.degree == 0:  # the constant kernel 1
        return parameters.model_copy(update={"gamma": 0.0, "coef0": 1.0, "degree": 1})
    return parameters


def refusal(estimator: str, name: str, rule: str, value: object) -> ParameterError:
    message = f"The {name!r} parameter of {estimator} must be {rule}. Got {value!r} instead."
    return ParameterError(message, name)
