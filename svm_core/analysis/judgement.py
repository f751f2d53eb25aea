"""Whether a model is any good: its score on held-out rows, beside the best constant guess.

Every score is a weighted mean of a loss for each row: 0 or 1 for a class, and the squared error
for a number. That gives all of them one interval and one comparison with the guess.
"""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.repeats import copies
from svm_core.arrays import Floats, Indices
from svm_core.settings import Settings
from svm_core.tasks import TASKS

Metric = Literal["accuracy", "balanced_accuracy", "rmse"]
Sample = tuple[Floats, NDArray[Any]]

_Z = 1.96  # standard errors either side, for 95%


@dataclass(frozen=True)
class Judgement:
    """A score on rows that the model has not seen, beside always giving the same answer."""

    metric: Metric
    score: float
    low: float  # of its 95% interval
    high: float
    guess: int | float | str  # the commonest training class, or the mean training target
    guess_score: float
    verdict: Literal["better", "unclear", "no_better"]  # unclear: ahead, but perhaps by luck
    rows: int
    repeats: int  # held-out rows that were left out as copies of other rows


def metric_for(settings: Settings) -> Metric:
    """Whoever weights the classes equally wants them scored equally too."""
    if TASKS[settings.task].numeric_targets:
        return "rmse"
    return "balanced_accuracy" if settings.class_weight else "accuracy"


def score(metric: Metric, truth: NDArray[Any], predicted: NDArray[Any]) -> float:
    return _as_score(metric, float(_weights(metric, truth) @ _losses(metric, truth, predicted)))


def error_of(metric: Metric, score: float) -> float:
    """How far a score falls short of perfect."""
    return score if metric == "rmse" else 1 - score


def unseen_rows(training: Sample, test: Sample) -> Indices:
    """The test rows that copy neither a training row nor an earlier test row."""
    if not len(test[1]):
        return np.arange(0)
    X, y = (np.concatenate(both) for both in zip(training, test, strict=True))
    return np.flatnonzero(~copies(X, y)[len(training[1]) :])


def judge_test(
    settings: Settings, training: Sample, test: Sample, predicted: NDArray[Any]
) -> Judgement | None:
    """Judge the predictions for the test rows; None if every one of those is a copy."""
    rows = unseen_rows(training, test)
    if not len(rows):
        return None
    repeats = len(predicted) - len(rows)
    return judge(metric_for(settings), training[1], test[1][rows], predicted[rows], repeats)


def judge(
    metric: Metric,
    known: NDArray[Any],
    truth: NDArray[Any],
    predicted: NDArray[Any],
    repeats: int = 0,
) -> Judgement:
    """`known` are the targets that the constant guess is made from."""
    guess = _constant_guess(metric, known)
    weights = _weights(metric, truth)
    losses, guess_losses = (_losses(metric, truth, answers) for answers in (predicted, guess))
    ends = (_normal_interval if metric == "rmse" else _wilson_interval)(weights, losses)
    low, high = sorted(_as_score(metric, end) for end in ends)

    # McNemar's test, z = Σd / √Σd², where d is what the model gains on the guess in each row.
    gains = weights * (guess_losses - losses)
    gain, noise = float(gains.sum()), math.hypot(*gains)
    return Judgement(
        metric,
        _as_score(metric, float(weights @ losses)),
        low,
        high,
        guess,
        _as_score(metric, float(weights @ guess_losses)),
        "better" if gain > _Z * noise else "unclear" if gain > 1e-9 * noise else "no_better",
        len(truth),
        repeats,
    )


def _constant_guess(metric: Metric, known: NDArray[Any]) -> Any:
    if metric == "rmse":
        return float(known.mean())
    labels, counts = np.unique(known, return_counts=True)
    return labels.tolist()[counts.argmax()]


def _losses(metric: Metric, truth: NDArray[Any], predicted: Any) -> Floats:
    return np.asarray((truth - predicted) ** 2 if metric == "rmse" else truth != predicted, float)


def _weights(metric: Metric, truth: NDArray[Any]) -> Floats:
    if metric != "balanced_accuracy":
        return np.full(len(truth), 1 / len(truth))
    _, classes, counts = np.unique(truth, return_inverse=True, return_counts=True)
    return 1 / (len(counts) * counts[classes])


def _as_score(metric: Metric, loss: float) -> float:
    # Twelve digits, so that rounding in the sum neither breaks a tie nor spoils a perfect score.
    return math.sqrt(max(loss, 0.0)) if metric == "rmse" else round(1 - loss, 12)


def _wilson_interval(weights: Floats, losses: Floats) -> tuple[float, float]:
    """Of a share, and sound even at 0 and 1. Uneven weights count as fewer rows (Kish)."""
    share, spread = min(float(weights @ losses), 1.0), _Z**2 * float(weights @ weights)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    centre = share + spread / 2
    return (centre - half) / (1 + spread), (centre + half) / (1 + spread)


def _normal_interval(weights: Floats, losses: Floats) -> tuple[float, float]:
    """Of a mean of squares. It is taken on the logarithm, as a few large errors skew the mean."""
    mean = float(weights @ losses)
    if len(losses) < 2:
        return 0.0, math.inf
    if mean == 0:
        return 0.0, 0.0
    factor = math.exp(_Z * float((losses / mean).std(ddof=1)) / math.sqrt(len(losses)))
    return mean / factor, mean * factor
