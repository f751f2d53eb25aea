"""The model as a JSON value that is enough to predict from. docs/sharing.md gives the formulas."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_core.export.points import NamedPoints
from svm_core.kernels.features import FeatureMap, PolynomialFeatures
from svm_core.kernels.fourier import FourierFeatures
from svm_core.model import Model
from svm_core.model.functions import FeatureFunction


def model_file(points: NamedPoints, model: Model) -> dict[str, Any]:
    """Plain values and NumPy arrays. The model must have machines."""
    support = model.support
    function = model.machines[0].function
    features = function.features if isinstance(function, FeatureFunction) else None
    basis, scales = _basis(features, model)
    return {
        "format": "svm-playground-model",
        "version": 1,
        "status": model.status,
        "stop_reason": model.stop_reason,
        "settings": model.settings.model_dump(),
        "columns": list(points.columns),
        "target": points.target,
        "classes": model.classes,
        "scaling": _scaling(model) if model.settings.standardize else None,
        "kernel": asdict(model.kernel),
        "basis": basis,
        "support_vectors": points.X[~points.test][support],
        "machines": [
            {
                "classes": machine.classes,
                "intercept": machine.intercept,
                "support": support.searchsorted(machine.support),
                "dual_coef": machine.dual_coef[machine.dual_coef != 0],
                "weights": machine.function.weights * scales
                if isinstance(machine.function, FeatureFunction)
                else None,
            }
            for machine in model.machines
        ],
    }


def _basis(features: FeatureMap | None, model: Model) -> tuple[dict[str, Any], Floats | float]:
    """The functions that f sums, and the constant factors that go into their weights."""
    offset = model.scaling.input_offset
    if isinstance(features, FourierFeatures):
        # The waves were fitted to centred inputs, whether or not the user asked to standardise.
        origin = np.zeros_like(offset) if model.settings.standardize else offset
        frequencies = features.frequencies.T * math.tau
        basis = {"type": "fourier", "origin": origin, "frequencies": frequencies}
        return basis, np.tile(features.amplitudes, 2)
    if isinstance(features, PolynomialFeatures):
        return {"type": "monomials", "powers": features.powers}, features.scales
    return {"type": "linear" if features else "kernel"}, 1.0


def _scaling(model: Model) -> dict[str, Any]:
    names = ("input_offset", "input_scale", "target_offset", "target_scale")
    return {name: getattr(model.scaling, name) for name in names}
