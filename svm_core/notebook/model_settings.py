"""An estimator's parameters as the page's settings."""

import math
from typing import Any

import numpy as np
from pydantic import ValidationError

from svm_core.errors import InputError
from svm_core.kernels import KERNELS
from svm_core.settings import Settings
from svm_core.web.api.parsing import explain

_TASKS = {
    "SVC": "classification",
    "NuSVC": "classification",
    "SVR": "regression",
    "NuSVR": "regression",
    "OneClassSVM": "one_class",
}


def settings_of(model: Any, n_inputs: int) -> Settings:
    """Raises InputError rather than show a different machine under the model's name."""
    model = getattr(model, "best_estimator_", model)
    *earlier, machine = [step for _, step in getattr(model, "steps", [("", model)])]
    task = _TASKS.get(kind := type(machine).__name__)
    if task is None:
        raise InputError(f"model must be one of {', '.join(_TASKS)}, not {kind}.", "model")
    given = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in machine.get_params().items()
    }
    if given["kernel"] not in KERNELS:
        message = f"The page cannot show this model: its kernel is {given['kernel']!r}."
        raise InputError(message, "model")
    fields = {name: given[name] for name in Settings.model_fields if name in given}
    fields |= {"task": task, "tolerance": given["tol"], "solver": given.get("solver", "exact")}
    if given.get("C") == math.inf:
        fields |= {"C": 1.0, "hard_margin": True}
    if given["gamma"] == "auto":
        fields["gamma"] = 1 / n_inputs
    if isinstance(given.get("random_state"), int):
        fields["seed"] = given["random_state"]
    if earlier:
        # In regression the page would standardise the targets too.
        if task == "regression" or not all(map(_standardises, earlier)):
            raise InputError(
                "The only pipeline that the page can follow is StandardScaler, then a classifier. "
                "Pass the transformed X and the pipeline's last step.",
                "model",
            )
        fields["standardize"] = True
    try:
        return Settings(**fields)
    except ValidationError as error:
        message = f"The page cannot show this model: its {explain(error).message}"
        raise InputError(message, "model") from None


def _standardises(step: Any) -> bool:
    return type(step).__name__ == "StandardScaler" and step.with_mean and step.with_std
