"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, −3 or (3), $12 or 12 mm."""

import math
import re
import unicodedata
from collections.abc import Collection

Quantity = tuple[float, str]  # A number and its unit.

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


def read_number(cell: str, decimal: str) -> Quantity | None:
    """The number in a cell, if it is one with this decimal mark."""
    if values := read_plain([cell], decimal):
        return values[0], ""
    plain = unicodedata.normalize("NFKC", cell).translate(_SIGNS) if len(cell) <= _LONGEST else ""
    if not (parts := _DECORATED.fullmatch(plain)):
        return None
    digits = parts["digits"] if decimal == "point" else parts["digits"].translate(_SWAP_MARKS)
    digits = re.sub("[,' ]", "", digits) if _GROUPED.fullmatch(digits) else digits
    sign = -1 if parts["open"] or "-" in parts.group("sign", "late_sign", "minus") else 1
    unit = " ".join(filter(None, parts.group("currency", "unit")))
    return (sign * values[0], unit) if (values := read_plain([digits], "point")) else None


def read_plain(cells: Collection[str], decimal: str) -> list[float] | None:
    """The fast way through cells that are all bare, finite numbers; None for any others."""
    column = "\0".join(cells) if decimal == "point" else "\0".join(cells).translate(_SWAP_MARKS)
    try:
        values = list(map(float, column.split("\0", len(cells) - 1)))
    except ValueError:
        return None
    # Python would also take 1_000, nan and inf.
    return values if "_" not in column and all(map(math.isfinite, values)) else None
