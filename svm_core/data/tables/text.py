"""Delimited text: its encoding, its separator and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import chardet

from svm_core.data.tables.cells import is_value
from svm_core.data.tables.table import Encoding
from svm_core.errors import InputError

# A few accents are too little to tell one single-byte encoding from the next: offered them all,
# chardet reads "café" as Cyrillic and "niño" as Polish. The others are left to the user's choice.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# In order of preference, since 1,5;2,5 is two numbers, not three.
_SEPARATORS = "\t;|, "
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(rf'"?sep=([{_SEPARATORS}])"?(?=[\r\n])')


def decode(data: bytes, chosen: Encoding | None) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    encoding = (
        chosen
        or chardet.detect(
            data, include_encodings=_DETECTED, max_bytes=len(data), compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise InputError(
            "This is not a table. Give CSV, TSV, space-separated text, xlsx or LIBSVM.", "file"
        )
    return data.decode(encoding, errors="replace").lstrip("\ufeff"), encoding


def split_records(text: str) -> tuple[Iterator[tuple[int, list[str]]], str]:
    """Each record with the line on which it starts, and the separator between its cells."""
    if hint := _EXCEL_HINT.match(text):
        return _records(text[hint.end() :], hint[1]), hint[1]
    sample = text[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    return _records(text, separator), separator


def _fit(sample: str, separator: str) -> tuple[float, int]:
    """How well a separator cuts the text into rows of one width that hold numbers or dates.

    csv.Sniffer and CleverCSV look at the widths first, and so cut 1,5 2,5 at its commas.
    """
    rows = []
    try:
        for _, cells in islice(_records(sample, separator, strict=False), 4 * _SAMPLE_ROWS):
            if filled := [cell.strip() for cell in cells if cell.strip()]:
                rows.append((len(cells), filled))
    except InputError:
        return 0, 0
    rows = [(width, filled) for width, filled in rows[:_SAMPLE_ROWS] if width > 1]
    if not rows:
        return 0, 0
    usual, count = Counter(width for width, _ in rows).most_common(1)[0]
    # A cell that still holds a rival separator was probably not cut where it should be.
    rivals = set("\t;|") - {separator}
    shares = (
        sum(is_value(cell) - 0.5 * (not rivals.isdisjoint(cell)) for cell in filled) / len(filled)
        for width, filled in rows
        if width == usual
    )
    return round(sum(shares) + 0.1 * count, 6), count


def _records(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    lines: Iterator[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    ended = False

    def until_end() -> Iterator[str]:
        nonlocal ended
        yield from lines
        ended = True

    reader = csv.reader(until_end(), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # The reader asks for a line past the last only while it is inside quotes.
            if ended and strict:
                raise csv.Error
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {start} opens a quotation mark that is never closed, or holds an overlong cell."
            " Close the quotes or shorten the cell.",
            "file",
        ) from None
