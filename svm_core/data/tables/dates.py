"""Dates, with or without a time of day: 2024-01-31, 31.01.2024, 1/31/24 9:30 PM, 31 Jan 2024."""

import re
from datetime import UTC, datetime, time

_STAMP = re.compile(
    r"(\d{1,4}(?! \d)|[a-z]{3,9})[-/. ] ?(\d{1,2}|[a-z]{3,9})[-/., ] ?(\d{1,4})"
    r"(?:[T, ] ?(\d{1,2})(:[\d:.]{2,15}) ?([ap]m)? ?(?:UTC|(Z|[+-][\d:]{2,5}))?)?",
    re.IGNORECASE | re.ASCII,
)


def read_date(cell: str, order: str) -> str | None:
    """A cell's date in ISO form, if it is one in this order. A time with a zone becomes UTC."""
    if not (parts := _STAMP.fullmatch(cell)):
        return None
    first, second, third, hours, rest, half, zone = (part.upper() for part in parts.groups(""))
    month = "%m" if (first + second).isdigit() else "%b"
    # Dates with dots put the day first wherever it can be.
    has_dots = cell[len(first)] == "." and second.isdigit() and int(second) <= 12
    is_day_first = first.isdigit() and (order == "day_first" or second.isalpha() or has_dots)
    form = f"%d {month}" if is_day_first else f"{month} %d"
    form = f"%Y {month} %d" if first[3:].isdigit() else form + (" %Y" if third[2:] else " %y")
    hour = int(hours) % 12 + 12 * (half == "PM") if half else int(hours or 0)
    words = " ".join(word[:3] if word.isalpha() else word for word in (first, second, third))
    try:
        clock = time.fromisoformat(f"{hour:02}{rest}{zone}")
        moment = datetime.combine(datetime.strptime(words, form), clock)
        moment = moment.astimezone(UTC).replace(tzinfo=None) if zone else moment
    except (ValueError, OverflowError):
        return None
    return moment.isoformat().removesuffix("T00:00:00")
