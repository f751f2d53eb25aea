"""What one cell looks like, before its column's type is known."""

from svm_core.data.tables.dates import read_date
from svm_core.data.tables.numbers import read_quantity

# "Na" may be sodium, and "-" or "None" a class, so fewer spellings count among labels.
_FORMULA_ERRORS = {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
MISSING_LABELS = {
    "",
    "?",
    "NA",
    "N/A",
    "n/a",
    "<NA>",
    "NaN",
    "nan",
    "NULL",
    "null",
} | _FORMULA_ERRORS
_MISSING_VALUES = {"-", "--", "–", "—", ".", "none", "nat", "n.a.", *map(str.lower, MISSING_LABELS)}


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers or dates says that there is no value."""
    return cell.lower() in _MISSING_VALUES


def is_value(cell: str) -> bool:
    return read_quantity(cell) is not None or read_date(cell) is not None


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_value(cell)
