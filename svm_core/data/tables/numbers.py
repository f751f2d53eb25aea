"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, −3 or (3), $12 or 12 mm."""

import math
import re
import unicodedata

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
    if (value := _finite(cell if decimal == "point" else cell.translate(_SWAP_MARKS))) is not None:
        return value, ""
    plain = unicodedata.normalize("NFKC", cell).translate(_SIGNS) if len(cell) <= _LONGEST else ""
    if not (parts := _DECORATED.fullmatch(plain)):
        return None
    digits = parts["digits"] if decimal == "point" else parts["digits"].translate(_SWAP_MARKS)
    value = _finite(re.sub("[,' ]", "", digits) if _GROUPED.fullmatch(digits) else digits)
    sign = -1 if parts["open"] or "-" in parts.group("sign", "late_sign", "minus") else 1
    unit = " ".join(filter(None, parts.group("currency", "unit")))
    return None if value is None else (sign * value, unit)


def _finite(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in text else None  # Python takes 1_000.
