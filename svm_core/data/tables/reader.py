"""A file's bytes into a table, whatever its format."""

from collections import Counter
from dataclasses import replace

from svm_core.data.tables import limits
from svm_core.data.tables.columns import column_type, read_dates, read_numbers
from svm_core.data.tables.conventions import Conventions
from svm_core.data.tables.labels import clean_text, read_labels
from svm_core.data.tables.layout import find_layout, note_skipped
from svm_core.data.tables.libsvm import is_libsvm, read_libsvm
from svm_core.data.tables.table import (
    ReadOptions,
    Row,
    ShouldStop,
    Table,
    collect_rows,
    excerpt,
    require_time,
)
from svm_core.data.tables.text import decode, require_readable_lines, split_records
from svm_core.data.tables.totals import ends_with_total
from svm_core.data.tables.workbook import is_workbook, read_sheet
from svm_core.errors import InputError, require_at_most


def read_table(
    data: bytes, options: ReadOptions | None = None, should_stop: ShouldStop = lambda: False
) -> Table:
    """Read CSV, TSV, space-separated text, a workbook or LIBSVM. Raises `InputError`."""
    options = options or ReadOptions()
    require_at_most(len(data), limits.FILE_BYTES, "bytes", "file")
    read = _read_workbook if is_workbook(data) else _read_text
    return read(data, options, should_stop)


def _read_workbook(data: bytes, options: ReadOptions, should_stop: ShouldStop) -> Table:
    sheet = read_sheet(data, options.sheet, should_stop)
    table = _read_rows(sheet.rows, None, options, should_stop)
    if len(sheet.names) > 1:
        table.notes.insert(0, f"Read the sheet {excerpt(sheet.names[sheet.index])}.")
    read_as = table.read_as.model_copy(update={"sheet": sheet.index})
    return replace(table, read_as=read_as, sheets=sheet.names)


def _read_text(data: bytes, options: ReadOptions, should_stop: ShouldStop) -> Table:
    text, encoding = decode(data, options.encoding)
    require_readable_lines(text)
    if is_libsvm(text):
        notes = ["Read as LIBSVM format, where a feature that a line leaves out is zero."]
        return Table(read_libsvm(text, should_stop), notes, ReadOptions(), [])
    records, separator = split_records(text)
    table = _read_rows(collect_rows(records, should_stop), separator, options, should_stop)
    if options.encoding is None and (encoding.startswith("utf") or text.isascii()):
        return table
    if options.encoding is None:
        table.notes.append("Read as Windows-1252. If letters look wrong, choose another encoding.")
    return replace(table, read_as=table.read_as.model_copy(update={"encoding": encoding}))


def _read_rows(
    rows: list[Row], separator: str | None, options: ReadOptions, should_stop: ShouldStop
) -> Table:
    layout = find_layout(rows, options.header)
    by_column = zip(*(row.cells for row in layout.rows), strict=True)
    kept = [(name, cells) for name, cells in zip(layout.names, by_column, strict=True)
            if name or any(cells)]  # fmt: skip
    if len(kept) < 2:
        raise InputError(
            f"Only one column was found, from line {layout.rows[0].line} on. Give inputs and a"
            " target, separated by commas, semicolons, tabs or spaces.",
            "file",
        )
    typed = []
    for name, (_, cells) in zip(_distinct([name for name, _ in kept]), kept, strict=True):
        require_time(should_stop)
        typed.append((name, cells, column_type(cells)))
    conventions = Conventions(
        options,
        separator,
        lines=[row.line for row in layout.rows],
        number_columns=[cells for _, cells, kind in typed if kind == "number"],
        date_columns=[cells for _, cells, kind in typed if kind == "date"],
        notes=layout.notes,
    )
    readers = {"number": read_numbers, "date": read_dates}
    columns = []
    for name, cells, kind in typed:
        require_time(should_stop)
        if kind == "text":
            columns.append(read_labels(name, cells, conventions.notes))
        else:
            columns.append(readers[kind](name, cells, conventions))
    if ends_with_total(columns):
        columns = [replace(column, values=column.values[:-1]) for column in columns]
        conventions.notes += note_skipped(layout.rows[-1:], "as the total of the rows above")
    read_as = ReadOptions.model_validate({"header": layout.has_header, **conventions.assumed})
    return Table(columns, conventions.notes, read_as, [])


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for position, cell in enumerate(names, 1):
        name = clean_text(cell) or f"column {position}"
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct
