"""What a row of data looks like in this file, and so which row above the data holds the names."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from svm_core.data.tables.cells import as_number, is_missing, is_value, is_word
from svm_core.data.tables.table import Row

_YEAR = re.compile(r"(1[89]|2[01])\d\d")
_MOST_DETAILS = 8  # Lines such as `Rows,150` above a header can pass for data.


@dataclass(frozen=True)
class Pattern:
    width: int
    filled: int  # How many cells a row usually fills.
    needed: int  # How far a row must reach; a remark past that may be left off.
    units: dict[int, set[str]]  # For each column of numbers or dates, its usual units.

    def values(self, row: Row) -> list[str]:
        return [cell for at, cell in enumerate(row.cells) if at in self.units and is_value(cell)]

    def misfits(self, row: Row) -> int:
        """How many cells are unlike their column: words among numbers, or `450 nm` among bare."""
        cells = [(cell, self.units[at]) for at, cell in enumerate(row.cells) if at in self.units]
        return sum(is_word(cell) or _unit(cell) not in {"", *units} for cell, units in cells)

    def is_full(self, row: Row) -> bool:
        return 2 * count_filled(row) > self.filled and len(row.cells) <= 2 * self.width


def count_filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _unit(cell: str) -> str:
    return (as_number(cell) or (0, ""))[1]


def find_pattern(sample: list[Row]) -> Pattern:
    with_values = [row for row in sample if any(map(is_value, row.cells))]
    rows = with_values if 4 * len(with_values) > len(sample) else sample
    # Counted from the end, so that a tie goes to the data and not to a title.
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row.cells) == width]
    columns = list(zip(*(row.cells for row in rows), strict=True))
    units = {
        at: set(map(_unit, cells[len(cells) // 2 :]))
        for at, cells in enumerate(columns)
        if sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))
    }
    usual = [at for at, cells in enumerate(columns) if 2 * cells.count("") < len(cells)]
    return Pattern(width, median_low(map(count_filled, rows)), max(usual, default=0) + 1, units)


def find_top(sample: list[Row], pattern: Pattern) -> tuple[int, bool]:
    """Where the table starts, below any titles, and whether its first row holds names."""
    full = [at for at, row in enumerate(sample) if pattern.is_full(row)] or [0]
    best, most, n_data = None, (0, False), 0
    for at in full:
        row, above, misfits = sample[at], sample[at - 1], pattern.misfits(sample[at])
        is_set_apart = row.line > above.line + 1 or not pattern.is_full(above)
        is_repeat = best is not None and row.cells == sample[best].cells
        if is_set_apart and misfits == len(pattern.units) > 0 and at < full[-1] and not is_repeat:
            best, most, n_data = None, (0, False), 0
        # Names are more varied than group names or units, and are not labels that recur below.
        is_new = all(
            set(other.cells).isdisjoint(filter(None, row.cells))
            for other in sample[at + 1 : at + 9]
        )
        variety = len({cell for cell in row.cells if not is_missing(cell)})
        merit = variety, is_new and not holds_units(row, above, pattern)
        is_named = 2 * misfits > len(pattern.units) or all(map(str.isdigit, pattern.values(row)))
        if misfits and is_named and not n_data:
            best, most = (at, merit) if merit > most or merit == (most[0], True) else (best, most)
        elif pattern.values(row) and (n_data := n_data + 1) > _MOST_DETAILS:
            break
    if best is not None:
        return best, True
    whole = (at for at in full if len(sample[at].cells) >= pattern.needed - 1)
    top = next((at for at in whole if pattern.values(sample[at]) or not pattern.units), full[0])
    return top, _stands_out(sample[top], sample[top + 1 :], pattern)


def holds_units(row: Row, names: Row, pattern: Pattern) -> bool:
    """Units stand right below the names. They have no number among them, and labels have none."""
    under_labels = [cell for at, cell in enumerate(row.cells) if at not in pattern.units]
    is_bare = all(not cell.strip("-") or cell[0] in "([" for cell in under_labels)
    are_units = is_bare and pattern.misfits(row) > 0 and not pattern.values(row)
    return row.line == names.line + 1 and (are_units or not "".join(row.cells).strip("-"))


def _stands_out(row: Row, below: list[Row], pattern: Pattern) -> bool:
    """Whether a row with no word among numbers is names: new labels, years, or pandas's 0 1 2."""
    if not pattern.units:
        labels = {pair for other in below for pair in enumerate(other.cells) if pair[1]}
        return 3 * len(labels.intersection(enumerate(row.cells))) < count_filled(row)
    first, others = pattern.values(row), [cell for r in below for cell in pattern.values(r)]
    if len(first) > 1 and first == sorted(set(first)) and all(map(_YEAR.fullmatch, first)):
        return bool(others) and not any(map(_YEAR.fullmatch, others))
    is_count = len(first) > 2 and first == list(map(str, range(count_filled(row))))
    return is_count and 3 * sum(cell.lstrip("-").isdecimal() for cell in others) < 2 * len(others)
