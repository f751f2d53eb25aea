"""LIBSVM's sparse format: `label index:value ...`, where an index left out means zero."""

import io
import math
import re
from collections.abc import Iterator
from itertools import islice

from svm_core.data.tables import limits
from svm_core.data.tables.table import (
    ROWS_BETWEEN_CHECKS,
    Column,
    Row,
    ShouldStop,
    collect_rows,
    excerpt,
    require_time,
)
from svm_core.errors import InputError, require_at_most

_SPARSE_LINE = re.compile(r"[-+.\deE]+(?:\s+(?:qid|\d+):[-+.\deE]+)+")
_SAMPLE_CHARACTERS = 100_000


def is_libsvm(text: str) -> bool:
    """Whether most of the first lines that hold more than a label are sparse lines."""
    records = (cells for _, cells in _records(text[:_SAMPLE_CHARACTERS]) if len(cells) > 1)
    sparse = [bool(_SPARSE_LINE.fullmatch(" ".join(cells))) for cells in islice(records, 20)]
    return any(sparse) and 2 * sum(sparse) >= len(sparse)


def read_libsvm(text: str, should_stop: ShouldStop) -> list[Column]:
    """A column for each feature, then the label. Unlike scikit-learn's, errors name the line."""
    rows = collect_rows(_records(text), should_stop)
    require_at_most(len(rows), limits.ROWS, "rows", "file")
    labels: list[float | None] = []
    features: dict[int, list[float | None]] = {}
    for position, row in enumerate(rows):
        if position % ROWS_BETWEEN_CHECKS == 0:
            require_time(should_stop)
        label, entries = _parse(row)
        labels.append(label)
        for index, value in entries.items():
            if index not in features:
                where = f"by line {row.line}"
                require_at_most(index + 1, limits.COLUMNS, f"columns {where}", "file")
                require_at_most((index + 1) * len(rows), limits.CELLS, "cells", "file")
                features[index] = [0.0] * len(rows)
            features[index][position] = value
    zeros: list[float | None] = [0.0] * len(rows)
    indices = range(0 if 0 in features else 1, max(features, default=0) + 1)
    columns = [Column(f"feature {i}", "number", features.get(i, zeros)) for i in indices]
    return [*columns, Column("label", "number", labels)]


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(io.StringIO(text, newline=""), 1):
        yield line, content.partition("#")[0].split()


def _parse(row: Row) -> tuple[float, dict[int, float]]:
    entries: dict[int, float] = {}
    cell = row.cells[0]
    try:
        label = _finite(cell)
        for cell in row.cells[1:]:
            index, value = cell.split(":")
            if index == "qid":
                continue
            if not index.isdecimal() or int(index) in entries:
                raise ValueError(cell)
            entries[int(index)] = _finite(value)
    except ValueError:
        raise InputError(
            f"Line {row.line} has {excerpt(cell)}. A LIBSVM line is a number, then index:number"
            " pairs with no index twice.",
            "file",
        ) from None
    return label, entries


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value
