"""What both kinds of SGD share: w, b and β, and the loop over epochs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.kernels.features import LinearFeatures
from svm_core.problem import Iterate, Method, Problem
from svm_core.solvers.protocol import SLICE_WORK, Budget, Pause, Solver
from svm_core.spaces import FeatureSpace

NATURAL_STEP = 0.2  # what a learning rate of 1 comes to, once units are taken out
_FIRST_CHECKPOINT = 8  # epochs
# Judging an iterate costs as much as an epoch, so it waits for the run to grow by this share.
_GROWTH_BETWEEN_CHECKS = 1 / 16


@dataclass(frozen=True)
class Visit:
    """The arithmetic of one update, where f = w·z + b and z is the point's centred features."""

    row: int
    target: float  # y = ±1, or t in regression
    decision: float  # f at the point, as the update saw it
    margin: float  # y·f, or t − f in regression
    inside: bool  # inside the margin, or in regression outside the tube
    bound: float  # the point's C
    rate: float
    push: float  # w gains rate·push·z
    lift: float  # by how much the push raised f at the point
    weight_change: float  # ‖w_after − w_before‖
    z: list[float] | None  # the vectors are given for the linear kernel only
    w_before: list[float] | None
    w_after: list[float] | None
    intercept_before: float
    intercept_after: float


class Descent(ABC):
    """Stochastic gradient descent on ½‖w‖² + C Σ loss. A subclass supplies the update."""

    method: Method

    def __init__(self, problem: Problem, learning_rate: float) -> None:
        assert isinstance(problem.space, FeatureSpace)
        self.problem, self.space, self.learning_rate = problem, problem.space, learning_rate
        self.weights = np.zeros(self.space.features.shape[1])
        self.intercept = 0.0
        self.updates = 0
        # σ², the mean of ‖z‖². b moves as the weight of a constant feature of that size.
        self.feature_scale = float(self.space.diagonal.mean()) or 1.0
        self.unit_free_c = float(problem.bound.mean()) * self.feature_scale / problem.spread

    @abstractmethod
    def begin(self, epoch: int) -> None:
        """Prepare for a stretch of whole epochs."""

    @abstractmethod
    def visit(self, order: Indices) -> object:
        """Update on each of these points in turn."""

    @abstractmethod
    def explain_visit(self, row: int) -> Visit:
        """Update on one point, and return the arithmetic."""

    @abstractmethod
    def multipliers(self) -> Floats:
        """β, as a new array."""

    def solve(self, budget: Budget, seed: int) -> Solver:
        """Pass over the points without end, in a fresh order each epoch."""
        random, problem = np.random.default_rng(seed), self.problem
        rows, size = self.space.features.shape
        most_at_once = max(1, SLICE_WORK // (rows * (3 * size + 100)))
        next_checkpoint = _FIRST_CHECKPOINT
        while True:
            epoch = self.updates // rows
            epochs = min(1 + int(epoch * _GROWTH_BETWEEN_CHECKS), most_at_once)
            order = np.concatenate([random.permutation(rows) for _ in range(epochs)])
            self.begin(epoch)
            while True:
                wanted = budget.steps_to_pause(self.updates)
                now, order = order[:wanted], order[wanted:]
                visit = self._advance(now, explain=len(now) == wanted)
                if not len(order):
                    break
                yield Pause(self.updates, partial(self._iterate, visit))

            epoch += epochs
            violation = problem.violation(self.multipliers(), self.space.features @ self.weights)
            nearly_solved = violation <= 2 * problem.tolerance * problem.spread
            # Checkpoints give a run that meets a deadline something better than its last iterate.
            checkpoint = epoch >= next_checkpoint
            next_checkpoint = 2 * epoch if checkpoint else next_checkpoint
            yield Pause(self.updates, partial(self._iterate, visit), nearly_solved or checkpoint)

    def _advance(self, order: Indices, explain: bool) -> Visit | None:
        unexplained = order[:-1] if explain else order
        self.visit(unexplained)
        self.updates += len(unexplained)
        if not explain:
            return None
        visit = self.explain_visit(int(order[-1]))
        self.updates += 1
        return visit

    def _iterate(self, visit: Visit | None) -> Iterate:
        problem, weights, dual_coef = self.problem, self.weights.copy(), self.multipliers()
        values, intercept = self.space.features @ weights, self.intercept
        epoch, since = divmod(self.updates, len(values))
        # Where a whole interval of b is optimal, every solver reports its middle.
        if not since and problem.violation(dual_coef, values) <= 0:
            intercept = problem.intercept(dual_coef, values)
        return Iterate(
            self.method,
            epoch,
            dual_coef,
            values,
            intercept,
            weights,
            updates=self.updates,
            update=visit,
        )

    def account(
        self, row: int, decision: float, weights: Floats, intercept: float
    ) -> dict[str, Any]:
        """The fields of a `Visit` that follow from f as it was seen, and w and b as they were."""
        problem = self.problem
        target, lower, upper = problem.targets[row], problem.lower[row], problem.upper[row]
        labelled = lower == 0 or upper == 0
        margin = float(target * decision if labelled else target - decision)
        return {
            "row": row,
            "target": float(target),
            "decision": decision,
            "margin": margin,
            "inside": margin < 1 if labelled else abs(margin) > problem.epsilon,
            "bound": float(max(upper, -lower)),
            "weight_change": float(np.linalg.norm(self.weights - weights)),
            "z": self.listed(self.space.features[row]),
            "w_before": self.listed(weights),
            "w_after": self.listed(self.weights),
            "intercept_before": intercept,
            "intercept_after": self.intercept,
        }

    def listed(self, vector: Floats) -> list[float] | None:
        """A vector of features, if those are the inputs themselves and so mean something."""
        return vector.tolist() if isinstance(self.space.feature_map, LinearFeatures) else None
