"""An estimator's pickle: versioned data, made of arrays and built-in types.

It names no class of ours but the estimator, so the others may move. Its keys are their fields. To
rename or remove one, raise FORMAT and migrate in `restore`; the tests keep a pickle of each format.
"""

from dataclasses import astuple, fields
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_core.certificate import Certificate, Test
from svm_core.estimators import first_release
from svm_core.estimators.parameters import Parameters
from svm_core.kernels import Kernel, make_kernel
from svm_core.kernels.approximation import Approximation
from svm_core.kernels.features import FeatureMap, LinearFeatures, PolynomialFeatures
from svm_core.kernels.fourier import FourierFeatures
from svm_core.kernels.landmarks import LandmarkFeatures
from svm_core.model import Checkpoint, Machine, Model
from svm_core.model.advice import Notice, advise
from svm_core.model.functions import FeatureFunction, Function, KernelFunction
from svm_core.model.scaling import Scaling
from svm_core.sparse import SparseRows

FORMAT = 1

Record = dict[str, Any]


def store(attributes: Record) -> Record:
    attributes = dict(attributes)
    model = attributes.pop("model_", None)
    if model:
        attributes["warnings_"] = [(each.code, each.message) for each in attributes["warnings_"]]
    return {"format": FORMAT, "attributes": attributes, "model": model and _store_model(model)}


def restore(state: Record) -> Record:
    if "attributes" not in state:
        state = first_release.migrate(state)
    if state["format"] > FORMAT:
        raise ValueError("This estimator was saved by a later version of svm_core. Upgrade it.")
    attributes = dict(state["attributes"])
    if state["model"]:
        model = attributes["model_"] = _restore_model(state["model"])
        stored = attributes.get("warnings_")
        notices = advise(model) if stored is None else (Notice(*each) for each in stored)
        attributes["warnings_"] = tuple(notices)
    return attributes


def _fields(value: Any, *left_out: str) -> Record:
    return {f.name: getattr(value, f.name) for f in fields(value) if f.name not in left_out}


def _store_model(model: Model) -> Record:
    points: Any = model.points
    return _fields(model, "overlap") | {
        "settings": model.settings.model_dump(),
        "kernel": _fields(model.kernel, "gram"),  # prediction needs no precomputed training values
        "scaling": _fields(model.scaling, "encoding"),  # estimators take only numbers
        "points": points.matrix if isinstance(points, SparseRows) else points,
        "features": _store_features(model.machines[0].function),
        "machines": [_store_machine(machine) for machine in model.machines],
        "approximation": model.approximation and _fields(model.approximation),
    }


def _restore_model(record: Record) -> Model:
    record = dict(record)
    kernel, stored, points = (
        make_kernel(**record["kernel"]),
        record.pop("features"),
        record["points"],
    )
    points = points if isinstance(points, np.ndarray) else SparseRows(points)
    features = _restore_features(stored, kernel, points.shape[1])
    sources = stored.get("points", points)

    def function(weights: Floats, support: Any) -> Function:
        if features:
            return FeatureFunction(features, weights)
        return KernelFunction(kernel, sources, support, weights)

    parts: Record = {
        "settings": Parameters(**record["settings"]),
        "kernel": kernel,
        "scaling": Scaling(**record["scaling"]),
        "points": points,
        "machines": tuple(
            _restore_machine(machine, function(**machine["function"]))
            for machine in record["machines"]
        ),
        "approximation": record["approximation"] and Approximation(**record["approximation"]),
    }
    return Model(**record | parts)


def _store_machine(machine: Machine) -> Record:
    function, certificate = machine.function, machine.certificate
    if isinstance(function, KernelFunction):
        weights, support = function.dual_coef, function.support
    elif isinstance(function.features, LandmarkFeatures):  # a kernel sum, which is far smaller
        weights = function.features.whitening @ function.weights
        support = np.arange(len(weights))
    else:
        weights, support = function.weights, None
    return _fields(machine, "update") | {
        "function": {"weights": weights, "support": support},
        "certificate": _fields(certificate) | {"tests": [astuple(t) for t in certificate.tests]},
        "history": [_fields(checkpoint) for checkpoint in machine.history],
    }


def _restore_machine(record: Record, function: Function) -> Machine:
    tests = tuple(Test(*test) for test in record["certificate"]["tests"])
    parts: Record = {
        "function": function,
        "certificate": Certificate(**record["certificate"] | {"tests": tests}),
        "history": tuple(Checkpoint(**checkpoint) for checkpoint in record["history"]),
    }
    return Machine(**record | parts)


def _store_features(function: Function) -> Record:
    if isinstance(function, KernelFunction):
        # These are the model's own points, which a pickle holds once, or restored landmarks.
        dense = isinstance(function.points, np.ndarray)
        return {"kind": "kernel", "points": function.points} if dense else {"kind": "kernel"}
    match features := function.features:
        case LandmarkFeatures():
            return {"kind": "kernel", "points": features.points}
        case FourierFeatures():
            waves = {"frequencies": features.frequencies, "amplitudes": features.amplitudes}
            return {"kind": "fourier", **waves}
    return {"kind": "polynomial" if isinstance(features, PolynomialFeatures) else "linear"}


def _restore_features(record: Record, kernel: Kernel, dimension: int) -> FeatureMap | None:
    match record["kind"]:
        case "linear":
            return LinearFeatures(dimension)
        case "polynomial":
            return PolynomialFeatures(kernel, dimension)
        case "fourier":  # the stored waves, since the way that they are drawn may change
            features = FourierFeatures.__new__(FourierFeatures)
            features.frequencies, features.amplitudes = record["frequencies"], record["amplitudes"]
            features.size = 2 * len(features.amplitudes)
            return features
    return None
