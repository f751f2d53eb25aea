"""The estimators that ours are timed against, each on one thread."""

import importlib.util
import multiprocessing
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn import svm
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.utils import gen_batches
from threadpoolctl import threadpool_limits

import svm_core
from benchmarks.measure import median_seconds, seconds
from benchmarks.problems import Data

OURS = {"classification": svm_core.SVC, "regression": svm_core.SVR}
PEERS = {"LIBSVM": {"classification": svm.SVC, "regression": svm.SVR}}

if importlib.util.find_spec("sklearnex"):
    from sklearnex import svm as intelex

    PEERS["intelex"] = {
        "classification": partial(intelex.SVC, n_jobs=1),
        "regression": partial(intelex.SVR, n_jobs=1),
    }

threadpool_limits(1)


@dataclass(frozen=True)
class Timing:
    seconds: float
    objective: float


def time_fit(
    estimator: Any, data: Data, on_first_fit: Callable[[], object] = lambda: None
) -> Timing:
    """The median time of `fit`, over as many repeats as half a second allows."""
    first = seconds(lambda: estimator.fit(data.X, data.y))
    on_first_fit()
    repeats = min(int(0.5 / first), 25)
    median = median_seconds(lambda: estimator.fit(data.X, data.y), repeats) if repeats else first
    return Timing(median, primal_objective(estimator, data))


def time_fit_within(cap: float, estimator: Any, data: Data) -> Timing | None:
    """As `time_fit`, or None past the cap. It runs in a child, so that it can be killed."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: theirs.send(time_fit(estimator, data, lambda: theirs.send("fitted")))
    )
    child.start()
    timing = ours.recv() and ours.recv() if ours.poll(cap) else None
    child.kill()
    child.join()
    return timing


def primal_objective(estimator: Any, data: Data) -> float:
    """½‖w‖² + CΣξ from public attributes alone, so that every estimator is judged alike."""
    if data.task == "regression":
        values = estimator.predict(data.X)
        slack = np.abs(data.y - values) - estimator.epsilon
    else:
        values = estimator.decision_function(data.X)
        slack = 1 - data.y * values
    dual_coef, vectors = estimator.dual_coef_[0], data.X[estimator.support_]
    shape = {"gamma": estimator.gamma, "degree": estimator.degree, "coef0": estimator.coef0}
    squared_norm = sum(
        dual_coef[block]
        @ pairwise_kernels(vectors[block], vectors, estimator.kernel, filter_params=True, **shape)
        @ dual_coef
        for block in gen_batches(len(vectors), 500)
    )
    return squared_norm / 2 + estimator.C * np.maximum(slack, 0).sum()
