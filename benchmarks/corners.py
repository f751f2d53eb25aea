"""The exact solver at every corner of the sliders' ranges, on every generated set."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import product

from benchmarks.measure import milliseconds, print_table
from svm_core.data import catalogue, generate
from svm_core.settings import Settings
from svm_core.training import fit, warm_up

SLIDERS = {"linear": ["C"], "rbf": ["C", "gamma"], "poly": ["C", "gamma", "degree", "coef0"]}
PROPERTIES = Settings.model_json_schema()["properties"]


def corners(names: list[str]) -> Iterator[dict[str, float]]:
    ends = [(PROPERTIES[n]["x-slider"]["min"], PROPERTIES[n]["x-slider"]["max"]) for n in names]
    return (dict(zip(names, values, strict=True)) for values in product(*ends))


def row(kernel: str, size: int) -> list[object]:
    outcomes, slowest = Counter(), 0.0
    for entry in catalogue()["sets"]:
        if entry["kind"] != "generated":
            continue
        data = generate(entry["name"], size=size)
        for corner in corners(SLIDERS[kernel] + ["epsilon"] * (data.task == "regression")):
            settings = Settings(task=data.task, solver="exact", kernel=kernel, **corner)
            start = time.perf_counter()
            outcomes[fit(data.X, data.y, settings).status] += 1
            slowest = max(slowest, time.perf_counter() - start)
    return [kernel, f"{size:,}", outcomes["converged"], outcomes["stopped"], milliseconds(slowest)]


def main() -> None:
    warm_up()
    print_table(
        "The sliders' corners",
        ["Kernel", "Points", "Converged", "Stopped", "Slowest (ms)"],
        (row(kernel, size) for kernel, size in product(SLIDERS, (200, 2000))),
    )


if __name__ == "__main__":
    main()
