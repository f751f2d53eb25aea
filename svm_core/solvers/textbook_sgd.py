"""The textbook's SGD on ½‖w‖² + C Σ loss: subgradient steps that shrink as 1/t.

It remembers nothing and has no multipliers. At the optimum w = Σβᵢzᵢ, so βᵢ is estimated as the
mean of the pushes that point i has given of late.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_core.arrays import Floats, Indices, compiled, compiled_step
from svm_core.problem import Problem
from svm_core.solvers.descent import NATURAL_STEP, Descent, Visit
from svm_core.vectors import add_scaled, dot


@compiled
def _updates(
    order: Indices,
    points: tuple[Floats, Floats, Floats, Floats],
    constants: tuple[float, float, float, float],
    vectors: tuple[Floats, Floats, Floats, Floats],
    b: float,
    step: int,
) -> tuple[float, float, float, float]:
    """Visit the points in `order`. Return b, and the last visit's f, push and rate.

    z are the features and t the targets. w is held as scale·v, so that shrinking it costs nothing.
    """
    z, t, lower, upper = points
    first_rate, decay, sigma_squared, epsilon = constants
    v, scale, pushes, visits = vectors
    n, f, push, r = len(t), 0.0, 0.0, 0.0
    for i in order:
        # The rate falls as 1/epochs.
        r = first_rate / (1 + decay * step / n)
        step += 1

        # The loss's slope. For classes, push = C·y if y·f < 1, and otherwise 0.
        f = scale[0] * dot(v, z[i]) + b
        push = upper[i] if t[i] - f > epsilon else lower[i] if t[i] - f < -epsilon else 0.0

        # Push, then regularise:  w ← (w + r·push·zᵢ) / (1 + r/n),  b ← b + r·push·σ²
        if push:
            add_scaled(v, r * push / scale[0], z[i])
        _shrink(v, scale, 1 / (1 + r / n))
        b += r * push * sigma_squared

        pushes[i] += np.sign(push)
        visits[i] += 1
    return b, f, push, r


@compiled_step
def _shrink(v: Floats, scale: Floats, factor: float) -> None:
    scale[0] *= factor
    if scale[0] < 1e-30:  # before it could vanish, v takes it over
        for k in range(len(v)):
            v[k] *= scale[0]
        scale[0] = 1.0


@dataclass(frozen=True)
class TextbookUpdate(Visit):
    """One textbook update: w_after = (w_before + rate·push·z)·shrink."""

    kind: Literal["plain_sgd"]
    shrink: float


class Textbook(Descent):
    method = "plain_sgd"

    def __init__(self, problem: Problem, learning_rate: float) -> None:
        super().__init__(problem, learning_rate)
        self._decay = min(NATURAL_STEP / self.unit_free_c, 1.0)
        self._unscaled, self._scale = self.weights.copy(), np.ones(1)
        # Each point's pushes up less those down, and its visits: since the number of epochs last
        # doubled, and over the stretch before that.
        self._recent, self._earlier = np.zeros((2, 2, len(problem.targets)))

    def begin(self, epoch: int) -> None:
        if self._recent[1, 0] >= epoch / 2:
            self._recent, self._earlier = np.zeros_like(self._recent), self._recent

    def visit(self, order: Indices) -> tuple[float, float, float]:
        problem, first_rate = self.problem, self.learning_rate * self._decay
        self.intercept, decision, push, rate = _updates(
            order,
            (self.space.features, problem.targets, problem.lower, problem.upper),
            (first_rate, self._decay, self.feature_scale, float(problem.epsilon)),
            (self._unscaled, self._scale, self._recent[0], self._recent[1]),
            self.intercept,
            self.updates,
        )
        self.weights = self._scale * self._unscaled
        return decision, push, rate

    def explain_visit(self, row: int) -> TextbookUpdate:
        weights, intercept = self.weights.copy(), self.intercept
        decision, push, rate = self.visit(np.array([row]))
        shrink = 1 / (1 + rate / len(self.problem.targets))
        return TextbookUpdate(
            **self.account(row, decision, weights, intercept),
            rate=rate,
            push=float(push),
            lift=float(rate * push * (self.space.diagonal[row] * shrink + self.feature_scale)),
            kind="plain_sgd",
            shrink=shrink,
        )

    def multipliers(self) -> Floats:
        pushes, visits = self._recent + self._earlier
        estimate: Floats = self.problem.bound * (pushes / np.maximum(visits, 1))
        return estimate
