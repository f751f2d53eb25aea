"""What one cell looks like, before its column's type is known."""

from svm_core.data.tables.dates import read_date
from svm_core.data.tables.numbers import Quantity, read_number

_ERRORS = ("#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?")
# "Na" may be sodium, and "-" or "None" a class, so fewer spellings count among labels.
MISSING_LABELS = {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", *_ERRORS}
_MISSING_VALUES = {"-", "--", "–", "—", ".", "none", "nat", "n.a.", "k.a."}
_MISSING_VALUES.update(map(str.lower, MISSING_LABELS))


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers or dates says that there is no value."""
    return cell.lower() in _MISSING_VALUES


def as_number(cell: str, decimal: str = "point") -> Quantity | None:
    """The number in a cell under either mark. `decimal` decides only where both would do."""
    return read_number(cell, decimal) or read_number(cell, "point") or read_number(cell, "comma")


def as_date(cell: str, order: str = "day_first") -> str | None:
    return read_date(cell, order) or read_date(cell, "day_first") or read_date(cell, "month_first")


def is_value(cell: str) -> bool:
    return bool(as_number(cell) or as_date(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_value(cell)
