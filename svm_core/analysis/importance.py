"""How much a model leans on each column: how much worse it does with that column shuffled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis.judgement import Metric, Sample, error_of, score
from svm_core.arrays import Floats, Indices

_SHUFFLES = 5
_MOST_ROWS = 1000


@dataclass(frozen=True)
class Importance:
    column: int
    loss: float  # how much worse the score gets, as a mean over the shuffles
    spread: float  # their standard deviation


def shuffles(n_rows: int, seed: int) -> list[Indices]:
    """The same orders serve every column, so that luck favours none of them."""
    random = np.random.default_rng(seed)
    return [random.permutation(n_rows) for _ in range(_SHUFFLES)]


def importances(
    predict: Callable[[Floats], NDArray[Any]], held_out: Sample, metric: Metric, seed: int = 0
) -> Iterator[Importance]:
    """One for each column in turn, measured on at most a thousand of the rows."""
    X, truth = (part[:: -(-len(part) // _MOST_ROWS)] for part in held_out)
    error = error_of(metric, score(metric, truth, predict(X)))
    order = np.concatenate(shuffles(len(X), seed))
    shuffled = np.tile(X, (_SHUFFLES, 1))
    for column in range(X.shape[1]):
        shuffled[:, column] = X[order, column]
        predictions = np.split(predict(shuffled), _SHUFFLES)
        shuffled[:, column] = np.tile(X[:, column], _SHUFFLES)
        errors = np.array([error_of(metric, score(metric, truth, each)) for each in predictions])
        yield Importance(column, float((errors - error).mean()), float(errors.std()))
