"""How well a table's other columns predict one of them, roughly and at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from svm_core.data.tables import Column

_SAMPLE_ROWS = 200
_SAMPLE_COLUMNS = 50
# With few rows, a good score may be luck, so it counts for n / (n + this).
_PRIOR_ROWS = 20


def predictability(
    columns: Sequence[Column], inputs: list[int], targets: list[int]
) -> dict[int, float]:
    """For each target, how much more alike it is in nearest neighbours than in any two rows.

    0 is no more alike, and 1 is the same.
    """
    size = len(columns[0].values)
    rows = np.random.default_rng(0).permutation(size)[:_SAMPLE_ROWS].tolist()
    inputs = inputs[:: 1 + len(inputs) // _SAMPLE_COLUMNS]
    apart = {at: _differences([columns[at].values[i] for i in rows]) for at in {*inputs, *targets}}
    # No row is its own neighbour.
    total = sum((apart[at] for at in inputs), np.diag(np.full(len(rows), np.inf)))
    skills = {}
    for at in targets:
        neighbours = (total - apart[at] if at in inputs else total).argmin(axis=1)
        skill = 1 - apart[at][np.arange(len(rows)), neighbours].mean()
        skills[at] = max(0.0, float(skill)) * size / (size + _PRIOR_ROWS) * bool(apart[at].any())
    return skills


def _differences(values: list[float | str | None]) -> NDArray[np.float64]:
    """How unlike each two cells are, with a mean of 1. Numbers go by rank, so outliers do not."""
    levels = sorted({value for value in values if value is not None})
    ranks = {value: rank for rank, value in enumerate(levels)}
    codes = np.array([len(levels) // 2 if value is None else ranks[value] for value in values])
    gaps = np.abs(codes[:, None] - codes).astype(float)
    if any(isinstance(level, str) for level in levels):
        gaps = np.sign(gaps)
    return np.asarray(gaps / (gaps.mean() or 1.0))
