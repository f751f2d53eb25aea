"""The tuning map against GridSearchCV, the sweeps, and the other requests of the deeper tabs."""

import argparse
from functools import partial
from urllib.request import Request, urlopen

from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.client import encode
from benchmarks.measure import median_seconds, print_table
from benchmarks.server import running_server
from svm_core.analysis.ladders import FINE, Parameter, ladder
from svm_core.analysis.sweep import sweep
from svm_core.analysis.tuning import cross_validate, split_rows
from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit, warm_up

FOLDS = 5
SWEEPS: list[tuple[str, Parameter]] = [("moons", "C"), ("moons", "gamma"), ("sine", "epsilon")]


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def _api_seconds(url: str, body: dict[str, object], repeats: int) -> float:
    """Streamed where the route streams, as the page asks for it."""
    request = Request(url, encode(body), {"Accept": "application/x-ndjson"})

    def ask() -> None:
        with urlopen(request) as response:
            if b'"status":"stopped","results"' in response.read():
                raise RuntimeError("The server's deadline cut the search short.")

    return median_seconds(ask, repeats)


def _map_row(url: str, name: str, size: int, repeats: int) -> list[str]:
    data, settings = generate(name, size=size, test_share=0), Settings()
    X, y = data.X, data.y
    C, gamma = ladder("C", X, y, settings), ladder("gamma", X, y, settings)
    scores: list[float | None] = []

    def ours() -> None:
        cells = cross_validate(X, y, settings, split_rows(y, settings, FOLDS), C, gamma)
        scores[:] = [cell.score for cell in cells]

    grid = {"C": C, "gamma": gamma}
    search = GridSearchCV(SVC(), grid, cv=split_rows(y, settings, FOLDS), refit=False)
    peer = median_seconds(partial(search.fit, X, y), repeats)
    library = median_seconds(ours, repeats)
    api = _api_seconds(f"{url}/api/tune", {"X": X, "y": y}, repeats)
    theirs = search.cv_results_["mean_test_score"].reshape(len(C), len(gamma)).T.ravel()
    return [
        f"{name}, {size:,}",
        *map(_milliseconds, (peer, library, api)),
        f"{peer / library:.1f}× / {peer / api:.1f}×",
        str(int((abs(theirs - scores) < 1e-9).sum())),
        f"{abs(theirs - scores).max() * size:.0f}",
    ]


def _sweep_row(url: str, name: str, parameter: Parameter, size: int, repeats: int) -> list[str]:
    data = generate(name, size=size, test_share=0)
    X, y, settings = data.X, data.y, Settings(task=data.task)
    values = ladder(parameter, X, y, settings, FINE)
    library = median_seconds(
        lambda: list(sweep((X, y), (X[:0], y[:0]), settings, parameter, values)), repeats
    )
    body = {"X": X, "y": y, "task": data.task, "parameter": parameter}
    api = _api_seconds(f"{url}/api/sweep", body, repeats)
    return [f"{name}, {size:,}", parameter, str(len(values)), *map(_milliseconds, (library, api))]


def _others_row(url: str, size: int, repeats: int) -> list[str]:
    data = generate("circles", size=size, test_share=0)
    [machine] = fit(data.X, data.y, Settings()).machines
    points: dict[str, object] = {"X": data.X, "y": data.y}
    term = {"dual_coef": machine.dual_coef, "intercept": machine.intercept, "point": [0, 0]}
    bodies = {"explain": {**points, **term}, "compare": points, "lift": points}
    seconds = [_api_seconds(f"{url}/api/{path}", body, repeats) for path, body in bodies.items()]
    return [f"circles, {size:,}", *map(_milliseconds, seconds)]


def main(size: int = 200, repeats: int = 5) -> None:
    runs = [(size, repeats), (10 * size, 1)]
    warm_up()
    with threadpool_limits(1), running_server(workers=1) as url:
        print_table(
            f"A 10×10 map with {FOLDS} folds",
            [
                "Points",
                "GridSearchCV",
                "Library",
                "API",
                "Speed-up",
                "Equal cells",
                "Most points apart",
            ],
            [
                _map_row(url, name, *run)
                for run in runs
                for name in ("moons", "overlapping", "spirals")
            ],
        )
        print_table(
            "Sweeps",
            ["Points", "Parameter", "Values", "Library", "API"],
            [_sweep_row(url, *case, *run) for run in runs for case in SWEEPS],
        )
        print_table(
            "The other tabs, through the API",
            ["Points", "f(x) term by term", "SGD against exact", "Lift"],
            [_others_row(url, *run) for run in runs],
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=200, help="points in the smaller runs")
    parser.add_argument("--repeats", type=int, default=5)
    main(**vars(parser.parse_args()))
