"""Dates, with or without a time of day: 2024-01-31, 31.01.2024, 1/31/24 9:30 PM, 31 Jan 2024."""

import re
from datetime import UTC, datetime, time

from svm_core.data.tables.table import DateOrder

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, len(name))
}
_STAMP = re.compile(
    r"(?P<first>\d{1,4}|[a-z]{3,9})(?P<mark>[-/. ]) ?(?P<second>\d{1,2}|[a-z]{3,9})[-/., ] ?"
    r"(?P<third>\d{1,4})"
    r"(?:[T, ] ?(?P<hour>\d{1,2})(?P<rest>:[\d:.]{2,15}) ?(?P<half>[ap]m)? ?"
    r"(?P<zone>Z|UTC|[+-][\d:]{2,5})?)?",
    re.IGNORECASE | re.ASCII,
)
_CENTURY_PIVOT = 69  # POSIX reads 68 as 2068 and 69 as 1969.


def read_date(cell: str, order: DateOrder = "day_first") -> datetime | None:
    """The moment in a cell, if it is one, in UTC where it names a zone.

    `order` decides only where both orders give a date.
    """
    parts = _STAMP.fullmatch(cell)
    if not parts:
        return None
    for year, month, day in _orderings(parts, order):
        try:
            number = _MONTHS.get(month.lower()) or int(month)
            moment = datetime.combine(datetime(_year(year), number, int(day)), _time(parts))
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            continue
    return None


def proven_order(cell: str) -> DateOrder | None:
    """The order that a date such as 31/01/2024 shows its column to be in."""
    parts = _STAMP.fullmatch(cell)
    if not parts or not (parts["first"] + parts["second"]).isdigit() or len(parts["first"]) > 2:
        return None
    if int(parts["second"]) > 12:
        return "month_first"
    return "day_first" if int(parts["first"]) > 12 or parts["mark"] == "." else None


def _orderings(parts: re.Match[str], order: DateOrder) -> list[tuple[str, str, str]]:
    first, second, third = parts.group("first", "second", "third")
    if parts["mark"] == " " and (first + second).isdigit():
        return []
    if first.isdigit() and len(first) == 4:
        return [(first, second, third)]
    both = [(third, second, first), (third, first, second)]
    return both if order == "day_first" else both[::-1]


def _year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < _CENTURY_PIVOT else 1900)
    if len(digits) != 4:
        raise ValueError(digits)
    return int(digits)


def _time(parts: re.Match[str]) -> time:
    if not parts["hour"]:
        return time()
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    zone = (parts["zone"] or "").upper().replace("UTC", "Z")
    return time.fromisoformat(f"{hour:02}{parts['rest']}{zone}")
