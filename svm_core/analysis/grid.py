"""The candidates that a search tries, simplest first, and how their ranges are widened."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

from numpy.typing import NDArray

from svm_core.analysis.ladders import Parameter, is_valid, ladder, parameters_of, rung_near
from svm_core.arrays import Floats
from svm_core.settings import Settings

Axes = Mapping[Parameter, tuple[float, ...]]

# The rungs of each parameter's ladder that a search starts on: those around its natural size.
_FIRST_RUNGS: dict[Parameter, slice] = {
    "C": slice(2, 7),
    "gamma": slice(2, 6),
    "epsilon": slice(2, 5),
}


@dataclass(frozen=True)
class Candidate:
    """A parameter that the model does not have is None."""

    kernel: str
    gamma: float | None
    epsilon: float | None
    C: float

    def applied_to(self, settings: Settings) -> Settings:
        return settings.model_copy(update={k: v for k, v in vars(self).items() if v is not None})


@dataclass(frozen=True)
class Grid:
    """Increasing values of each kernel's parameters. The simpler kernel comes first."""

    axes: Mapping[str, Axes]
    widened: tuple[Parameter, ...] = ()

    def candidates(self) -> list[Candidate]:
        """A low γ, a wide tube and a low C each make a smoother model. C runs fastest."""
        return [
            Candidate(kernel, *values)
            for kernel, axes in self.axes.items()
            for values in product(
                axes.get("gamma", [None]), axes.get("epsilon", [None])[::-1], axes["C"]
            )
        ]

    def edges(self, candidate: Candidate) -> tuple[Parameter, ...]:
        """The parameters at an end of their range. A single value was meant to be fixed."""
        return tuple(
            name
            for name, values in self.axes[candidate.kernel].items()
            if len(values) > 1 and getattr(candidate, name) in (values[0], values[-1])
        )

    def wider_around(self, candidate: Candidate) -> Self:
        """With one more step beyond each edge that the candidate is on."""
        axes, edges = dict(self.axes[candidate.kernel]), self.edges(candidate)
        for name in edges:
            values = axes[name]
            edge, inner = values[:2] if getattr(candidate, name) == values[0] else values[:-3:-1]
            if edge and inner:
                step = math.log10(edge / inner)
                beyond = rung_near(edge * 10 ** math.copysign(max(abs(step), 0.5), step))
                axes[name] = tuple(sorted({*values, beyond if is_valid(name, beyond) else edge}))
        widened = tuple(dict.fromkeys((*self.widened, *edges)))
        return replace(self, axes={**self.axes, candidate.kernel: axes}, widened=widened)


def grid_for(
    X: Floats,
    y: NDArray[Any],
    settings: Settings,
    kernels: Sequence[str] = ("linear", "rbf"),
    given: Mapping[Parameter, Sequence[float] | None] | None = None,
) -> Grid:
    """The `given` values, and for the other parameters round ones that suit the data."""

    def axes_of(trial: Settings) -> Axes:
        return {name: tuple(sorted(set(values_of(name, trial)))) for name in parameters_of(trial)}

    def values_of(name: Parameter, trial: Settings) -> Sequence[float]:
        return (given or {}).get(name) or ladder(name, X, y, trial)[_FIRST_RUNGS[name]]

    trials = [settings.model_copy(update={"kernel": kernel}) for kernel in kernels]
    trials.sort(key=lambda trial: len(parameters_of(trial)))
    return Grid({trial.kernel: axes_of(trial) for trial in trials})
