"""Prediction and the page's field, against the faster peer."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from benchmarks.measure import median_seconds, milliseconds, print_table
from benchmarks.peers import OURS, PEERS
from benchmarks.problems import in_many_dimensions, in_the_plane
from benchmarks.solvers import PLANE_KERNELS, TASKS
from svm_core.kernels import grid_points

QUERIES = 10_000
AXIS = np.linspace(-1.3, 1.3, 100)


def speed_up(ours, peers) -> str:
    own = median_seconds(ours, 9)
    return f"{min(median_seconds(peer, 3) for peer in peers) / own:.1f}× ({milliseconds(own)} ms)"


def fitted(data, parameters):
    kinds = [OURS, *PEERS.values()]
    return [kind[data.task](**parameters).fit(data.X, data.y) for kind in kinds]


def predicting(estimators, X) -> str:
    ours, *peers = (partial(estimator.predict, X) for estimator in estimators)
    return speed_up(ours, peers)


def rows() -> Iterator[list[object]]:
    grid = grid_points(AXIS, AXIS)
    for task, kernel, size in product(TASKS, PLANE_KERNELS, (200, 5000)):
        estimators = ours, *peers = fitted(in_the_plane(task, size), PLANE_KERNELS[kernel])
        values = "predict" if task == "regression" else "decision_function"
        field = speed_up(
            partial(ours.model_.decision_grid, AXIS, AXIS),
            [partial(getattr(peer, values), grid) for peer in peers],
        )
        queries = in_the_plane(task, QUERIES, seed=1).X
        yield [task, kernel, f"{size:,}", predicting(estimators, queries), field]
    for task in TASKS:
        estimators = fitted(in_many_dimensions(task, 2000, 30), {})
        queries = in_many_dimensions(task, QUERIES, 30).X
        yield [task, "RBF, 30 dimensions", "2,000", predicting(estimators, queries), ""]


def main() -> None:
    header = ["Task", "Kernel", "Training points", "Predict 10,000 points", "100×100 field"]
    print_table("Prediction", header, rows())


if __name__ == "__main__":
    main()
