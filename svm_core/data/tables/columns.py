"""Cells of text into columns of numbers, dates or labels."""

import re
import unicodedata
from collections import Counter, defaultdict

from svm_core.data.spreadsheet_escaping import unguard_formula
from svm_core.data.tables.cells import MISSING_LABELS, as_date, as_number, is_missing
from svm_core.data.tables.options import ColumnType
from svm_core.data.tables.table import Reading

FEW_LABELS = 26
_SAMPLE_CELLS = 60
_RARE = 3  # A spelling is a slip if another is this many times as common.
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def clean_text(cell: str) -> str:
    return unicodedata.normalize("NFC", unguard_formula(cell).replace("\xa0", " "))


def column_type(counts: Counter[str]) -> ColumnType:
    """What most of a column holds. A stray word does not turn measurements into text."""
    sample = [c for c in list(counts)[:: 1 + len(counts) // _SAMPLE_CELLS] if not is_missing(c)]
    if 2 * sum(as_date(cell) is not None for cell in sample) > len(sample):
        return "date"
    numbers = {cell: number for cell in sample if (number := as_number(cell))}
    words = [cell for cell in sample if cell not in numbers]
    if 2 * len(numbers) <= len(sample) or any(unguard_formula(cell) != cell for cell in words):
        return "text"
    if len(sample) > FEW_LABELS:
        return "number"
    # Among a few values that repeat, such as 1, 2 and 3+, the odd one is a class of its own.
    is_common = 5 * sum(counts[word] for word in words) > counts.total()
    has_class = any(counts[w] > 1 and (is_common or re.search(r"\d", w)) for w in words)
    has_class |= len({unit for _, unit in numbers.values()} - {""}) > 1
    repeats = 4 * len(sample) <= 3 * counts.total()
    return "text" if (has_class and repeats) or _tells_apart(counts, repeats) else "number"


def _tells_apart(counts: Counter[str], repeats: bool) -> bool:
    """Whether codes that are equal as numbers differ as text: 007 and 7, or 1.1 and 1.10."""
    spellings = defaultdict(list)
    for cell, _ in counts.most_common():
        if re.fullmatch(r"\d+(\.\d*[1-9]0*)?", cell):
            spellings[float(cell)].append(cell)
    return any(
        "." not in usual or (repeats and _RARE * counts[others[0]] > counts[usual])
        for usual, *others in spellings.values()
        if others
    )


def doubtful_labels(counts: Counter[str]) -> dict[str, Reading]:
    """The labels that could be missing, or another's misspelling. The likely ones are applied."""
    labels = [cell for cell, _ in counts.most_common() if cell not in MISSING_LABELS]
    # Beside EU and AS, NA is North America.
    are_codes = bool(labels) and all(re.fullmatch("[A-Z]{2}", label) for label in labels)
    doubts = {
        cell: Reading(cell, counts[cell], None, not (are_codes and cell == "NA"))
        for cell in sorted(counts.keys() & MISSING_LABELS)
    }
    usual_spellings: dict[str, str] = {}
    for label in labels:
        bare = " ".join(unicodedata.normalize("NFKC", label).split()).removesuffix(".")
        usual = usual_spellings.setdefault(bare.casefold(), label)
        if clean_text(usual) != clean_text(label):
            # In a code such as Aa, the case is the meaning.
            is_slip = len(bare) > 2 or _RARE * counts[label] <= counts[usual]
            is_slip = (is_slip and not _GENOTYPE.fullmatch(bare.casefold())) or bare == usual
            doubts[label] = Reading(label, counts[label], usual, is_slip)
    return doubts
