"""A user's file, or a bundled set, as a table from which to choose columns."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from svm_core.data.bundled import BUNDLED, bundled_columns
from svm_core.data.guess import Candidate, Guess, TargetTask, guess_columns
from svm_core.data.preview import Preview, preview
from svm_core.data.tables import Column, Edits, ReadOptions, Table, limits, read_table
from svm_core.data.tables.options import ColumnType
from svm_core.data.tables.workbook import is_workbook
from svm_core.errors import InputError
from svm_core.web.api.endpoint import endpoint
from svm_core.web.api.parsing import parse_json, parse_query
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Schema


class ImportQuery(ReadOptions):
    edits: str = Field("{}", description="Corrections to rows, types and cells, as JSON.")
    target: bool = Field(True, description="False for rows to predict, which have no target.")


class TableColumn(Schema):
    name: str
    type: ColumnType
    values: list[float | None] | list[str | None] = Field(
        description="Numbers, ISO dates or labels; null for a missing cell."
    )


class TableGuess(Schema):
    """A first choice of columns, by position."""

    task: TargetTask | None
    target: int | None
    targets: list[Candidate] = Field(description="The likely targets, best first, with reasons.")
    tasks: list[TargetTask] = Field(description="For each column, the task if it were the target.")
    inputs: list[int] = Field(description="The columns that could be an axis, likeliest first.")
    set_aside: list[str | None] = Field(description="For each column, why it is no input, if so.")
    split: int | None = Field(description="A column that marks each row as train or test.")
    test: list[bool] | None = Field(description="The test rows that `split` marks.")
    weights: int | None = Field(description="The column of weights in an exported table.")


class TableAnswer(Schema):
    columns: list[TableColumn]
    notes: list[str] = Field(description="Whatever was skipped, merged or assumed.")
    guess: TableGuess
    read_as: ReadOptions = Field(description="The options that mattered, as they were settled.")
    sheets: list[str] = Field(description="A workbook's visible sheets.")
    preview: Preview | None = Field(description="A file's raw rows, and how they were judged.")


class BundledRequest(Schema):
    name: Literal[tuple(BUNDLED)]  # type: ignore[valid-type]


def _answer(table: Table, guess: Guess) -> dict[str, object]:
    return {
        "columns": [{"name": c.name, "type": c.type, "values": c.values} for c in table.columns],
        "notes": table.notes,
        "guess": guess,
        "read_as": table.read_as,
        "sheets": table.sheets,
        "preview": preview(table) if table.rows else None,
    }


@endpoint(
    "/api/import",
    request=bytes,
    response=TableAnswer,
    query=ImportQuery,
    example="a,b,class\n1,2,x\n3,4,y\n5,7,x\n",
    memory=lambda content: 40 * len(content) + is_workbook(content) * limits.WORKBOOK_MEMORY_BYTES,
)
def import_table(body: bytes, job: Job) -> dict[str, object]:
    """Read delimited text, a workbook, LIBSVM, ARFF or Orange's .tab into columns.

    A file that can be read in two ways is refused, and `field` names the option that settles it.
    """
    query = parse_query(ImportQuery)
    table = read_table(body, query, job.give_way_or_stop, parse_json(query.edits.encode(), Edits))
    if query.target and len(table.columns) < 2:
        raise InputError(
            "Only one column was found. Give inputs and a target, separated by commas,"
            " semicolons, tabs or spaces.",
            "file",
        )
    return _answer(table, guess_columns(table.columns, query.target))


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
    target = len(names) - 1
    targets = [Candidate(target, ["it is the set's own target"])]
    guess = replace(guess_columns(columns, has_target=False), targets=targets, inputs=inputs)
    guess = replace(guess, task=guess.tasks[target], target=target)
    return _answer(Table(columns, [f"Credit: {source.credit}"]), guess)
