"""SGD's time to come within 1% of its own optimum, against RBFSampler with SGDClassifier.

Each side gets the fewest epochs that suffice, found beforehand on a ladder, and the same number of
features. The peer gets the best of its step schedules.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import geometric_mean

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from benchmarks.measure import median_seconds, milliseconds, print_table, seconds
from benchmarks.peers import OURS
from benchmarks.problems import Data, in_the_plane

SVC = OURS["classification"]
GAMMA, CAP_SECONDS, CLOSE = 2.0, 2.0, 1.01
EPOCHS = sorted({round(1.4**rung) for rung in range(45)})
SCHEDULES = ({}, {"average": True}, {"learning_rate": "adaptive", "eta0": 0.1, "tol": 1e-6})


def time_to_reach(fit: Callable[[int], object], is_close: Callable) -> tuple[float, bool]:
    """The time of the shortest run that comes close, or of the longest that was tried."""
    for epochs in EPOCHS:
        if is_close(fit(epochs)):
            return median_seconds(partial(fit, epochs), 5), True
        if seconds(partial(fit, epochs)) > CAP_SECONDS:
            break
    return CAP_SECONDS, False


def ours(data: Data, C: float) -> tuple[float, int]:
    def fit(epochs: int) -> object:
        return SVC(solver="sgd", C=C, gamma=GAMMA, epochs=epochs).fit(data.X, data.y)

    best = fit(EPOCHS[-10])
    optimum = best.certificate_.dual
    duration, reached = time_to_reach(fit, lambda svc: svc.certificate_.primal <= CLOSE * optimum)
    if not reached:
        raise SystemExit(f"Our SGD did not come within 1% at C = {C}.")
    return duration, best.model_.machines[0].n_components


def peer(data: Data, C: float, size: int, schedule: dict) -> tuple[float, bool]:
    sampler = RBFSampler(gamma=GAMMA, n_components=size, random_state=0)
    features = sampler.fit_transform(data.X)
    optimum = SVC(kernel="linear", C=C).fit(features, data.y).certificate_.primal

    def fit(epochs: int) -> Pipeline:
        options = {"alpha": 1 / (len(data.y) * C), "tol": None, "random_state": 0} | schedule
        return make_pipeline(sampler, SGDClassifier(max_iter=epochs, **options)).fit(data.X, data.y)

    def is_close(pipeline: Pipeline) -> bool:
        hinge = np.maximum(1 - data.y * pipeline.decision_function(data.X), 0)
        return (pipeline[-1].coef_ ** 2).sum() / 2 + C * hinge.sum() <= CLOSE * optimum

    return time_to_reach(fit, is_close)


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    ratios = []

    def rows() -> Iterator[list[object]]:
        for size, C in product((200, 2000), (1, 10, 100)):
            data = in_the_plane("classification", size)
            own, features = ours(data, C)
            theirs, reached = min(peer(data, C, features, schedule) for schedule in SCHEDULES)
            ratios.append(theirs / own)
            bound = "" if reached else "≥ "
            times = milliseconds(own), bound + milliseconds(theirs)
            yield [f"{size:,}", C, features, *times, f"{bound}{ratios[-1]:.1f}×"]

    header = ["Points", "C", "Features", "Ours, ms", "Peer, ms", "Speed-up"]
    print_table("SGD: time to come within 1% of the optimum", header, rows())
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}×.")


if __name__ == "__main__":
    main()
