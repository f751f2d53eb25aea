"""What a row of data looks like in this file, to tell titles, names and totals from it."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_low

from svm_core.data.tables.cells import is_value, is_word
from svm_core.data.tables.table import Row
from svm_core.errors import InputError


@dataclass(frozen=True)
class RowPattern:
    width: int
    filled: int  # How many cells a row usually fills.
    needed: int  # How far a row must reach; a remark past that may be left off.
    numeric: tuple[int, ...]  # The columns of numbers or dates.

    def values(self, row: Row) -> list[str]:
        return [cell for cell in self._numeric_cells(row) if is_value(cell)]

    def words(self, row: Row) -> list[str]:
        """The words that stand where numbers should."""
        return [cell for cell in self._numeric_cells(row) if is_word(cell)]

    def is_data(self, row: Row) -> bool:
        return 2 * len(self.values(row)) > len(self.numeric) and not self.words(row)

    def _numeric_cells(self, row: Row) -> list[str]:
        return [row.cells[column] for column in self.numeric if column < len(row.cells)]


def count_filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def find_pattern(rows: list[Row]) -> RowPattern:
    sample = [row for row in rows if any(map(is_value, row.cells))]
    if not sample:
        raise InputError(
            "No rows with numbers were found. The file needs data below any header, in columns"
            " separated by commas, semicolons, tabs or spaces.",
            "file",
        )
    # Counted from the end, so that a tie goes to the data and not to a title.
    width = Counter(len(row.cells) for row in reversed(sample)).most_common(1)[0][0]
    sample = [row for row in sample if len(row.cells) == width]
    columns = list(zip(*(row.cells for row in sample), strict=True))
    numeric = [
        index
        for index, cells in enumerate(columns)
        if sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))
    ]
    usual = [index for index, cells in enumerate(columns) if 2 * cells.count("") < len(cells)]
    filled = median_low(map(count_filled, sample))
    return RowPattern(width, filled, max(usual, default=0) + 1, tuple(numeric))
