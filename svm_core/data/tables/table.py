"""What the stages of the table reader pass to each other."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from svm_core.data.tables import limits
from svm_core.data.tables.options import ColumnType, ReadOptions
from svm_core.errors import InputError, require_at_most

ShouldStop = Callable[[], bool]
Records = Iterable[tuple[int, list[str]]]
RowRole = Literal["names", "units", "data", "left_out"]

_ROWS_BETWEEN_CHECKS = 256
# Room for titles, headers and totals, which do not count as rows of the table.
_SPARE_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]


class Verdict(NamedTuple):
    """What a row was taken for. Data has a `why` only if it might have been left out."""

    role: RowRole
    why: str = ""


@dataclass(frozen=True)
class Reading:
    """A cell that may be read as `other`, where None is missing, and whether it was."""

    cell: str
    count: int
    other: str | None
    applied: bool


@dataclass(frozen=True)
class Column:
    """Numbers, ISO dates or labels, with None for a missing cell. A meta column is no input."""

    name: str
    type: ColumnType | None = None  # Open only until the cells are read.
    values: Sequence[float | str | None] = ()
    position: int = 0  # Among the file's columns, empty ones included.
    role: Literal["target", "meta"] | None = None
    readings: Sequence[Reading] = ()


@dataclass(frozen=True)
class Table:
    """The columns, the raw rows that they came from, and how those were read."""

    columns: list[Column]
    notes: Sequence[str] = ()
    read_as: ReadOptions = field(default_factory=ReadOptions)
    sheets: Sequence[str] = ()
    remarks: Sequence[str] = ()  # The notes that are not about a verdict or a reading.
    rows: Sequence[Row] = ()
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # By line; the rest is data.


def excerpt(text: str) -> str:
    """A cell as a message quotes it."""
    return f"“{text if len(text) <= 40 else text[:40] + '…'}”"


def require_time(should_stop: ShouldStop) -> None:
    if should_stop():
        raise InputError("Reading the file took too long. Keep fewer rows or columns.", "file")


def collect_rows(records: Records, should_stop: ShouldStop) -> list[Row]:
    """The rows that hold anything, stripped of stray spaces. Stops as soon as a limit is passed."""
    rows: list[Row] = []
    total = 0
    for count, (line, cells) in enumerate(records):
        if count % _ROWS_BETWEEN_CHECKS == 0:
            require_time(should_stop)
        require_at_most(len(cells), limits.COLUMNS, f"columns on line {line}", "file")
        stripped = list(map(str.strip, cells))
        if any(stripped):
            rows.append(Row(line, stripped))
            total += len(cells)
            require_at_most(total, limits.CELLS, f"cells by line {line}", "file")
            if len(rows) > limits.ROWS + _SPARE_ROWS:
                require_at_most(len(rows), limits.ROWS, f"rows by line {line}", "file")
    return rows
