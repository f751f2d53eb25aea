"""The model as a JSON value that is enough to predict from. docs/sharing.md gives the formulas."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.export.points import NamedPoints
from svm_core.kernels.features import FeatureMap, PolynomialFeatures
from svm_core.kernels.fourier import FourierFeatures
from svm_core.kernels.landmarks import LandmarkFeatures
from svm_core.model import Model
from svm_core.model.functions import FeatureFunction


def model_file(points: NamedPoints, model: Model) -> dict[str, Any]:
    """Plain values and NumPy arrays. The model must have machines."""
    function = model.machines[0].function
    features = function.features if isinstance(function, FeatureFunction) else None
    support, encoding = model.support, model.scaling.encoding
    if isinstance(features, LandmarkFeatures):
        support = np.union1d(support, features.rows)
    basis, convert = _basis(features, model, support)
    return {
        "format": "svm-playground-model",
        "version": 1,
        "status": model.status,
        "stop_reason": model.stop_reason,
        "settings": model.settings.model_dump(),
        "columns": list(points.columns),
        "target": points.target,
        "classes": model.classes,
        "encoding": encoding and asdict(encoding),
        "scaling": _scaling(model) if model.settings.standardize else None,
        "kernel": asdict(model.kernel),
        "basis": basis,
        "support_vectors": model.scaling.encoded(points.X[~points.test])[support],
        "machines": [
            {
                "classes": machine.classes,
                "intercept": machine.intercept,
                "support": support.searchsorted(machine.support),
                "dual_coef": machine.dual_coef[machine.dual_coef != 0],
                "weights": convert(machine.function.weights)
                if isinstance(machine.function, FeatureFunction)
                else None,
            }
            for machine in model.machines
        ],
    }


def _basis(
    features: FeatureMap | None, model: Model, support: Indices
) -> tuple[dict[str, Any], Callable[[Floats], Floats]]:
    """The functions that f sums, and how to get their weights from w."""
    offset = model.scaling.input_offset
    if isinstance(features, FourierFeatures):
        # The waves were fitted to centred inputs, whether or not the user asked to standardise.
        origin = np.zeros_like(offset) if model.settings.standardize else offset
        frequencies = features.frequencies.T * math.tau
        basis = {"type": "fourier", "origin": origin, "frequencies": frequencies}
        return basis, lambda w: w * np.tile(features.amplitudes, 2)
    if isinstance(features, PolynomialFeatures):
        return {"type": "monomials", "powers": features.powers}, lambda w: w * features.scales
    if isinstance(features, LandmarkFeatures):
        # They stand among the support vectors, so f is read as for any other sum over the kernel.
        places = support.searchsorted(features.rows)

        def of_landmarks(w: Floats) -> Floats:
            weights = np.zeros(len(support))
            weights[places] = features.whitening @ w
            return weights

        return {"type": "landmarks", "landmarks": places}, of_landmarks
    return {"type": "linear" if features else "kernel"}, lambda w: w


def _scaling(model: Model) -> dict[str, Any]:
    names = ("input_offset", "input_scale", "target_offset", "target_scale")
    return {name: getattr(model.scaling, name) for name in names}
