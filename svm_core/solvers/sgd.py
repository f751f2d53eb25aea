"""Stochastic gradient descent on ½‖w‖² + C Σ loss, with the hinge or the ε-insensitive loss.

The variance-reduced update (after Point-SAGA, Defazio 2016) remembers each point's last gradient.
That gradient is −βᵢzᵢ, so the memory is the vector of multipliers itself. The textbook update
remembers nothing, and its multipliers are estimated from how often each point had slack.
"""

import math
from functools import partial

import numpy as np

from svm_core.arrays import Floats, Indices, compiled
from svm_core.problem import Iterate, Method, Problem
from svm_core.settings import Settings
from svm_core.solvers.exact.working_sets import Slopes
from svm_core.solvers.protocol import SLICE_WORK, Pause, Solver
from svm_core.spaces import FeatureSpace

_NATURAL_STEP = 0.2
_FIRST_CHECKPOINT = 8


class _Descent:
    """The state that both updates share."""

    method: Method

    def __init__(self, problem: Problem, space: FeatureSpace, learning_rate: float) -> None:
        self.problem, self.space = problem, space
        self.weights = np.zeros(space.features.shape[1])
        self.intercept = 0.0
        self.dual_coef = np.zeros(len(problem.targets))
        # b moves as the weight of a constant feature of the others' typical size.
        self.feature_scale = float(space.diagonal.mean()) or 1.0
        self.unit_free_c = float(problem.bound.mean()) * self.feature_scale / problem.spread
        self.learning_rate = learning_rate

    def violation(self) -> float:
        """How far the best b would leave the worst point from its KKT condition, doubled."""
        errors = self.problem.targets - self.space.features @ self.weights
        return Slopes(self.problem, self.dual_coef, errors).violation

    def iterate(self, epoch: int, violation: float) -> Iterate:
        weights, dual_coef = self.weights.copy(), self.dual_coef.copy()
        values = self.space.features @ weights
        # Where a whole interval of b is optimal, every solver reports its middle.
        intercept = self.problem.intercept(dual_coef, values) if violation <= 0 else self.intercept
        return Iterate(self.method, epoch, dual_coef, values, intercept, weights)


class _VarianceReduced(_Descent):
    method = "sgd"

    def run(self, order: Indices, epoch: int) -> None:
        problem = self.problem
        self.intercept = _variance_reduced_steps(
            order,
            self.space.features,
            self.space.diagonal,
            self.feature_scale,
            problem.targets,
            problem.lower,
            problem.upper,
            problem.epsilon,
            self.learning_rate * _NATURAL_STEP / math.sqrt(self.unit_free_c),
            self.weights,
            self.intercept,
            self.dual_coef,
            self.dual_coef @ self.space.features,
            float(self.dual_coef.sum()),
        )


class _Textbook(_Descent):
    method = "plain_sgd"

    def __init__(self, problem: Problem, space: FeatureSpace, learning_rate: float) -> None:
        super().__init__(problem, space, learning_rate)
        # Rows: since the epoch count last doubled, and the stretch before that.
        self._pushes = np.zeros((2, len(problem.targets)))
        self._epochs = [0, 0]

    def run(self, order: Indices, epoch: int) -> None:
        problem, count = self.problem, len(self.dual_coef)
        if self._epochs[0] >= epoch / 2:
            self._pushes = np.vstack([np.zeros(count), self._pushes[0]])
            self._epochs = [0, self._epochs[0]]
        self.intercept = _textbook_steps(
            order,
            epoch * count,
            self.space.features,
            self.feature_scale,
            problem.targets,
            problem.lower,
            problem.upper,
            problem.epsilon,
            min(_NATURAL_STEP / self.unit_free_c, 1.0),
            self.learning_rate,
            self.weights,
            self.intercept,
            self._pushes[0],
        )
        self._epochs[0] += len(order) // count
        self.dual_coef = problem.bound * (self._pushes.sum(axis=0) / sum(self._epochs))


def solve(problem: Problem, space: FeatureSpace, settings: Settings) -> Solver:
    """Descend for up to `settings.epochs` passes, each over the points in a fresh order."""
    update = _Textbook if settings.update == "plain" else _VarianceReduced
    descent = update(problem, space, settings.learning_rate)
    random = np.random.default_rng(settings.seed)
    count, size = space.features.shape
    most_at_once = max(1, SLICE_WORK // (count * (3 * size + 100)))
    epoch, next_checkpoint = 0, _FIRST_CHECKPOINT
    while epoch < settings.epochs:
        # Looking at an iterate costs as much as an epoch, so it grows rarer as the run grows long.
        epochs = min(1 + epoch // 16, most_at_once, settings.epochs - epoch)
        descent.run(np.concatenate([random.permutation(count) for _ in range(epochs)]), epoch)
        epoch += epochs
        violation = descent.violation()
        # Checkpoints give a run that meets a deadline something better than its last iterate.
        candidate = violation <= 2 * problem.tolerance * problem.spread or epoch >= next_checkpoint
        next_checkpoint = 2 * epoch if epoch >= next_checkpoint else next_checkpoint
        yield Pause(epoch, partial(descent.iterate, epoch, violation), candidate)


@compiled
def _variance_reduced_steps(
    order: Indices,
    features: Floats,
    squared_norms: Floats,
    feature_scale: float,
    targets: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    rate: float,
    weights: Floats,
    intercept: float,
    dual_coef: Floats,
    remembered: Floats,  # Σβᵢzᵢ
    imbalance: float,  # Σβᵢ
) -> float:
    mean_rate = rate / len(targets)
    shrink = 1 / (1 + mean_rate)
    for i in order:
        # Regularise, and follow the mean of the remembered gradients.
        intercept += mean_rate * feature_scale * imbalance
        decision = intercept
        for k in range(len(weights)):
            weights[k] = (weights[k] + mean_rate * remembered[k]) * shrink
            decision += weights[k] * features[i, k]

        # Take this point's gradient where the step will land, which finds the hinge's corner.
        reach = rate * (squared_norms[i] + feature_scale)
        wanted = dual_coef[i] + (targets[i] - decision) / reach
        wanted = math.copysign(max(abs(wanted) - epsilon / reach, 0.0), wanted)
        wanted = min(max(wanted, lower[i]), upper[i])

        change = wanted - dual_coef[i]
        if change != 0:
            dual_coef[i] = wanted
            imbalance += change
            intercept += rate * change * feature_scale
            for k in range(len(weights)):
                weights[k] += rate * change * features[i, k]
                remembered[k] += change * features[i, k]
    return intercept


@compiled
def _textbook_steps(
    order: Indices,
    step: int,
    features: Floats,
    feature_scale: float,
    targets: Floats,
    lower: Floats,
    upper: Floats,
    epsilon: float,
    first_rate: float,
    learning_rate: float,
    weights: Floats,
    intercept: float,
    pushes: Floats,  # for each point, how often it pushed f up, less how often down
) -> float:
    count = len(targets)
    for i in order:
        rate = learning_rate * first_rate / (1 + first_rate * step / count)
        step += 1
        residual = targets[i] - intercept
        for k in range(len(weights)):
            residual -= weights[k] * features[i, k]

        push = upper[i] if residual > epsilon else lower[i] if residual < -epsilon else 0.0
        pushes[i] += np.sign(push)
        shrink = 1 / (1 + rate / count)
        for k in range(len(weights)):
            weights[k] = (weights[k] + rate * push * features[i, k]) * shrink
        intercept += rate * push * feature_scale
    return intercept
