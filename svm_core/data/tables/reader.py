"""A file's bytes into a table, whatever its format."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from svm_core.data.tables import declared, limits, table
from svm_core.data.tables.body import Body, unquoted
from svm_core.data.tables.columns import clean_text
from svm_core.data.tables.layout import find_layout
from svm_core.data.tables.options import Edits, ReadOptions
from svm_core.data.tables.table import Row, ShouldStop, Table, Verdict, collect_rows, excerpt
from svm_core.data.tables.text import decode, require_readable_lines, split_records
from svm_core.data.tables.workbook import is_workbook, read_sheet
from svm_core.errors import InputError, require_at_most

Verdicts = dict[int, Verdict]


def read_table(
    data: bytes,
    options: ReadOptions | None = None,
    should_stop: ShouldStop = lambda: False,
    edits: Edits | None = None,
) -> Table:
    """Read delimited text, a workbook, LIBSVM, ARFF or Orange's .tab. Raises `InputError`."""
    options, edits = options or ReadOptions(), edits or Edits()
    require_at_most(len(data), limits.FILE_BYTES, "bytes", "file")
    file = _open(data, options, should_stop)
    if not file.rows:
        raise InputError("The file is empty.", "file")
    heads, verdicts, needed = file.columns, file.verdicts, len(file.columns)
    settled: dict[str, Any] = {"uneven": options.uneven}
    if not heads:
        heads, verdicts, needed = find_layout(file.rows, options.header, edits)
        settled["header"] = Verdict("names") in verdicts.values()
    for line in edits.rows.keys() & {row.line for row in file.rows}:
        verdicts[line] = Verdict("data") if edits.rows[line] else Verdict("left_out", "your choice")
    rows = _data_rows(file.rows, verdicts, len(heads), needed, bool(options.uneven), edits)
    remarks = list(file.notes)
    if settled.get("header") is False:
        remarks.append(f"No header: the data starts on line {rows[0].line}.")

    # Programs that declare their columns, or separate by commas or spaces, write decimal points.
    separator = "comma" if file.columns else file.read_as.separator
    point_in = {"comma": ".,", "space": "."}.get(separator or "", "")
    notes = _row_notes(file.rows, verdicts)
    body = Body(rows, edits, options.model_dump(), point_in, remarks, notes, settled)
    columns, seen = list[table.Column](), Counter[str]()
    names = unquoted([head.name for head in heads])
    for at, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        table.require_time(should_stop)
        if names[at] or any(cells):
            name = clean_text(names[at]) or f"column {len(columns) + 1}"
            seen[name] += 1
            name += f" ({seen[name]})" * (seen[name] > 1)
            columns.append(body.column(replace(heads[at], name=name, position=at), cells))
    read_as = file.read_as.model_copy(update=settled)
    return Table(columns, remarks + notes, read_as, file.sheets, remarks, file.rows, verdicts)


def _open(data: bytes, options: ReadOptions, should_stop: ShouldStop) -> Table:
    """A file's raw rows, and its columns if the format declares them."""
    if is_workbook(data):
        rows, sheet, sheets = read_sheet(data, options.sheet, should_stop)
        notes = [f"Read the sheet {excerpt(sheets[sheet])}."] * (len(sheets) > 1)
        return Table([], notes, ReadOptions(sheet=sheet), sheets, rows=rows)
    text, encoding = decode(data, options.encoding)
    require_readable_lines(text)
    assumed = "Read as Windows-1252. If letters look wrong, choose another encoding."
    notes, separator = [assumed] if encoding and not options.encoding else [], None
    if declared.is_arff(text):
        columns, records = declared.read_arff(text)
        rows = collect_rows(records, should_stop)
    elif not options.separator and declared.is_libsvm(text):
        columns, rows = declared.read_libsvm(collect_rows(declared.libsvm_lines(text), should_stop))
        notes.append("Read as LIBSVM, where a feature that a line leaves out is zero.")
    else:
        records, separator = split_records(text, options.separator)
        columns, rows = [], collect_rows(records, should_stop)
        if options.header is None and (orange := declared.read_orange(rows)):
            columns, rows = orange
            notes.append("Read as Orange's format: two lines describe the columns.")
    return Table(columns, notes, ReadOptions(separator=separator, encoding=encoding), rows=rows)


def _data_rows(
    rows: Sequence[Row], verdicts: Verdicts, width: int, needed: int, lenient: bool, edits: Edits
) -> list[Row]:
    """The data, evened by empty cells at a row's end. Other gaps may have shifted the cells."""
    data = []
    for row in rows:
        line, cells = row
        if line in verdicts and verdicts[line].role != "data":
            continue
        if len(cells) == width:
            data.append(row)
        elif line in edits.rows or (len(cells) >= needed and not any(cells[width:])):
            data.append(Row(line, (cells + [""] * width)[:width]))
        else:
            fault = f"{len(cells)} cell{'s' * (len(cells) > 1)} where the table has {width}"
            if not lenient:
                short = "Complete the line, with NA for a missing cell."
                fix = short if len(cells) < width else "Quote any cell that holds the separator."
                raise InputError(f"Line {line} has {fault}. {fix}", "uneven")
            verdicts[line] = Verdict("left_out", fault)
    if not data:
        raise InputError("The file has no rows of data.", "file")
    require_at_most(len(data), limits.ROWS, "rows", "file")
    require_at_most(len(data) * width, limits.CELLS, "cells", "file")
    return data


def _row_notes(rows: Sequence[Row], verdicts: Verdicts) -> list[str]:
    alike: dict[Verdict, list[Row]] = {}
    for row in rows:
        if row.line in verdicts and verdicts[row.line].why:
            alike.setdefault(verdicts[row.line], []).append(row)
    return [
        f"{'Kept' if role == 'data' else 'Skipped'} line {first.line},"
        f" {excerpt(' '.join(filter(None, first.cells)))}"
        f"{f', and {len(others):,} more' if others else ''}: {why}."
        for (role, why), (first, *others) in alike.items()
    ]
