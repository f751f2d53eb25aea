"""A user's file, or a bundled set, as a table from which to choose columns."""

from typing import Literal

from pydantic import Field

from svm_core.data.bundled import BUNDLED, Task, bundled_columns
from svm_core.data.guess import Guess, guess_columns
from svm_core.data.tables import Column, ReadOptions, Table, limits, read_table
from svm_core.data.tables.table import ColumnType
from svm_core.data.tables.workbook import is_workbook
from svm_core.web.api.endpoint import endpoint
from svm_core.web.api.parsing import parse_query
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Schema


class TableColumn(Schema):
    name: str
    type: ColumnType
    values: list[float | None] | list[str | None] = Field(
        description="Numbers, ISO dates or labels; null for a missing cell."
    )


class TableGuess(Schema):
    """A first choice of columns, by position."""

    task: Task
    inputs: list[int] = Field(description="Every column that could be an input, likeliest first.")
    target: int
    split: int | None = Field(description="A column that marks each row as train or test.")


class TableAnswer(Schema):
    columns: list[TableColumn]
    notes: list[str] = Field(description="Whatever was skipped, merged or assumed.")
    guess: TableGuess
    read_as: ReadOptions = Field(description="The options that mattered, as they were settled.")
    sheets: list[str] = Field(description="A workbook's visible sheets.")


class BundledRequest(Schema):
    name: Literal[tuple(BUNDLED)]  # type: ignore[valid-type]


def _answer(table: Table, guess: Guess) -> dict[str, object]:
    return {**vars(table), "guess": guess}


@endpoint(
    "/api/import",
    request=bytes,
    response=TableAnswer,
    query=ReadOptions,
    example="a,b,class\n1,2,x\n3,4,y\n5,7,x\n",
    memory=lambda content: 40 * len(content) + is_workbook(content) * limits.WORKBOOK_MEMORY_BYTES,
)
def import_table(body: bytes, job: Job) -> dict[str, object]:
    """Read CSV, TSV, space-separated text, a workbook or LIBSVM into columns.

    A file that can be read in two ways is refused, and `field` names the option that settles it.
    """
    table = read_table(body, parse_query(ReadOptions), job.give_way_or_stop)
    return _answer(table, guess_columns(table.columns))


@endpoint("/api/bundled", request=BundledRequest, response=TableAnswer, example={"name": "iris"})
def bundled_table(body: BundledRequest, job: Job) -> dict[str, object]:
    """Every column of a bundled real set, with its credit as the note."""
    source, by_name = BUNDLED[body.name], bundled_columns(body.name)
    columns = [
        Column(name, "text" if values.dtype.kind == "U" else "number", values.tolist())
        for name, values in by_name.items()
    ]
    names = list(by_name)
    others = [name for name in names[:-1] if name not in source.inputs]
    inputs = [names.index(name) for name in (*source.inputs, *others)]
    table = Table(columns, [f"Credit: {source.credit}"], ReadOptions(), [])
    return _answer(table, Guess(source.task, inputs, len(names) - 1, None))
