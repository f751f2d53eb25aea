"""The estimators against the fastest of their peers, on public tables.

    python -m benchmarks.real_data [--quick] [--cores N] [SECTION ...]

Every estimator has its default tolerance of 0.001 and may use the same cores. Each runs in a
fresh process, so that a slow one can be stopped and no thread pool outlives its measurement.
"""

import argparse
import importlib
import importlib.util
import multiprocessing
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from statistics import geometric_mean
from typing import Any

from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks.measure import median_seconds, milliseconds, print_table, seconds
from benchmarks.problems import Data
from benchmarks.public_tables import HELD_OUT, TUNING

TABLES = TUNING | HELD_OUT
QUICK = ["twonorm", "segment", "kr-vs-k, sparse", "Wage"]
MODULES = {"ours": "svm_core", "LIBSVM": "sklearn.svm", "oneDAL": "sklearnex.svm"}
PATIENCE, LONGEST = 12, 60  # a peer is stopped at this many times our time, or this many seconds


@dataclass(frozen=True)
class Job:
    machine: str  # scikit-learn's name, with "SVC" standing for SVR too
    parameters: dict[str, Any]
    predicting: bool = False


SECTIONS = {
    "rbf": {f"C = {C}": Job("SVC", {"C": C}) for C in (1, 100)},
    "linear": {f"C = {C}": Job("SVC", {"C": C, "kernel": "linear"}) for C in (1, 100)},
    "nu": {"ν = 0.3": Job("NuSVC", {"nu": 0.3}), "One class": Job("OneClassSVM", {"nu": 0.1})},
    "prediction": {"Training rows": Job("SVC", {}, predicting=True)},
}


@dataclass(frozen=True)
class Result:
    seconds: float
    converged: bool
    score: float | None  # on the training rows: accuracy, or R²


def peers(job: Job) -> list[str]:
    linear = job.parameters.get("kernel") == "linear"
    packages = {"LIBLINEAR": "sklearn", "ReHLine": "rehline"} if linear else {"oneDAL": "sklearnex"}
    if job.machine == "OneClassSVM":
        packages = {}
    installed = [name for name, package in packages.items() if importlib.util.find_spec(package)]
    return [*installed, "LIBSVM"]


def estimator(library: str, job: Job, task: str) -> Any:
    regression = task == "regression"
    if library in MODULES:
        name = job.machine.replace("SVC", "SVR") if regression else job.machine
        return getattr(importlib.import_module(MODULES[library]), name)(**job.parameters)
    from sklearn import multiclass, svm

    shared = {"C": job.parameters["C"], "tol": 1e-3, "max_iter": 10**7}
    if library == "ReHLine":
        import rehline

        if regression:
            return rehline.plq_Ridge_Regressor({"name": "SVR", "epsilon": 0.1}, **shared)
        return rehline.plq_Ridge_Classifier({"name": "svm"}, multi_class="ovo", **shared)
    if regression:
        return svm.LinearSVR(epsilon=0.1, **shared)
    return multiclass.OneVsOneClassifier(svm.LinearSVC(loss="hinge", **shared))


def measure(library: str, job: Job, data: Data, cores: int, pipe: Any) -> None:
    """In a child. It reports when it starts, when it has run once, and then its result."""
    from sklearn.base import clone
    from sklearn.exceptions import ConvergenceWarning

    if hasattr(os, "sched_setaffinity"):  # oneDAL's threads do not answer to threadpoolctl
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    model, X, y = estimator(library, job, data.task), data.X, data.y
    if library == "ReHLine" and sparse.issparse(X):
        X = X.toarray()
    if library == "LIBLINEAR" and data.task == "classification" and y.max() == 1:
        model = model.estimator
    with threadpool_limits(cores), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if library == "ours" or job.predicting:
            model.fit(X, y).predict(X)  # loads the compiled loops
        elif library == "oneDAL":
            clone(model).fit(X[:500], y[:500])  # starts its threads
        work = (lambda: model.predict(X)) if job.predicting else (lambda: model.fit(X, y))
        pipe.send("started")
        first = seconds(work)
        pipe.send("ran")
        repeats = min(int(0.5 / first), 9)
        duration = median_seconds(work, repeats) if repeats else first
        score = model.score(X[:1000], y[:1000]) if hasattr(model, "score") else None
    short = any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
    pipe.send(Result(duration, not short, score))


def measure_within(cap: float, library: str, job: Job, data: Data, cores: int) -> Result | None:
    """None past the cap. An estimator that refuses the job raises EOFError."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["sklearn.svm", "pandas", "numba"])
    ours, theirs = context.Pipe()
    child = context.Process(target=measure, args=(library, job, data, cores, theirs))
    child.start()
    theirs.close()
    try:
        ours.recv()
        return ours.recv() and ours.recv() if ours.poll(cap) else None
    finally:
        child.kill()
        child.join()


def compare(job: Job, data: Data, cores: int, longest: float) -> tuple[float | None, str]:
    """The fastest peer's time over ours, and the table's cell."""
    try:
        ours = measure_within(longest, "ours", job, data, cores)
    except EOFError:
        return None, "refused"
    if ours is None or not ours.converged:
        return None, "stopped short"
    fastest, winner, note = min(max(PATIENCE * ours.seconds, 0.2), longest), None, ""
    for peer in peers(job):
        try:
            theirs = measure_within(fastest + 0.1, peer, job, data, cores)
        except EOFError:
            note += f"; {peer} failed"
            continue
        if theirs and theirs.converged and theirs.seconds < fastest:
            fastest, winner = theirs.seconds, peer
            if ours.score is not None and abs(ours.score - theirs.score) > 0.01:
                note += f"; scores {ours.score:.3f} to {peer}'s {theirs.score:.3f}"
    ratio = fastest / ours.seconds
    text = f"{ratio:.1f}× {winner}" if winner else f"≥ {ratio:.1f}×"
    return ratio, f"{text} ({milliseconds(ours.seconds)} ms{note})"


def report(section: str, names: list[str], cores: int, longest: float) -> None:
    jobs, ratios = SECTIONS[section], {True: [], False: []}

    def rows() -> Iterator[list[object]]:
        for name in names:
            data = TABLES[name]()
            cells = [compare(job, data, cores, longest) for job in jobs.values()]
            ratios[name in TUNING].extend(ratio for ratio, _ in cells)
            classes = data.y.max() + 1 if data.task == "classification" else "regression"
            shape = "{:,} × {}".format(*data.X.shape)
            yield [name + " *" * (name in TUNING), shape, classes, *(text for _, text in cells)]

    print_table(f"{section}, cores: {cores}", ["Table", "Size", "Classes", *jobs], rows())
    for tuned, title in ((False, "Held out"), (True, "Tuned on (*)")):
        if found := [ratio for ratio in ratios[tuned] if ratio]:
            print(
                f"\n{title}: geometric mean {geometric_mean(found):.1f}×, worst cell "
                f"{min(found):.1f}×, {len(ratios[tuned]) - len(found)} cells with no figure."
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}")
    parser.add_argument("--quick", action="store_true", help="four small tables")
    parser.add_argument("--table", action="append", choices=TABLES, help="only this table")
    parser.add_argument("--cores", type=int, action="append", help="by default, all")
    options = parser.parse_args()
    names = options.table or (QUICK if options.quick else list(TABLES))
    sections = options.sections or (["rbf", "linear"] if options.quick else list(SECTIONS))
    for cores, section in product(options.cores or [os.cpu_count()], sections):
        report(section, names, cores, 3 if options.quick else LONGEST)


if __name__ == "__main__":
    main()
