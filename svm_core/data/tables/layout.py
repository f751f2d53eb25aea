"""A verdict on each row: the names, their units, data, or left out and why."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest

from svm_core.data.tables.cells import as_number, is_word
from svm_core.data.tables.header import Pattern, count_filled, find_pattern, find_top, holds_units
from svm_core.data.tables.options import Edits
from svm_core.data.tables.table import Column, Row, Verdict

_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 10_000
_LONGEST_FOOTER = 10
# The cells are often saved with fewer digits than the total was worked out from.
_ROUNDING = 1e-3
_FOOTNOTE = Verdict("left_out", "a footnote")
_TOTAL = r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|somme|gesamt)"
_STATISTIC = r"mean|average|avg|median|mittelwert|moyenne|(std?|standard)\.? ?dev(iation)?|std"
_SUMMARY = re.compile(rf"((?P<total>{_TOTAL})|{_STATISTIC}|variance)\.?( ?\(.*\))? ?:?", re.I)
# Alone, Max is somebody's name.
_FOLLOWS_SUMMARY = re.compile(r"(m(in|ax)(imum)?|count|n|range|sd|anzahl)\.? ?:?", re.I)


def find_layout(
    rows: Sequence[Row], has_header: bool | None, edits: Edits
) -> tuple[list[Column], dict[int, Verdict], int]:
    """The columns, the verdicts on all but plain data, and how many cells a row needs."""
    width = len(rows[len(rows) // 2].cells)
    size = max(6, min(_SAMPLE_ROWS, _SAMPLE_CELLS // width))
    sample = [_uncommented(row, width) for row in rows[:size]]
    pattern = find_pattern(sample)
    top, is_named = find_top(sample, pattern)
    is_named = is_named if has_header is None else has_header
    if edits.header_line in (lines := [row.line for row in rows]):
        top, is_named = lines.index(edits.header_line), True
    verdicts = dict.fromkeys(lines[:top], Verdict("left_out", "above the table"))
    names, body = [], list(rows[top:])
    if is_named:
        header, *body = body
        names, verdicts[header.line] = _uncommented(header, pattern.width).cells, Verdict("names")
        if body and body[0].line not in edits.rows and holds_units(body[0], header, pattern):
            units = [cell.strip("()[]- ") for cell in body[0].cells]
            pairs = zip_longest(names, units, fillvalue="")
            names = [f"{name} ({unit})" if name and unit else name or unit for name, unit in pairs]
            verdicts[body.pop(0).line] = Verdict("units")
    verdicts |= _asides(body, rows[top].cells if is_named else [], pattern)
    body = [row for row in body if row.line not in verdicts]
    verdicts |= _footer(body, pattern)
    if len(names) == pattern.needed - 1 and _has_row_names(body):
        names = ["", *names]  # R leaves the row names' column out of its header.
    if not 0 < len(names) < pattern.needed:  # Otherwise the rows are too long, and will be refused.
        names = names + [""] * (pattern.width - len(names))
    heads = [Column(name) for name in names]
    if is_named and not names[0] and _has_row_names(body):
        heads[0] = Column("", role="meta")
    return heads, verdicts, min(pattern.needed, len(names))


def _uncommented(row: Row, width: int) -> Row:
    """NumPy and gnuplot write the names as a comment."""
    first, *others = row.cells
    is_mark = first == "#" and len(others) >= width
    return Row(row.line, others if is_mark else [first.removeprefix("# "), *others])


def _has_row_names(body: list[Row]) -> bool:
    first = {row.cells[0] for row in body}
    return len(first) == len(body) and all(cell.isdecimal() or is_word(cell) for cell in first)


def _label(row: Row) -> str:
    return next(filter(None, row.cells))


def _is_remark(row: Row, pattern: Pattern) -> bool:
    is_short = count_filled(row) == 1 < pattern.filled or len(row.cells) != pattern.width
    return is_word(row.cells[0]) and (is_short or (bool(pattern.units) and not pattern.values(row)))


def _asides(body: list[Row], header: list[str], pattern: Pattern) -> dict[int, Verdict]:
    """Comments, repeats of the header, and subtotals such as "North Total" below "North"."""
    asides = {}
    for above, row in zip(body[:1] + body, body, strict=False):
        label = _label(row).lower()
        if label[0] == "#" and _is_remark(row, pattern):
            asides[row.line] = "a comment"
        elif row.cells == header:
            asides[row.line] = "the header again"
        elif label.endswith("total") and label[:-5].rstrip(" -") in (
            {"sub", *map(str.lower, above.cells)} - {""}
        ):
            asides[row.line] = "a subtotal"
    return {line: Verdict("left_out", why) for line, why in asides.items()}


def _footer(body: list[Row], pattern: Pattern) -> dict[int, Verdict]:
    """Footnotes and closing rows. One that could as well be data is kept, with the doubt."""
    column = cache(lambda at: [cells[at] if at < len(cells) else "" for _, cells in body])
    numbers = cache(lambda at: [(as_number(cell) or (None,))[0] for cell in column(at)])
    verdicts: dict[int, Verdict] = {}
    is_last = True  # But for rows that are no data.
    for at in range(len(body) - 1, max(0, len(body) - 1 - _LONGEST_FOOTER), -1):
        row, label = body[at], _label(body[at])
        earlier = column(place := row.cells.index(label))[:at]
        is_new, has_gaps = (
            is_word(label) and label not in earlier,
            count_filled(row) < pattern.filled,
        )
        name = _SUMMARY.fullmatch(label) if is_new and is_last else None
        n_sums = _count_sums(numbers(each)[: at + 1] for each in pattern.units)
        # Among labels that repeat, "average" may be one more class.
        is_class = place not in pattern.units and len(set(earlier)) < len(earlier) and not has_gaps
        is_named = name and (name["total"] or not is_class)
        if is_last and is_new and not pattern.values(row) and _is_remark(row, pattern):
            verdicts[row.line] = _FOOTNOTE
        elif is_named or ((is_new or has_gaps) and n_sums > (0 if has_gaps and is_last else 1)):
            closing = [line for line, _ in body[at:] if verdicts.get(line) != _FOOTNOTE]
            verdicts |= dict.fromkeys(closing, Verdict("left_out", "a summary of the rows above"))
            is_last = True
        elif is_last and (name or n_sums > 1):
            verdicts[row.line] = Verdict("data", "it may be a summary of the rows above")
        else:
            is_last = is_last and _FOLLOWS_SUMMARY.fullmatch(label) is not None
        if not is_new and row.line not in verdicts:
            break
    return verdicts


def _count_sums(columns: Iterable[list[float | None]]) -> int:
    """In how many columns the last number is the sum, if in all the others it is the mean."""
    n_sums = 0
    for column in (column for column in columns if column[-1] is not None):
        *terms, value = (number for number in column if number is not None)
        if math.isclose(value, sum(terms), rel_tol=_ROUNDING) and sum(map(bool, terms)) > 2:
            n_sums += value not in terms
        elif not math.isclose(value * len(terms), sum(terms), rel_tol=_ROUNDING):
            return 0
    return n_sums
