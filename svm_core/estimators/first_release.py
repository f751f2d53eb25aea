"""Reading the pickles of release 0.1.0, which hold its inner objects as they were.

Unpickling looks up each class by name and fills an instance with the old fields. For a class
that is still where it was, that gives a shell which only this file reads. For the others, this
module stands in for the modules that have gone.
"""

import math
import sys
from typing import Any

import numpy as np

Record = dict[str, Any]


class _Shell:
    """Holds an old object's fields."""


class FourierFeatures(_Shell): ...


class LinearFeatures(_Shell): ...


class PolynomialFeatures(_Shell): ...


Scaling = KernelFunction = FeatureFunction = _Shell

for _gone in ("scaling", "functions", "features", "fourier"):
    sys.modules[f"svm_core.{_gone}"] = sys.modules[__name__]


def migrate(attributes: Record) -> Record:
    """Format 1, from the estimator's attributes."""
    attributes = dict(attributes)
    old = attributes.pop("model_", None)
    if old is None:
        return {"format": 1, "attributes": attributes, "model": None}
    model: Record = old.__dict__
    settings = model["settings"].__dict__
    attributes["shape_fit_"] = model["points"].shape
    return {
        "format": 1,
        "attributes": attributes,
        "model": {
            **{name: model[name] for name in ("classes", "points", "targets")},
            **{name: model[name] for name in ("status", "stop_reason")},
            "settings": settings,
            "kernel": vars(model["kernel"]),
            "scaling": vars(model["scaling"]),
            "features": _features(vars(model["machines"][0])["function"]),
            "machines": [_machine(each.__dict__, settings, model) for each in model["machines"]],
            "approximation": None,
        },
    }


def _features(function: Any) -> Record:
    match features := getattr(function, "features", None):
        case FourierFeatures():
            return {"kind": "fourier", **vars(features)}
        case LinearFeatures():
            return {"kind": "linear"}
        case PolynomialFeatures():
            return {"kind": "polynomial"}
    return {"kind": "kernel"}


def _machine(machine: Record, settings: Record, model: Record) -> Record:
    function, rows = vars(machine["function"]), machine["rows"]
    spread = float(model["targets"][rows].std()) if model["classes"] is None else 1.0
    tolerance = settings["tolerance"] * (spread or 1.0)
    by_sgd = settings["solver"] == "sgd"
    return machine | {
        "function": {
            "weights": function.get("weights", function.get("dual_coef")),
            "support": rows[np.flatnonzero(machine["dual_coef"])],
        },
        "certificate": _certificate(machine["certificate"].__dict__, tolerance, settings),
        "history": [vars(checkpoint) for checkpoint in machine["history"]],
        "updates": machine["step"] * (len(rows) if by_sgd else 1),
    }


def _certificate(old: Record, tolerance: float, settings: Record) -> Record:
    """The old one kept its verdict, but the figures of only two of its tests."""
    tests = [
        ("kkt", float(old["violation"].max()), tolerance),
        ("gap", abs(old["primal"] - old["dual"]), settings["tolerance"] * old["primal"]),
    ]
    if not old["converged"] and all(value <= limit for _, value, limit in tests):
        tests.append(("stationarity" if settings["solver"] == "sgd" else "rounding", math.nan, 0.0))
    kept = {name: value for name, value in old.items() if name not in ("satisfied", "converged")}
    return kept | {
        "tolerance": tolerance,
        "expansion_error": math.nan,
        "narrowest": 1 - float(old["slack"].max()) if settings["hard_margin"] else None,
        "bounded": True,
        "tests": tests,
    }
