"""The real data sets that come with scikit-learn."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.tasks import TaskName

# The static edition has no scikit-learn, so its build saves the sets here.
SAVED = Path(__file__).with_name("saved")


@dataclass(frozen=True)
class BundledSet:
    title: str
    task: TaskName
    credit: str
    inputs: tuple[str, ...]
    target: str


BUNDLED = {
    "iris": BundledSet(
        "Iris",
        "classification",
        "R. A. Fisher (1936); bundled with scikit-learn.",
        ("petal length (cm)", "petal width (cm)"),
        "species",
    ),
    "wine": BundledSet(
        "Wine",
        "classification",
        "M. Forina and others, PARVUS (UCI repository); bundled with scikit-learn.",
        ("alcohol", "flavanoids"),
        "cultivar",
    ),
    "breast_cancer": BundledSet(
        "Breast cancer",
        "classification",
        "W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995); bundled with scikit-learn.",
        ("worst radius", "worst concave points"),
        "diagnosis",
    ),
    "diabetes": BundledSet(
        "Diabetes",
        "regression",
        "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004); bundled with scikit-learn.",
        ("bmi",),
        "progression after one year",
    ),
}


@cache
def bundled_columns(name: str) -> dict[str, NDArray[Any]]:
    """Every column of a bundled set by name, in its original units, with the target last."""
    if SAVED.is_dir():
        return dict(np.load(SAVED / f"{name}.npz"))
    from sklearn import datasets  # A second to import, which the server's start should not pay.

    if name == "diabetes":
        bunch = datasets.load_diabetes(scaled=False)
        target = bunch.target
    else:
        bunch = getattr(datasets, f"load_{name}")()
        target = np.asarray(bunch.target_names)[bunch.target]
    inputs = zip(map(str, bunch.feature_names), bunch.data.T, strict=True)
    return {**dict(inputs), BUNDLED[name].target: target}
