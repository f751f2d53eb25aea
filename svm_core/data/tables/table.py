"""What the stages of the table reader pass to each other."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from svm_core.data.tables import limits
from svm_core.errors import InputError, require_at_most

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day_first", "month_first"]
ColumnType = Literal["number", "date", "text"]
Encoding = Literal[
    "utf-8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "cp932", "gb18030", "cp950", "cp949", "mac_roman",
]  # fmt: skip
ShouldStop = Callable[[], bool]

ROWS_BETWEEN_CHECKS = 256
# Room for titles, headers and totals, which do not count as rows of the table.
_SPARE_ROWS = 200


class ReadOptions(BaseModel):
    """Answers to what a file may leave open. Each is worked out from the file when absent."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    decimal: DecimalMark | None = Field(
        None, description="The decimal mark in numbers that read both ways, such as 1.234."
    )
    date_order: DateOrder | None = Field(
        None, description="The order in dates that read both ways, such as 01/02/2024."
    )
    header: bool | None = Field(None, description="Whether the table's first row holds names.")
    sheet: int | None = Field(None, ge=0, description="Which of `sheets` to read, from 0.")
    encoding: Encoding | None = Field(None, description="The encoding of a text file.")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def first_filled(self) -> str:
        return next(filter(None, self.cells))


@dataclass(frozen=True)
class Column:
    """Numbers, ISO dates or labels, with None for a missing cell."""

    name: str
    type: ColumnType
    values: Sequence[float | str | None]


@dataclass(frozen=True)
class Table:
    """The columns, notes on whatever was skipped or assumed, and how the file was read."""

    columns: list[Column]
    notes: list[str]
    read_as: ReadOptions
    sheets: list[str]


def excerpt(text: str) -> str:
    """A cell as a message quotes it."""
    return f"“{text if len(text) <= 40 else text[:40] + '…'}”"


def require_time(should_stop: ShouldStop) -> None:
    if should_stop():
        raise InputError("Reading the file took too long. Keep fewer rows or columns.", "file")


def collect_rows(records: Iterable[tuple[int, list[str]]], should_stop: ShouldStop) -> list[Row]:
    """The rows that hold anything, stripped of stray spaces. Stops as soon as a limit is passed."""
    rows: list[Row] = []
    total = 0
    for count, (line, cells) in enumerate(records):
        if count % ROWS_BETWEEN_CHECKS == 0:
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
