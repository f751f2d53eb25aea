"""The named data sets, generated and bundled, as points ready to train on."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from svm_core.data import shapes
from svm_core.data.bundled import BUNDLED, bundled_columns
from svm_core.data.split import hold_out
from svm_core.errors import InputError
from svm_core.settings import slider
from svm_core.tasks import TaskName

EXTENT = 1.2
DECIMALS = 4  # Finer than a pixel, and short in a link.
THUMBNAIL_SIZE = 60


class SplitOptions(BaseModel):
    """How to choose the test points."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    seed: int = Field(
        0, ge=0, le=2**32 - 1, title="Seed", description="Fixes the points and the split."
    )
    test_share: float = Field(
        0.2,
        ge=0,
        le=0.9,
        title="Test share",
        description="The share of each class that is held out to score the model.",
        json_schema_extra=slider(0, 0.5, "linear"),
    )


class DatasetOptions(SplitOptions):
    """How to draw a set. A bundled set has its own size and noise."""

    size: int = Field(
        200,
        ge=8,
        le=20_000,
        title="Points",
        description="Few show each point's part; many show the shape.",
        json_schema_extra=slider(10, 5000),
    )
    noise: float = Field(
        0.2,
        ge=0,
        le=1,
        title="Noise",
        description="Low keeps the shape crisp; high blurs it.",
        json_schema_extra=slider(0, 1, "linear"),
    )


@dataclass(frozen=True)
class Dataset:
    X: NDArray[np.float64]
    y: NDArray[Any]
    test: NDArray[np.bool_]
    task: TaskName
    columns: tuple[str, ...]
    target: str


@dataclass(frozen=True)
class GeneratedSet:
    title: str
    task: TaskName
    shape: shapes.Shape


GENERATED = {
    "separable": GeneratedSet("Separable", "classification", shapes.separable),
    "overlapping": GeneratedSet("Overlapping", "classification", shapes.overlapping),
    "circles": GeneratedSet("Circles", "classification", shapes.circles),
    "moons": GeneratedSet("Moons", "classification", shapes.moons),
    "xor": GeneratedSet("XOR", "classification", shapes.xor),
    "spirals": GeneratedSet("Spirals", "classification", shapes.spirals),
    "outlier": GeneratedSet("One outlier", "classification", shapes.separable),
    "imbalanced": GeneratedSet("Imbalanced", "classification", shapes.imbalanced),
    "blobs": GeneratedSet("Four classes", "classification", shapes.blobs),
    "line": GeneratedSet("Line", "regression", shapes.line),
    "sine": GeneratedSet("Sine", "regression", shapes.sine),
    "sinc": GeneratedSet("Sinc", "regression", shapes.sinc),
    "step": GeneratedSet("Step", "regression", shapes.step),
    "outliers": GeneratedSet("Outliers", "regression", shapes.outliers),
    "clusters": GeneratedSet("Clusters", "one_class", shapes.clusters),
    "ring": GeneratedSet("Ring", "one_class", shapes.ring),
    "crescent": GeneratedSet("Crescent", "one_class", shapes.crescent),
}
NAMES = (*GENERATED, *BUNDLED)


def generate(name: str, **options: float) -> Dataset:
    """The set called `name`; `options` are the fields of `DatasetOptions`."""
    chosen = DatasetOptions.model_validate(options)
    if name in GENERATED:
        return _draw(name, chosen)
    if name in BUNDLED:
        return _load(name, chosen)
    raise InputError(f"There is no such data set. Choose one of: {', '.join(NAMES)}.", "name")


def split_points(y: NDArray[Any], task: TaskName, options: SplitOptions) -> NDArray[np.bool_]:
    """Which points are for testing: the same share of each class, or of all in regression."""
    strata = y if task == "classification" else np.zeros(len(y))
    return hold_out(strata, options.test_share, options.seed)


def _draw(name: str, options: DatasetOptions) -> Dataset:
    recipe = GENERATED[name]
    rng = np.random.default_rng(options.seed)
    X, y = recipe.shape(rng, options.size, options.noise)
    order = rng.permutation(options.size)
    X, y = _fit_in_view(X[order]), y[order]
    test = split_points(y, recipe.task, options)
    if recipe.task == "regression":
        return Dataset(X, _fit_in_view(y), test, recipe.task, ("x",), "t")
    if name == "outlier":
        _plant_outlier(X, y, test)
    return Dataset(X, y, test, recipe.task, ("x₁", "x₂"), "class")


def _fit_in_view(values: NDArray[np.float64]) -> NDArray[np.float64]:
    shrink = min(1.0, EXTENT / float(np.abs(values).max()))
    return np.round(values * shrink, DECIMALS)


def _plant_outlier(X: NDArray[np.float64], y: NDArray[Any], test: NDArray[np.bool_]) -> None:
    """Move one positive training point inside the negatives' hull, where no line can reach it."""
    negatives = X[(y < 0) & ~test]
    outermost = negatives[np.argmax(negatives[:, 1])]
    inside = 0.6 * outermost + 0.4 * negatives.mean(axis=0)
    X[np.flatnonzero((y > 0) & ~test)[0]] = inside.round(DECIMALS)


def _load(name: str, options: DatasetOptions) -> Dataset:
    source, columns = BUNDLED[name], bundled_columns(name)
    X = np.column_stack([columns[column] for column in source.inputs])
    y = columns[source.target].copy()
    test = split_points(y, source.task, options)
    return Dataset(X, y, test, source.task, source.inputs, source.target)


@cache
def catalogue() -> dict[str, Any]:
    """What the page needs to offer the sets, as JSON: their list, and the options' schema."""
    generated = [
        {"name": name, "title": recipe.title, "task": recipe.task, "kind": "generated"}
        | {"credit": None, "thumbnail": _thumbnail(name)}
        for name, recipe in GENERATED.items()
    ]
    bundled = [
        {"name": name, "title": source.title, "task": source.task, "kind": "bundled"}
        | {"credit": source.credit, "thumbnail": None}
        for name, source in BUNDLED.items()
    ]
    return {"sets": generated + bundled, "options": DatasetOptions.model_json_schema()}


def _thumbnail(name: str) -> dict[str, Any]:
    sample = generate(name, size=THUMBNAIL_SIZE, noise=0.1, test_share=0)
    return {"X": sample.X.round(2).tolist(), "y": sample.y.round(2).tolist()}
