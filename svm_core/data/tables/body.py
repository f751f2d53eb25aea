"""The data rows into typed columns, with the user's edits laid over each judgement."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from svm_core.data.tables.cells import MISSING_LABELS, as_date, as_number, is_missing, is_value
from svm_core.data.tables.columns import clean_text, column_type, doubtful_labels
from svm_core.data.tables.dates import read_date
from svm_core.data.tables.numbers import read_number, read_plain
from svm_core.data.tables.options import ColumnType, Edits
from svm_core.data.tables.table import Column, Reading, Row, excerpt
from svm_core.errors import InputError

_SAMPLE_CELLS = 300
# For numbers and for dates: the option, its two values, the strict reader, and what to ask.
_TWO_WAYS: dict[str, tuple[str, tuple[str, str], Callable[[str, str], object], str]] = {
    "number": ("decimal", ("point", "comma"), read_number, "a decimal or thousands"),
    "date": ("date_order", ("day_first", "month_first"), read_date, "day first or month first"),
}


def unquoted(cells: Sequence[str]) -> Sequence[str]:
    """Weka and Python put single quotes round every cell of a column."""
    quoted = (len(cell) > 1 and cell[0] == cell[-1] == "'" for cell in cells if cell.strip("?"))
    return [cell.strip("'") for cell in cells] if all(quoted) else cells


def _try_both_ways(kind: str, cells: Iterable[str]) -> tuple[set[str], str | None]:
    """The ways that some cell needs, as 2,5 needs a comma, and a cell that reads both ways."""
    _, ways, read, _ = _TWO_WAYS[kind]
    needed, doubt = set(), None
    marked = [cell for cell in cells if kind == "date" or "." in cell or "," in cell]
    for cell in marked[:: 1 + len(marked) // _SAMPLE_CELLS]:
        first, second = (read(cell, way) for way in ways)
        if first != second and first and second:
            doubt = doubt or cell
        elif first != second:
            needed.add(ways[0] if first else ways[1])
    return needed, doubt


@dataclass
class Body:
    rows: list[Row]
    edits: Edits
    answers: dict[str, str]  # The options that the user gave.
    point_in: str  # The marks that the format itself settles: 1.234 and 1,234 have a decimal point.
    remarks: list[str]
    notes: list[str]
    settled: dict[str, str]  # The options that came to matter, so that they can be changed.

    def column(self, head: Column, cells: Sequence[str]) -> Column:
        at, name, counts = head.position, head.name, Counter(cells := unquoted(cells))
        chosen = dict.fromkeys(self.edits.missing) | self.edits.cells.get(at, {})
        present = counts.copy()
        for cell in [cell for cell in chosen if not chosen[cell]]:
            del present[cell]
        keeps_word = any(word and not is_value(word) for word in chosen.values())
        kind = self.edits.types.get(at) or ("text" if keeps_word else head.type)
        values, unit = self._values(at, name, kind := kind or column_type(present), present)
        doubts = doubtful_labels(counts) if kind == "text" else {}
        unread = sorted(counts.keys() - values.keys() | counts.keys() & self.edits.missing)
        doubts |= {cell: Reading(cell, counts[cell], None, True) for cell in unread}
        for cell in sorted(chosen.keys() & values.keys()):
            if chosen[cell] != cell and kind == "text":
                doubts[cell] = Reading(cell, counts[cell], chosen[cell], True)
            elif cell in doubts:
                doubts[cell] = replace(doubts[cell], applied=False)
        values |= {c: d.other and clean_text(d.other) for c, d in doubts.items() if d.applied}
        readings = [doubt for cell, doubt in doubts.items() if cell]
        if odd := [doubt for doubt in readings if kind == "text" or not is_missing(doubt.cell)]:
            read = "was read as" if odd[0].applied else "was kept, but may mean"
            other = excerpt(odd[0].other) if odd[0].other else "missing"
            more = f" Other such spellings in the column: {len(odd) - 1:,}." * (len(odd) > 1)
            self.notes.append(f"{self._where(at, name, odd[0].cell)}, which {read} {other}.{more}")
        name = name if name.rstrip(")]").endswith(unit) else f"{name} ({unit})"
        return Column(name, kind, list(map(values.get, cells)), at, head.role, readings)

    def _values(
        self, at: int, name: str, kind: ColumnType, counts: Counter[str]
    ) -> tuple[dict[str, float | str | None], str]:
        """The value of each cell that has one, and the column's unit."""
        if kind == "text":
            return {cell: clean_text(cell) for cell in counts}, ""
        way = self._way(at, name, kind, counts)
        if kind == "date":
            return {cell: date for cell in counts if (date := as_date(cell, way))}, ""
        filled = [cell for cell in counts if cell not in MISSING_LABELS]
        if plain := read_plain(filled, way):
            return dict(zip(filled, plain, strict=True)), ""
        numbers = {cell: number for cell in counts if (number := as_number(cell, way))}
        units = Counter(unit for _, unit in numbers.values() if unit)
        usual = max(units, key=units.__getitem__, default="")
        if usual and (bare := [cell for cell, (x, unit) in numbers.items() if x and not unit]):
            self.remarks.append(f"{self._where(at, name, bare[0])}, with no unit: read as {usual}.")
        return {cell: x for cell, (x, unit) in numbers.items() if unit in ("", usual)}, usual

    def _way(self, at: int, name: str, kind: ColumnType, counts: Counter[str]) -> str:
        """The column's own cells decide, else the user, else the other columns. Else we ask."""
        option, ways, _, question = _TWO_WAYS[kind]
        needed, doubt = _try_both_ways(kind, counts)
        if len(needed) == 1 or not doubt:
            return min(needed, default=ways[0])
        if not (way := self.answers.get(option) or self.settled.get(option)):
            columns = map(Counter, zip(*(row.cells for row in self.rows), strict=True))
            alike = (other for other in columns if column_type(other) == kind)
            needed = {way for other in alike for way in _try_both_ways(kind, other)[0]}
            if not needed and kind == "number" and set(doubt) & set(self.point_in):
                needed = {"point"}
            if len(needed) != 1:
                where = self._where(at, name, doubt)
                raise InputError(f"{where}, which may be {question}. Choose which.", option)
            way = needed.pop()
        if kind == "number" and ("," in doubt) == (way == "point"):
            self.remarks.append(f"{self._where(at, name, doubt)}, which was read as thousands.")
        self.settled[option] = way
        return way

    def _where(self, at: int, name: str, cell: str) -> str:
        line = next(line for line, cells in self.rows if cells[at].strip("'") == cell.strip("'"))
        return f"Line {line} has {excerpt(cell)} in {excerpt(name)}"
