"""Rows that sum up the others, which would otherwise become far-off points."""

import math
import re
from collections.abc import Sequence

from svm_core.data.tables.table import Column, Row

_SUMMARY = re.compile(
    r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|gesamt|mean|average|avg|median"
    r"|(std|st|standard)\.? ?(dev|deviation)|std|variance)\.?( ?\(.*\))? ?:?",
    re.IGNORECASE,
)
_EXTREME = re.compile(r"(min|max)(imum)?\.? ?:?", re.IGNORECASE)
_SUBTOTALS = ("subtotal", "sub-total")
_FEWEST_TERMS = 3
# The cells are often saved with fewer digits than the total was worked out from.
_ROUNDING = 1e-3


def names_a_summary(word: str, last_words: Sequence[str]) -> bool:
    """Whether one of the words that start a table's last rows is such as "Total" or "Mean"."""
    if _EXTREME.fullmatch(word):  # Alone, Max is somebody's name.
        return sum(bool(_EXTREME.fullmatch(other)) for other in last_words) > 1
    return bool(_SUMMARY.fullmatch(word))


def is_subtotal(row: Row, above: Row) -> bool:
    """Whether a row closes a group, as "North Total" does below "North" in a spreadsheet."""
    word = row.first_filled.lower()
    if "total" not in word:
        return False
    return word in _SUBTOTALS or any(word == f"{cell.lower()} total" for cell in above.cells)


def ends_with_total(columns: Sequence[Column]) -> bool:
    """Whether the last row holds its columns' sums, whatever it is called, if anything."""
    n_sums = 0
    for column in columns:
        last, above = column.values[-1], column.values[:-1]
        if isinstance(last, float):
            terms = [value for value in above if isinstance(value, float)]
            if _is_sum(last, terms):
                n_sums += 1
            elif not math.isclose(last * len(terms), sum(terms), rel_tol=_ROUNDING):
                return False  # It is not their mean either.
        elif last is not None and last in above:
            return False
    # One sum may be chance, unless the row also has gaps.
    return n_sums >= (1 if any(column.values[-1] is None for column in columns) else 2)


def _is_sum(total: float, terms: list[float]) -> bool:
    return (
        math.isclose(total, sum(terms), rel_tol=_ROUNDING)
        and sum(abs(term) > _ROUNDING * abs(total) / len(terms) for term in terms) >= _FEWEST_TERMS
        and not min(terms) <= total <= max(terms)
    )
