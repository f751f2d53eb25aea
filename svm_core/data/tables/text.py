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
from svm_core.data.tables.table import Encoding
from svm_core.errors import InputError, require_at_most

# A few accents are too little to tell one single-byte encoding from the next: offered them all,
# chardet reads "café" as Cyrillic and "niño" as Polish. The others are left to the user's choice.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# In order of preference, since 1,5;2,5 is two numbers, not three.
_SEPARATORS = "\t;|, "
_NEARLY_AS_GOOD = 0.6
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 40
_SAMPLE_CHARACTERS = 100_000
_SPACE_AFTER_QUOTE = re.compile(r'"(?<!"")[ \xa0]+(?=[\t;|,\r\n]|$)')
_EXCEL_HINT = re.compile(rf'"?sep=([{_SEPARATORS}])"?(?=[\r\n])')


def decode(data: bytes, chosen: Encoding | None) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    encoding = (
        chosen
        or chardet.detect(
            data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise InputError(
            "This is not a table. Give CSV, TSV, space-separated text, xlsx or LIBSVM.", "file"
        )
    # Fixed-width exports pad their cells with NULs.
    return data.decode(encoding, errors="replace").lstrip("\ufeff").replace("\0", ""), encoding


def require_readable_lines(text: str) -> None:
    """Refuse at once what would take long, or much memory, to find too large cell by cell."""
    lines = max(text.count("\n"), text.count("\r"))
    require_at_most(lines, limits.LINES, "lines, empty ones included", "file")
    longest = max(map(len, io.StringIO(text, newline="")), default=0)
    require_at_most(longest, limits.LINE_LENGTH, "characters in one line", "file")


def split_records(text: str) -> tuple[Iterator[tuple[int, list[str]]], str]:
    """Each record with the line on which it starts, and the separator between its cells."""
    if hint := _EXCEL_HINT.match(text):
        return _records(text[hint.end() :], hint[1]), hint[1]
    fits = {candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate) for candidate in _SEPARATORS}
    enough = _NEARLY_AS_GOOD * max(fits.values())
    separator = next(candidate for candidate, fit in fits.items() if fit >= enough)
    return _records(text, separator), separator


def _fit(sample: str, separator: str) -> float:
    """How many of the first rows a separator cuts cleanly round numbers or dates.

    csv.Sniffer and CleverCSV go by the rows' widths, and so cut 1,5 2,5 at its commas.
    """
    fit = 0.0
    with suppress(InputError):
        rows = (cells for _, cells in _records(sample, separator) if any(cells))
        for cells in islice(rows, _SAMPLE_ROWS):
            stripped = [cell.strip() for cell in cells[:_SAMPLE_COLUMNS]]
            if len(cells) > 1 and any(map(is_value, stripped)):
                fit += 0.4 if any(map(_is_uncut, stripped)) else 1
            elif len(cells) > 1:
                fit += 0.01  # A header is all there is to go by when the next line is broken.
    return fit


def _is_uncut(cell: str) -> bool:
    """Whether a cell starts with numbers that another separator would have parted."""
    parts = re.split(r"[\s;|]+", cell, maxsplit=2)[:2]
    return len(parts) > 1 and all(map(is_value, parts)) and not is_value(cell)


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
