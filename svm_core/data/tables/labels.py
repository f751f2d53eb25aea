"""A column of text, with each label spelt one way."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from svm_core.data.spreadsheet_escaping import unguard_formula
from svm_core.data.tables.cells import MISSING_LABELS
from svm_core.data.tables.table import Column, excerpt


def clean_text(cell: str) -> str:
    return unicodedata.normalize("NFC", unguard_formula(cell).replace("\xa0", " "))


def read_labels(name: str, cells: Sequence[str], notes: list[str]) -> Column:
    """Labels that differ only in case, spacing or a final stop take their commonest spelling."""
    spellings: dict[str, str] = {}
    labels: dict[str, str] = {}
    merged = []
    for cell, _ in Counter(cells).most_common():
        if cell not in MISSING_LABELS:
            text = clean_text(cell)
            key = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")
            labels[cell] = spellings.setdefault(key, text)
            if labels[cell] != text:
                merged.append(cell)
    if merged:
        more = f", and {len(merged) - 1:,} more likewise" if len(merged) > 1 else ""
        example = f"{excerpt(merged[0])} was read as {excerpt(labels[merged[0]])}"
        notes.append(f"In {excerpt(name)}, {example}{more}.")
    return Column(name, "text", [labels.get(cell) for cell in cells])
