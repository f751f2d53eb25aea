"""A file's bytes into a table, whatever its format."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from svm_core.data.tables import declared, limits, table
from svm_core.data.tables.body import Body, unquoted
from svm_core.data.tables.columns import clean_text
from svm_core.data.tables.layout import find_layout
from svm_core.data.tables.options import Edits, ReadOptions
from svm_core.data.tables.table import Head, Row, ShouldStop, Table, Verdict, collect_rows, excerpt
from svm_core.data.tables.text import decode, require_readable_lines, split_records
from svm_core.data.tables.workbook import is_workbook, read_sheet
from svm_core.errors import InputError, require_at_most


@dataclass
class _Source:
    """A file as rows of text."""

    rows: list[Row] = field(default_factory=list)
    columns: list[Head] = field(default_factory=list)  # If the format declares them.
    notes: list[str] = field(default_factory=list)
    read_as: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)


def read_table(
    data: bytes,
    options: ReadOptions | None = None,
    should_stop: ShouldStop = lambda: False,
    edits: Edits | None = None,
) -> Table:
    """Read delimited text, a workbook, LIBSVM, ARFF or Orange's .tab. Raises `InputError`."""
    options, edits = options or ReadOptions(), edits or Edits()
    require_at_most(len(data), limits.FILE_BYTES, "bytes", "file")
    if is_workbook(data):
        rows, sheet, sheets = read_sheet(data, options.sheet, should_stop)
        notes = [f"Read the sheet {excerpt(sheets[sheet])}."] * (len(sheets) > 1)
        source = _Source(rows, [], notes, {"sheet": sheet}, sheets)
    else:
        source = _open_text(data, options, should_stop)
    if not source.rows:
        raise InputError("The file is empty.", "file")
    heads, needed = source.columns, len(source.columns)
    verdicts: dict[int, Verdict] = {}
    if not heads:
        heads, verdicts, needed = find_layout(source.rows, options.header, edits)
        source.read_as["header"] = Verdict("names") in verdicts.values()
    for line in edits.rows.keys() & {row.line for row in source.rows}:
        verdicts[line] = Verdict("data") if edits.rows[line] else Verdict("left_out", "your choice")
    rows = _data_rows(source.rows, verdicts, len(heads), needed, options, edits)
    if source.read_as.get("header") is False:
        source.notes.append(f"No header: the data starts on line {rows[0].line}.")

    # Programs that declare their columns, or separate by commas or spaces, write decimal points.
    separator = "comma" if source.columns else source.read_as.get("separator", "")
    point_in = {"comma": ".,", "space": "."}.get(separator, "")
    body = Body(
        rows, edits, options.model_dump(), point_in, source.notes, _row_notes(source.rows, verdicts)
    )
    columns, seen = [], Counter[str]()
    names = unquoted([name for name, _, _ in heads])
    for at, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        table.require_time(should_stop)
        if names[at] or any(cells):
            name = clean_text(names[at]) or f"column {len(columns) + 1}"
            seen[name] += 1
            name += f" ({seen[name]})" * (seen[name] > 1)
            columns.append(body.column(at, (name, *heads[at][1:]), cells))
    read_as = ReadOptions(**source.read_as, **body.settled, uneven=options.uneven)
    notes = source.notes + body.notes
    return Table(columns, notes, read_as, source.sheets, source.notes, source.rows, verdicts)


def _open_text(data: bytes, options: ReadOptions, should_stop: ShouldStop) -> _Source:
    text, encoding = decode(data, options.encoding)
    require_readable_lines(text)
    source = _Source()
    if options.encoding or not (encoding.startswith("utf") or text.isascii()):
        source.read_as["encoding"] = encoding
    if "encoding" in source.read_as and not options.encoding:
        source.notes.append("Read as Windows-1252. If letters look wrong, choose another encoding.")
    if declared.is_arff(text):
        source.columns, records = declared.read_arff(text)
        source.rows = collect_rows(records, should_stop)
    elif not options.separator and declared.is_libsvm(text):
        sparse = collect_rows(declared.libsvm_records(text), should_stop)
        source.columns, source.rows = declared.read_libsvm(sparse)
        source.notes.append("Read as LIBSVM, where a feature that a line leaves out is zero.")
    else:
        records, source.read_as["separator"] = split_records(text, options.separator)
        source.rows = collect_rows(records, should_stop)
        if options.header is None and (orange := declared.read_orange(source.rows)):
            source.columns, source.rows = orange
            source.notes.append("Read as Orange's format: lines 2 and 3 describe the columns.")
    return source


def _data_rows(
    rows: list[Row],
    verdicts: dict[int, Verdict],
    width: int,
    needed: int,
    options: ReadOptions,
    edits: Edits,
) -> list[Row]:
    """The data, evened by empty cells at a row's end. Other gaps may have shifted the cells."""
    data = []
    for row in rows:
        line, cells = row
        if line in verdicts and verdicts[line].role != "data":
            continue
        if len(cells) == width:
            data.append(row)
        elif not any(cells[width:]) and (len(cells) >= needed or line in edits.rows):
            data.append(Row(line, (cells + [""] * width)[:width]))
        else:
            fault = f"{len(cells)} cell{'s' * (len(cells) > 1)} where the table has {width}"
            if not options.uneven:
                short = "Complete the line, with NA for a missing cell."
                fix = short if len(cells) < width else "Quote any cell that holds the separator."
                raise InputError(f"Line {line} has {fault}. {fix}", "uneven")
            verdicts[line] = Verdict("left_out", fault)
    if not data:
        raise InputError("The file has no rows of data.", "file")
    require_at_most(len(data), limits.ROWS, "rows", "file")
    require_at_most(len(data) * width, limits.CELLS, "cells", "file")
    return data


def _row_notes(rows: list[Row], verdicts: dict[int, Verdict]) -> list[str]:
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
