"""The decimal mark and the order of dates, where a cell alone does not settle them.

Its column decides first, then the rest of the file. If neither does, the user is asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from svm_core.data.tables.dates import proven_order, read_date
from svm_core.data.tables.numbers import first_undecided, proven_marks
from svm_core.data.tables.table import DateOrder, DecimalMark, ReadOptions, excerpt
from svm_core.errors import InputError

Choice = TypeVar("Choice")


@dataclass
class Conventions:
    options: ReadOptions
    separator: str | None
    lines: list[int]
    number_columns: list[Sequence[str]]
    date_columns: list[Sequence[str]]
    notes: list[str]
    # What was settled by something other than a column's own cells, so that it can be changed.
    assumed: dict[str, str] = field(default_factory=dict)

    def decimal_mark(self, name: str, cells: Sequence[str]) -> DecimalMark:
        column = "\n".join(cells)
        doubtful = first_undecided(column)
        if doubtful is None:
            return "comma" if "." not in column else "point"
        if mark := _only(proven_marks(column)):
            return mark
        where = self.where(name, cells, doubtful)
        mark = self.options.decimal or self._mark_of_file(doubtful)
        if mark is None:
            whole = doubtful.replace(",", "").replace(".", "")
            raise InputError(
                f"{where}, which may be a decimal or the whole number {whole}."
                " Choose the decimal mark, or save the file without thousands separators.",
                "decimal",
            )
        self.assumed["decimal"] = mark
        if ("," in doubtful) == (mark == "point"):
            self.notes.append(f"{where}, which was read as thousands.")
        return mark

    def date_order(self, name: str, cells: Sequence[str]) -> DateOrder:
        if order := _only(_proven_orders(cells)):
            return order
        doubtful = next(filter(_reads_both_ways, cells), None)
        if doubtful is None:
            return "day_first"
        order = self.options.date_order or _only(self._orders_of_file)
        if order is None:
            raise InputError(
                f"{self.where(name, cells, doubtful)}, where either the day or the month may"
                " come first. Choose the order, or write dates as 2024-01-31.",
                "date_order",
            )
        self.assumed["date_order"] = order
        return order

    def _mark_of_file(self, doubtful: str) -> DecimalMark | None:
        if self._marks_of_file:
            return _only(self._marks_of_file)
        # Programs that separate by commas or spaces write decimal points.
        if self.separator == "," or (self.separator == " " and "." in doubtful):
            return "point"
        return None

    @cached_property
    def _marks_of_file(self) -> set[DecimalMark]:
        return {mark for cells in self.number_columns for mark in proven_marks("\n".join(cells))}

    @cached_property
    def _orders_of_file(self) -> set[DateOrder]:
        return {order for cells in self.date_columns for order in _proven_orders(cells)}

    def where(self, name: str, cells: Sequence[str], text: str) -> str:
        row = next(index for index, cell in enumerate(cells) if text in (cell, *cell.split("\n")))
        return f"Line {self.lines[row]} has {excerpt(text)} in {excerpt(name)}"


def _only(choices: set[Choice]) -> Choice | None:
    return next(iter(choices)) if len(choices) == 1 else None


def _proven_orders(cells: Sequence[str]) -> set[DateOrder]:
    return {order for cell in set(cells) if (order := proven_order(cell))}


def _reads_both_ways(cell: str) -> bool:
    return not cell[:4].isdigit() and read_date(cell, "day_first") != read_date(cell, "month_first")
