"""Delimited text: its encoding, its separator and its rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chardet

from svm_core.data.tables import limits
from svm_core.data.tables.cells import is_value
from svm_core.data.tables.options import Encoding, Separator
from svm_core.data.tables.table import Records
from svm_core.errors import InputError, require_at_most

# A few accents are too little to tell one single-byte encoding from the next: offered them all,
# chardet reads "café" as Cyrillic and "niño" as Polish. The others are left to the user's choice.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# In order of preference, since 1,5;2,5 is two numbers, not three.
_SEPARATORS: dict[Separator, str] = {
    "tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "
}  # fmt: skip
_NEARLY_AS_GOOD = 0.6
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 40
_SAMPLE_CHARACTERS = 100_000
_SPACE_AFTER_QUOTE = re.compile(r'"(?<!"")[ \xa0]+(?=[\t;|,\r\n]|$)')
_EXCEL_HINT = re.compile(r'"?sep=([\t;|, ])"?(?=[\r\n])')


def decode(data: bytes, chosen: Encoding | None) -> tuple[str, Encoding | None]:
    """The file's text, and its encoding unless that is certain."""
    encoding = (
        chosen
        or chardet.detect(
            data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise InputError("This is not a table. Give text in columns, or a workbook.", "file")
    # Fixed-width exports pad their cells with NULs.
    text = data.decode(encoding, errors="replace").lstrip("\ufeff").replace("\0", "")
    return text, chosen or (None if encoding.startswith("utf") or text.isascii() else "cp1252")


def require_readable_lines(text: str) -> None:
    """Refuse at once what would take long, or much memory, to find too large cell by cell."""
    lines = max(text.count("\n"), text.count("\r"))
    require_at_most(lines, limits.LINES, "lines, empty ones included", "file")
    longest = max(map(len, io.StringIO(text, newline="")), default=0)
    require_at_most(longest, limits.LINE_LENGTH, "characters in one line", "file")


def split_records(text: str, chosen: Separator | None) -> tuple[Records, Separator]:
    """Each record with the line on which it starts, and the separator between its cells."""
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
        chosen = chosen or next(name for name, mark in _SEPARATORS.items() if mark == hint[1])
    if chosen is None:
        fits = {name: _fit(text[:_SAMPLE_CHARACTERS], mark) for name, mark in _SEPARATORS.items()}
        chosen = next(name for name in fits if fits[name] >= _NEARLY_AS_GOOD * max(fits.values()))
    return _records(text, _SEPARATORS[chosen]), chosen


def _fit(sample: str, separator: str) -> float:
    """How many of the first rows a separator cuts cleanly, best of all round numbers or dates.

    csv.Sniffer and CleverCSV go by the rows' widths alone, and so cut 1,5 2,5 at its commas.
    """
    fit = 0.0
    with suppress(InputError):
        rows = (cells for _, cells in _records(sample, separator) if any(cells))
        for cells in islice(rows, _SAMPLE_ROWS):
            stripped = [cell.strip() for cell in cells[:_SAMPLE_COLUMNS]]
            if len(cells) > 1:
                is_uncut = any(_is_uncut(cell, separator) for cell in stripped)
                fit += (1 if any(map(is_value, stripped)) else 0.4) * (0.3 if is_uncut else 1)
    return fit


def _is_uncut(cell: str, separator: str) -> bool:
    """Whether a cell holds what another separator would have parted."""
    parts = re.split(r"[\s;|]+", cell, maxsplit=2)[:2]
    has_numbers = len(parts) > 1 and all(map(is_value, parts))
    has_words = separator == " " and re.search(r"\w[,;|]\w", cell) is not None
    return (has_numbers or has_words) and not is_value(cell)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict reading catches a stray quote before it swallows rows, but allows no space after one.
    lines: Iterator[str] = io.StringIO(_SPACE_AFTER_QUOTE.sub('"', text), newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {start} opens a quotation mark that does not close at the end of its cell, or"
            " holds an overlong cell. Close the quotes or shorten the cell.",
            "file",
        ) from None
