"""Cells of text into columns of numbers, dates or labels."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, time

from svm_core.data.spreadsheet_escaping import unguard_formula
from svm_core.data.tables.cells import is_missing
from svm_core.data.tables.conventions import Conventions
from svm_core.data.tables.dates import read_date
from svm_core.data.tables.numbers import read_plain, read_quantity
from svm_core.data.tables.table import Column, ColumnType, excerpt

_SAMPLE_CELLS = 60
_FEW_LABELS = 10


def column_type(cells: Sequence[str]) -> ColumnType:
    """What most of a column holds. A stray word does not turn measurements into text."""
    distinct = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    sample = distinct[:: 1 + len(distinct) // _SAMPLE_CELLS]
    if 2 * sum(read_date(cell) is not None for cell in sample) > len(sample):
        return "date"
    numbers = [quantity for cell in sample if (quantity := read_quantity(cell))]
    units = {quantity.unit for quantity in numbers} - {""}
    if len(numbers) == len(sample) and len(units) < 2:
        # With "-" and "None" as its only cells, a column holds labels.
        return "number" if sample else "text"
    # Among a few values that repeat, such as 1, 2 and 3+, the odd one is a class of its own.
    are_labels = len(distinct) <= min(_FEW_LABELS, len(cells) // 2) and (
        len(units) > 1 or any(cells.count(cell) > 1 for cell in sample if not read_quantity(cell))
    )
    is_guarded = any(unguard_formula(cell) != cell for cell in sample)
    return "text" if are_labels or is_guarded or 2 * len(numbers) <= len(sample) else "number"


def read_numbers(name: str, cells: Sequence[str], conventions: Conventions) -> Column:
    decimal = conventions.decimal_mark(name, cells)
    if plain := read_plain(cells, decimal):
        return Column(name, "number", plain)
    present = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    if plain := read_plain(present, decimal):
        numbers = dict(zip(present, plain, strict=True))
        return Column(name, "number", [numbers.get(cell) for cell in cells])
    quantities = {cell: found for cell in present if (found := read_quantity(cell, decimal))}
    units = Counter(quantity.unit for quantity in quantities.values() if quantity.unit)
    unit = max(units, key=units.__getitem__, default="")
    numbers = {
        cell: quantity.value
        for cell, quantity in quantities.items()
        if quantity.unit in ("", unit) and math.isfinite(quantity.value)
    }
    _note_unread(name, cells, numbers, f"a number in {unit}" if unit else "a number", conventions)
    bare = next((cell for cell in numbers if numbers[cell] and not quantities[cell].unit), None)
    if unit and bare:
        where = conventions.where(name, cells, bare)
        conventions.notes.append(f"{where}, with no unit. Such numbers were taken to be in {unit}.")
    if unit and not name.rstrip(")]").endswith(unit):
        name = f"{name} ({unit})"
    return Column(name, "number", [numbers.get(cell) for cell in cells])


def read_dates(name: str, cells: Sequence[str], conventions: Conventions) -> Column:
    order = conventions.date_order(name, cells)
    dates = {cell: _iso(moment) for cell in set(cells) if (moment := read_date(cell, order))}
    _note_unread(name, cells, dates, "a date", conventions)
    return Column(name, "date", [dates.get(cell) for cell in cells])


def _iso(moment: datetime) -> str:
    return (moment.date() if moment.time() == time() else moment).isoformat()


def _note_unread(
    name: str, cells: Sequence[str], read: Mapping[str, object], kind: str, conventions: Conventions
) -> None:
    unread = [row for row, cell in enumerate(cells) if cell not in read and not is_missing(cell)]
    if unread:
        more = f", as do {len(unread) - 1:,} more" if len(unread) > 1 else ""
        conventions.notes.append(
            f"Line {conventions.lines[unread[0]]} has {excerpt(cells[unread[0]])} in"
            f" {excerpt(name)}, which is not {kind}. It counts as missing{more}."
        )
