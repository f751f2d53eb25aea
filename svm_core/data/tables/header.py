"""The rows above the data: titles, the columns' names and their units."""

from dataclasses import dataclass
from itertools import pairwise, zip_longest

from svm_core.data.tables.pattern import RowPattern, count_filled
from svm_core.data.tables.table import Row

_YEARS = range(1800, 2200)


@dataclass(frozen=True)
class Header:
    """The names (none without a header) stand in rows[start:end], and the data follows."""

    start: int
    end: int
    names: list[str]


def find_header(rows: list[Row], pattern: RowPattern, has_header: bool | None) -> Header:
    rows = [_uncommented(row, pattern) for row in rows]
    data = _first_data_row(rows, pattern)
    start = _names_row(rows[:data], pattern)
    if start is None:
        while (
            data and len(rows[data - 1].cells) == pattern.width and pattern.values(rows[data - 1])
        ):
            data -= 1
        if has_header is None:
            has_header = _numbers_the_columns(rows[data:], pattern)
        start = data
    if has_header is False:
        return Header(start, start, [])
    names, end = rows[start].cells, start + 1
    if end < data and _holds_units(rows[end], pattern):
        pairs = zip_longest(names, rows[end].cells, fillvalue="")
        names, end = [_with_unit(name, unit) for name, unit in pairs], end + 1
    return Header(start, end, names)


def _uncommented(row: Row, pattern: RowPattern) -> Row:
    """NumPy and gnuplot write the names as a comment."""
    first, *others = row.cells
    if first == "#" and len(others) >= pattern.width:
        return Row(row.line, others)
    return Row(row.line, [first[2:] if first.startswith("# ") else first, *others])


def _first_data_row(rows: list[Row], pattern: RowPattern) -> int:
    past_details = _end_of_details(rows, pattern)
    candidates = range(past_details, len(rows))
    fullest = max(candidates, key=lambda index: len(pattern.values(rows[index])))
    return next((index for index in candidates if pattern.is_data(rows[index])), fullest)


def _end_of_details(rows: list[Row], pattern: RowPattern) -> int:
    """Lines such as `Rows,150` can pass for data, unless a whole header follows them."""
    for index, (row, below) in enumerate(pairwise(rows)):
        if len(pattern.words(row)) == len(pattern.numeric) and count_filled(row) >= pattern.filled:
            after_gap = index > 0 and row.line > rows[index - 1].line + 1
            after_scraps = all(count_filled(above) < pattern.filled for above in rows[:index])
            return index if (after_gap or after_scraps) and pattern.is_data(below) else 0
    return 0


def _names_row(above: list[Row], pattern: RowPattern) -> int | None:
    """Which of the rows above the data holds the names."""
    wide = [index for index, row in enumerate(above) if 2 * count_filled(row) > pattern.filled]
    wide = [index for index in wide if len(above[index].cells) <= 2 * pattern.width]
    named = [i for i in wide if pattern.words(above[i]) and not pattern.values(above[i])]
    # Some names may be numbers, such as years.
    partly_named = [
        index
        for index in wide
        if pattern.words(above[index]) and all(map(str.isdigit, pattern.values(above[index])))
    ]
    if not named:
        return max(partly_named, key=lambda index: count_filled(above[index]), default=None)
    last = named[-1]
    if (
        last - 1 in named
        and _heads(above[last - 1], above[last])
        and _holds_units(above[last], pattern)
    ):
        return last - 1
    fuller = [i for i in partly_named if i > last and _variety(above[i]) > _variety(above[last])]
    return fuller[0] if fuller else last


def _heads(upper: Row, lower: Row) -> bool:
    """Whether two rows are names over units, rather than group names over names."""
    adjacent = lower.line == upper.line + 1 and len(upper.cells) == len(lower.cells)
    return (
        adjacent and _variety(upper) >= _variety(lower) and _variety(upper) == count_filled(upper)
    )


def _holds_units(row: Row, pattern: RowPattern) -> bool:
    """Units have no number among them, and labels have no unit."""
    under_labels = [cell for index, cell in enumerate(row.cells) if index not in pattern.numeric]
    is_bare = all(not cell.strip("-") or cell[0] in "([" for cell in under_labels)
    is_rule = not "".join(row.cells).strip("-")
    return is_rule or (is_bare and bool(pattern.words(row)) and not pattern.values(row))


def _variety(row: Row) -> int:
    return len(set(row.cells) - {""})


def _numbers_the_columns(rows: list[Row], pattern: RowPattern) -> bool:
    """Whether the first row is 0, 1, 2 as pandas writes it, or years, over unlike numbers."""
    first = pattern.values(rows[0])
    if len(first) < 2 or len(rows) < 2 or not all(map(str.isdecimal, first)):
        return False
    numbers = [int(cell) for cell in first]
    below = [cell for row in rows[1:] for cell in pattern.values(row)]
    if all(number in _YEARS for number in numbers) and numbers == sorted(set(numbers)):
        return not any(cell.isdecimal() and int(cell) in _YEARS for cell in below)
    counts = [cell for cell in rows[0].cells if cell]
    whole = sum(cell.lstrip("-").isdecimal() for cell in below)
    is_count = len(counts) > 2 and counts == [str(index) for index in range(len(counts))]
    return is_count and 3 * whole < 2 * len(below)


def _with_unit(name: str, unit: str) -> str:
    unit = unit.strip("()[]- ")
    return f"{name} ({unit})" if name and unit else name or unit
