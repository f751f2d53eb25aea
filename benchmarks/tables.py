"""A whole table: one refit, and the search for the best model against GridSearchCV."""

import argparse
import tracemalloc
from collections.abc import Callable
from functools import partial
from urllib.request import Request, urlopen

from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.client import encode
from benchmarks.measure import median_seconds, milliseconds, print_table
from benchmarks.server import running_server
from svm_core.analysis.folds import split_rows
from svm_core.analysis.grid import grid_for
from svm_core.analysis.selection import find_best
from svm_core.settings import Settings
from svm_core.training import fit, warm_up

SETTINGS = Settings(solver="exact", standardize=True)
SEARCHED_ROWS = 2000  # the API's default


def _megabytes(work: Callable[[], object]) -> str:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.0f}"


def _row(url: str, size: int, repeats: int) -> list[str]:
    X, y = make_classification(size, 20, n_informative=10, flip_y=0.05, random_state=0)
    body = encode({"X": X.round(4), "y": y, "solver": "exact", "standardize": True})
    splits = split_rows(y, SETTINGS, 5, X, SEARCHED_ROWS)
    grid = grid_for(X, y, SETTINGS)

    def ask(route: str) -> None:
        with urlopen(Request(f"{url}/api/{route}", body)) as response:
            if b'"status":"stopped"' in response.read():
                raise RuntimeError("The server's deadline cut the work short.")

    def choose() -> None:
        next(finding for finding in find_best(X, y, SETTINGS, splits, grid) if finding.best)

    same_grid = [
        {"svc__kernel": [kernel], **{f"svc__{name}": values for name, values in axes.items()}}
        for kernel, axes in grid.axes.items()
    ]
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), same_grid, cv=splits, refit=False)
    peer, ours = median_seconds(partial(search.fit, X, y), 1), median_seconds(choose, repeats)
    refit = partial(fit, X, y, SETTINGS)
    return [
        f"{size:,} × 20",
        milliseconds(median_seconds(refit, 3 * repeats)),
        milliseconds(median_seconds(partial(ask, "train"), 3 * repeats)),
        _megabytes(refit),
        f"{peer:.1f}",
        f"{ours:.2f} ({peer / ours:.1f}×)",
        f"{median_seconds(partial(ask, 'best'), repeats):.1f}",
        _megabytes(choose),
    ]


def main(size: int = 2000, repeats: int = 3) -> None:
    warm_up()
    header = ["Table", "Refit, ms", "By the API, ms", "MB", "GridSearchCV, s", "Our search, s"]
    header += ["With the nested estimate, by the API, s", "MB"]
    with threadpool_limits(1), running_server(workers=1) as url:
        print_table(
            "A whole table", header, (_row(url, *run) for run in [(size, repeats), (10 * size, 1)])
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=2000, help="rows of the smaller table")
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
