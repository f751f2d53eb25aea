"""Everything that a step can set and a reader can change."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats
from svm_core.errors import InputError
from svm_core.lessons.line import Line
from svm_core.settings import Settings

Pair = tuple[float, float]
Figure = Literal[
    "equality",
    "inequality",
    "street",
    "projection",
    "probe",
    "iterate",
    "logistic",
    "squares",
    "kernel",
    "losses",
    "paths",
    "box",
]


@dataclass(frozen=True)
class Staging:
    """What facts and figures need to know of their step."""

    figure: Figure | None
    pause: int
    names: list[str]


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: NDArray[Any]
    X_test: Floats
    y_test: NDArray[Any]

    @classmethod
    def split(cls, X: Floats, y: NDArray[Any], test: Flags) -> "Points":
        return cls(X[~test], y[~test], X[test], y[test])

    def same_as(self, other: "Points") -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def position(self, row: int) -> Floats:
        """Where a training point is drawn: at its two inputs, or at its input and its target."""
        return self.X[row] if self.X.shape[1] > 1 else np.append(self.X[row], self.y[row])

    def moved(self, row: int, position: Pair) -> "Points":
        X, y = self.X.copy(), self.y.copy()
        if X.shape[1] > 1:
            X[row] = position
        else:
            X[row], y[row] = position
        return replace(self, X=X, y=y)

    def stretched(self, factors: Pair | float) -> "Points":
        return replace(self, X=self.X * factors, X_test=self.X_test * factors)


@dataclass(frozen=True)
class Scene:
    points: Points
    settings: Settings
    line: tuple[Pair, Pair] | None = None
    probe: Pair | None = None

    @property
    def held_line(self) -> Line:
        if self.line is None:
            raise InputError("This step needs a line.", "line")
        return Line.through(self.line)

    def looks_like(self, other: "Scene") -> bool:
        """Whether all but the settings are the same."""
        held = (self.line, self.probe) == (other.line, other.probe)
        return held and self.points.same_as(other.points)

    def same_as(self, other: "Scene") -> bool:
        return self.settings == other.settings and self.looks_like(other)

    def with_settings(self, changes: dict[str, Any]) -> "Scene":
        return replace(self, settings=Settings.model_validate(self.settings.model_dump() | changes))
