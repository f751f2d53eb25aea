"""The table alone, without what surrounds it, and with every row the same length."""

from dataclasses import dataclass
from itertools import pairwise

from svm_core.data.tables import limits
from svm_core.data.tables.cells import is_word
from svm_core.data.tables.header import find_header
from svm_core.data.tables.pattern import RowPattern, count_filled, find_pattern
from svm_core.data.tables.table import Row, excerpt
from svm_core.data.tables.totals import is_subtotal, names_a_summary
from svm_core.errors import InputError, require_at_most

_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 10_000
_LONGEST_FOOTER = 10


@dataclass(frozen=True)
class Layout:
    names: list[str]
    rows: list[Row]
    has_header: bool
    notes: list[str]


def find_layout(rows: list[Row], has_header: bool | None) -> Layout:
    if not rows:
        raise InputError("The file is empty.", "file")
    sample = rows[:_SAMPLE_ROWS]
    sample = sample[: max(20, _SAMPLE_CELLS // len(sample[-1].cells))]
    pattern = find_pattern(sample)
    header = find_header(sample, pattern, has_header)
    body, skipped = _without_asides(rows[header.end :], header.names, pattern)
    if not body:
        raise InputError("The file has a header but no rows of data below it.", "file")
    names = _names_for(header.names, body, pattern)
    require_at_most(len(body), limits.ROWS, "rows", "file")
    require_at_most(len(body) * len(names), limits.CELLS, "cells", "file")
    for row in body:
        if len(row.cells) != len(names):
            _fit(row, len(names), pattern.needed)
    notes = note_skipped(rows[: header.start], "above the table") + note_skipped(
        skipped, "as not data"
    )
    if not header.names:
        notes.append(f"No header: the data starts on line {body[0].line}.")
    return Layout(names, body, bool(header.names), notes)


def _without_asides(
    rows: list[Row], names: list[str], pattern: RowPattern
) -> tuple[list[Row], list[Row]]:
    """The data, and apart from it the comments, repeated headers, totals and footnotes."""
    body: list[Row] = []
    asides: list[Row] = []
    for row in rows:
        is_comment = row.cells[0].startswith("#") and _is_remark(row, pattern)
        is_aside = is_comment or row.cells == names or (body and is_subtotal(row, body[-1]))
        (asides if is_aside else body).append(row)
    last_words = [row.first_filled for row in body[-_LONGEST_FOOTER:]]
    for word in reversed(last_words):
        is_footer = names_a_summary(word, last_words) or _is_footnote(body[-1], pattern)
        if len(body) < 2 or not is_footer or _starts_with_label(body[-1], body[:-1]):
            break
        asides.append(body.pop())
    return body, sorted(asides)


def _is_remark(row: Row, pattern: RowPattern) -> bool:
    is_short = count_filled(row) == 1 or len(row.cells) != pattern.width
    return is_word(row.cells[0]) and (is_short or not pattern.values(row))


def _is_footnote(row: Row, pattern: RowPattern) -> bool:
    return not pattern.values(row) and _is_remark(row, pattern)


def _starts_with_label(row: Row, above: list[Row]) -> bool:
    """A word that its column has held before is a label."""
    word = row.first_filled
    column = row.cells.index(word)
    return any(other.cells[column : column + 1] == [word] for other in above)


def _names_for(names: list[str], body: list[Row], pattern: RowPattern) -> list[str]:
    """A name, perhaps an empty one, for every column."""
    if len(names) == pattern.width - 1 and _starts_with_row_names(body, pattern):
        return ["", *names]  # R leaves the row names' column out of its header.
    if 0 < len(names) < pattern.needed:
        return names  # The first row that is too long will be reported.
    return names + [""] * (pattern.width - len(names))


def _starts_with_row_names(body: list[Row], pattern: RowPattern) -> bool:
    first = [row.cells[0] for row in body]
    if pattern.needed < pattern.width:
        return False
    if all(cell.isdecimal() and len(cell) < 10 for cell in first):
        return int(first[0]) <= 1 and all(int(a) < int(b) for a, b in pairwise(first))
    return 0 not in pattern.numeric and len(set(first)) == len(first)


def _fit(row: Row, width: int, needed: int) -> None:
    """Add or drop empty cells at a row's end. Any other difference may have shifted its cells."""
    if any(row.cells[width:]):
        fix = "Put quotes round any cell that holds the separator."
    elif len(row.cells) < min(needed, width):
        fix = "Complete the line, with NA for a missing cell, or delete it."
    else:
        row.cells[:] = (row.cells + [""] * width)[:width]
        return
    count = f"{len(row.cells)} cell{'s' * (len(row.cells) > 1)}"
    raise InputError(f"Line {row.line} has {count} where the table has {width}. {fix}", "file")


def note_skipped(rows: list[Row], why: str) -> list[str]:
    if not rows:
        return []
    text = excerpt(" ".join(filter(None, rows[0].cells)))
    more = f", and {len(rows) - 1:,} more" if len(rows) > 1 else ""
    return [f"Skipped {why}: line {rows[0].line}, {text}{more}."]
