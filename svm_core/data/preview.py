"""The raw rows and the doubtful cells that the import dialog shows, for the user to correct."""

from dataclasses import dataclass

from svm_core.data.tables.table import Reading, RowRole, Table, Verdict

_MOST_CELLS = 20_000
_MOST_ROWS = 100  # From the top, and as many again that were judged.
_FEWEST_ROWS = 8
_LAST_ROWS = 5
_MOST_READINGS = 50


@dataclass(frozen=True)
class PreviewRow:
    """A row as the file has it. `hidden` counts the rows just above it that are not shown."""

    line: int
    cells: list[str]
    role: RowRole
    why: str
    hidden: int


@dataclass(frozen=True)
class PreviewColumn:
    """Where a column stands among a row's cells, and the cells that it reads as something else."""

    position: int
    readings: list[Reading]


@dataclass(frozen=True)
class Preview:
    """`remarks` are the notes that neither a row nor a reading accounts for."""

    rows: list[PreviewRow]
    columns: list[PreviewColumn]
    remarks: list[str]


def preview(table: Table) -> Preview:
    size, most = len(table.rows), min(_MOST_ROWS, _MOST_CELLS // len(table.columns))
    most = max(most, _FEWEST_ROWS)
    judged = [at for at, row in enumerate(table.rows) if row.line in table.verdicts]
    ends = [*range(min(most, size)), *range(max(0, size - _LAST_ROWS), size)]
    shown = sorted({*ends, *judged[: most // 2], *judged[-most // 2 :]})
    rows = []
    for above, at in zip([-1, *shown], shown, strict=False):
        line, cells = table.rows[at]
        role, why = table.verdicts.get(line, Verdict("data"))
        rows.append(PreviewRow(line, cells, role, why, at - above - 1))
    columns = [PreviewColumn(c.position, list(c.readings[:_MOST_READINGS])) for c in table.columns]
    return Preview(rows, columns, list(table.remarks))
