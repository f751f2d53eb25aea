"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, −3 or (3), $12 or 12 mm."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from svm_core.data.tables.table import DecimalMark

_LONGEST = 60

_CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥฿\u20a0-\u20bf]|CHF|EUR|GBP|USD)"
_UNIT = rf"{_CURRENCY}|%|°[CF]?|[kcmμn]?[mgsl]|(?<= )[^\W\d_][\w/]{{0,7}}\.?"
_DECORATED = re.compile(
    rf"(?P<open>\()?(?P<sign>[+-]?)(?:(?P<currency>{_CURRENCY}) ?(?P<late_sign>-?))?"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][+-]?\d+|\.)?)(?P<minus>-?)"
    rf"(?: ?(?P<unit>{_UNIT}))?(?(open)\))"
)
_SIGNS = str.maketrans("−–’", "--'")
_SWAP_MARKS = str.maketrans(".,", ",.")
# With a decimal point. Groups of two are the Indian lakh and crore.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,' ])(?:\d{2,3}\1)*\d{3})(?:\.\d*)?")
_GROUP_MARKS = str.maketrans("", "", ",' ")

# The patterns below search a whole column at once, a cell to a line.
_READS_BOTH_WAYS = re.compile(r"^[^\d.,\n]*[1-9]\d{0,2}[.,]\d{3}[^\d.,\n]*$", re.MULTILINE)
_PROVES_POINT = re.compile(
    r"""\.(?:
        \d\d?(?![\d.]) | \d{4} | \d{3}[eE][+-]?\d     # not three digits after it
        | (?<!\d\.)\d | (?<=0\.)(?<!\d0\.)\d          # nothing or a zero before it
        | (?<=[\d,' ]\d{3}\.)\d                       # a whole thousand before it
    )""",
    re.VERBOSE,
)
_GROUPS_BY_COMMAS = re.compile(r",\d+,")


class Quantity(NamedTuple):
    value: float
    unit: str


def read_quantity(cell: str, decimal: DecimalMark = "point") -> Quantity | None:
    """The number in a cell, if it is one. `decimal` decides only where both marks would do."""
    if len(cell) > _LONGEST:
        return None
    parts = _DECORATED.fullmatch(unicodedata.normalize("NFKC", cell).translate(_SIGNS))
    if not parts:
        return None
    spellings = [parts["digits"], parts["digits"].translate(_SWAP_MARKS)]
    for digits in spellings if decimal == "point" else reversed(spellings):
        try:
            value = float(digits.translate(_GROUP_MARKS) if _GROUPED.fullmatch(digits) else digits)
        except ValueError:
            continue
        negative = parts["open"] or "-" in parts.group("sign", "late_sign", "minus")
        unit = " ".join(filter(None, parts.group("currency", "unit")))
        return Quantity(-value if negative else value, unit)
    return None


def read_plain(cells: Sequence[str], decimal: DecimalMark) -> list[float] | None:
    """The fast way through cells that are all bare, finite numbers; None for any others."""
    column = "\0".join(cells)
    if decimal == "comma":
        column = column.translate(_SWAP_MARKS)
    try:
        values = list(map(float, column.split("\0")))
    except ValueError:
        return None
    # Python would also take 1_000, nan and inf.
    is_plain = len(values) == len(cells) and "_" not in column and math.isfinite(sum(values))
    return values if is_plain else None


def proven_marks(column: str) -> set[DecimalMark]:
    """The marks that some cell can only be using as its decimal mark, as in 2,5 or 0.125."""
    spellings: dict[DecimalMark, str] = {"point": column, "comma": column.translate(_SWAP_MARKS)}
    return {
        mark
        for mark, text in spellings.items()
        if _PROVES_POINT.search(text) or _GROUPS_BY_COMMAS.search(text)
    }


def first_undecided(column: str) -> str | None:
    """The first cell that is a thousand times larger under one decimal mark than the other."""
    found = _READS_BOTH_WAYS.search(column)
    return found[0] if found else None
