"""Variance-reduced SGD on ½‖w‖² + C Σ loss, after Point-SAGA (Defazio, 2016).

Read `textbook_sgd.py` first. Its steps are noisy, so they must shrink, and it only nears the
optimum. This update remembers each point's last gradient, and follows their mean between visits,
so its steps keep one size. That gradient is −βᵢzᵢ, so the memory is the multipliers themselves.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_core.arrays import Floats, Indices, compiled
from svm_core.problem import Problem
from svm_core.solvers.descent import NATURAL_STEP, Descent, Visit
from svm_core.vectors import add_and_shrink, add_scaled, dot


@compiled
def _updates(
    order: Indices,
    points: tuple[Floats, Floats, Floats, Floats, Floats],
    constants: tuple[float, float, float],
    vectors: tuple[Floats, Floats, Floats],
    b: float,
    s: float,
) -> tuple[float, float, float, float]:
    """Visit the points in `order`. Return b and s, and the last visit's f and u.

    z are the features, t the targets and r the rate. v = Σβᵢzᵢ and s = Σβᵢ.
    """
    z, t, q, lower, upper = points
    r, sigma_squared, epsilon = constants
    w, v, beta = vectors
    h, f, u = r / len(t), 0.0, 0.0
    for i in order:
        # Regularise, and follow the mean gradient:  w ← (w + h·v) / (1 + h),  b ← b + h·σ²·s
        add_and_shrink(w, h, v, 1 / (1 + h))
        b += h * sigma_squared * s

        # A change δ in βᵢ moves f(xᵢ) by qᵢ·δ. So this u would put the point on its target:
        f = dot(w, z[i]) + b
        u = beta[i] + (t[i] - f) / q[i]
        # In regression the tube's edge is near enough:  u ← sign(u)·max(|u| − ε/qᵢ, 0)
        u = math.copysign(max(abs(u) - epsilon / q[i], 0.0), u)
        # Clip to the box, which for classes is 0 ≤ α ≤ C.
        clipped = min(max(u, lower[i]), upper[i])

        delta = clipped - beta[i]
        if delta != 0:
            # Push:  w ← w + r·δ·zᵢ,  b ← b + r·δ·σ²
            add_scaled(w, r * delta, z[i])
            b += r * delta * sigma_squared
            # Remember the new gradient.
            beta[i] = clipped
            add_scaled(v, delta, z[i])
            s += delta
    return b, s, f, u


@dataclass(frozen=True)
class SgdUpdate(Visit):
    """One variance-reduced update. Its multipliers are α for classes, and β in regression."""

    kind: Literal["sgd"]
    curvature: float  # q = r·(‖z‖² + σ²)
    before: float
    unclipped: float
    after: float
    lower: float
    upper: float
    w_shrunk: list[float] | None  # between regularising and the push


class VarianceReduced(Descent):
    method = "sgd"

    def __init__(self, problem: Problem, learning_rate: float) -> None:
        super().__init__(problem, learning_rate)
        self._rate = learning_rate * NATURAL_STEP / math.sqrt(self.unit_free_c)
        self._curvatures = self._rate * (self.space.diagonal + self.feature_scale)
        self._dual_coef = np.zeros(len(problem.targets))

    def begin(self, epoch: int) -> None:
        """Sum v and s afresh, so that rounding cannot build up in them."""
        self._dual_weights = self._dual_coef @ self.space.features
        self._imbalance = float(self._dual_coef.sum())

    def visit(self, order: Indices) -> tuple[float, float]:
        problem, features = self.problem, self.space.features
        self.intercept, self._imbalance, decision, unclipped = _updates(
            order,
            (features, problem.targets, self._curvatures, problem.lower, problem.upper),
            (self._rate, self.feature_scale, float(problem.epsilon)),
            (self.weights, self._dual_weights, self._dual_coef),
            self.intercept,
            self._imbalance,
        )
        return decision, unclipped

    def explain_visit(self, row: int) -> SgdUpdate:
        weights, intercept, before = self.weights.copy(), self.intercept, self._dual_coef[row]
        shrunk, h = weights.copy(), self._rate / len(self._dual_coef)
        add_and_shrink(shrunk, h, self._dual_weights, 1 / (1 + h))
        decision, unclipped = self.visit(np.array([row]))

        problem, after = self.problem, self._dual_coef[row]
        push, curvature = float(after - before), float(self._curvatures[row])
        betas = np.array([before, unclipped, after, problem.lower[row], problem.upper[row]])
        # A point of the negative class has α = −β.
        before, unclipped, after, *box = (0 - betas if problem.upper[row] == 0 else betas).tolist()
        return SgdUpdate(
            **self.account(row, decision, weights, intercept),
            rate=self._rate,
            push=push,
            lift=push * curvature,
            kind="sgd",
            curvature=curvature,
            before=before,
            unclipped=unclipped,
            after=after,
            lower=min(box),
            upper=max(box),
            w_shrunk=self.listed(shrunk),
        )

    def multipliers(self) -> Floats:
        return self._dual_coef.copy()
