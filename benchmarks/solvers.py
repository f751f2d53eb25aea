"""The exact solver in the plane against the faster of its peers, through the public estimators."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from statistics import geometric_mean

from benchmarks.measure import print_table
from benchmarks.peers import OURS, PEERS, time_fit, time_fit_within
from benchmarks.problems import Data, from_the_page, in_the_plane
from svm_core.training import warm_up

TASKS = ("classification", "regression")
TOLERANCE = 1e-3  # every estimator's default
PLANE_KERNELS = {
    "RBF γ=1": {"kernel": "rbf", "gamma": 1.0},
    "RBF γ=30": {"kernel": "rbf", "gamma": 30.0},
    "linear": {"kernel": "linear", "gamma": 1.0},
    "cubic": {"kernel": "poly", "gamma": 1.0, "coef0": 1.0},
}
PAGE_SETS = [
    *(("overlapping", size) for size in (200, 1000, 5000)),
    *(("wine", 178), ("breast_cancer", 569)),
]


@dataclass(frozen=True)
class Cell:
    seconds: float
    speed_up: float
    peer: str | None  # None when every peer was capped, so that the speed-up is a lower bound
    objective_ratio: float

    def __str__(self) -> str:
        mark = {None: "≥ ", "LIBSVM": "", "intelex": "† "}[self.peer]
        return f"{mark}{self.speed_up:.1f}× ({self.seconds * 1000:,.1f} ms)"


def compare(data: Data, parameters: dict[str, object]) -> Cell:
    estimator = OURS[data.task](**parameters)
    ours = time_fit(estimator, data)
    if not estimator.certificate_.converged:
        raise SystemExit(f"Stopped short on {len(data.y)} points with {parameters}.")
    fastest, winner, ratio = min(max(25 * ours.seconds, 1), 30), None, 0.0
    for name, peer in PEERS.items():
        theirs = time_fit_within(fastest + 0.1, peer[data.task](**parameters), data)
        if theirs is None:
            continue
        ratio = max(ratio, ours.objective / theirs.objective)
        if theirs.seconds < fastest:
            fastest, winner = theirs.seconds, name
    if ratio > 1 + TOLERANCE:
        raise SystemExit(f"Our objective is {ratio} times a peer's with {parameters}.")
    return Cell(ours.seconds, fastest / ours.seconds, winner, ratio)


def report(title: str, labels: list[str], penalties: list[float], problems: Iterator) -> None:
    cells: list[Cell] = []

    def rows() -> Iterator[list[object]]:
        for names, data, parameters in problems:
            cells.extend(compare(data, parameters | {"C": C}) for C in penalties)
            yield [*names, *cells[-len(penalties) :]]

    print_table(title, [*labels, *(f"C = {C:,g}" for C in penalties)], rows())
    speed_ups = [cell.speed_up for cell in cells]
    print(
        f"\nGeometric mean {geometric_mean(speed_ups):.1f}×, worst cell {min(speed_ups):.1f}×. "
        f"Our objective is at most {max(c.objective_ratio for c in cells):.6f} times a peer's."
    )


def main() -> None:
    warm_up()
    print(f"Peers: {', '.join(PEERS)}. ≥: every peer was capped. †: intelex was the faster.")
    penalties = [1, 100, 1e4]
    rbf = [name for name in PLANE_KERNELS if name.startswith("RBF")]
    sets = ((name, from_the_page(name, size)) for name, size in PAGE_SETS)
    page = (
        ([name, kernel, f"{len(data.y):,}"], data, PLANE_KERNELS[kernel])
        for (name, data), kernel in product(sets, rbf)
    )
    report("Overlapping and real sets, RBF", ["Set", "Kernel", "Points"], penalties, page)
    for family, task in product(("RBF", "linear", "cubic"), TASKS):
        kernels = [name for name in PLANE_KERNELS if name.startswith(family)]
        plane = (
            ([kernel, f"{size:,}"], in_the_plane(task, size), PLANE_KERNELS[kernel])
            for kernel, size in product(kernels, (200, 1000, 5000, 20_000))
        )
        report(f"In the plane, {family} {task}", ["Kernel", "Points"], penalties, plane)


if __name__ == "__main__":
    main()
