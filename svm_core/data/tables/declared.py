"""Formats that declare their columns: LIBSVM, Weka's ARFF and Orange's .tab."""

import io
import re
from dataclasses import replace
from itertools import islice, zip_longest

from svm_core.data.tables import limits
from svm_core.data.tables.options import ColumnType
from svm_core.data.tables.table import Column, Records, Row, excerpt
from svm_core.errors import InputError, require_at_most

_SAMPLE_LINES = 50
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PAIR = re.compile(rf"(qid|\d{{1,10}}):({_NUMBER})")
_CLOCK = re.compile(r"[012]?\d:[0-5]\d")

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*|\w+)", re.IGNORECASE)
_ARFF_WORD = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}]+")
_ARFF_TYPES: dict[str, ColumnType] = {"numeric": "number", "real": "number", "integer": "number"}

_ORANGE_TYPES: dict[str, ColumnType] = {"c": "number", "d": "text", "s": "text", "t": "date"}
_ORANGE_TYPE = re.compile(r"c(ontinuous)?|d(iscrete)?|s(tring)?|t(ime|ext)?")
_ORANGE_FLAG = re.compile(r"c(lass)?|m(eta)?|i(gnore)?|w(eight)?|.+=.*")


def is_libsvm(text: str) -> bool:
    """Whether the file opens with `label index:value` lines that are not all times of day."""
    lines = [words for _, words in islice(libsvm_lines(text), _SAMPLE_LINES) if words]
    pairs = [pair for words in lines for pair in words[1:]]
    opens_so = pairs and re.fullmatch(_NUMBER, lines[0][0]) and _PAIR.fullmatch(pairs[0])
    return bool(opens_so) and not all(map(_CLOCK.fullmatch, pairs))


def read_libsvm(rows: list[Row]) -> tuple[list[Column], list[Row]]:
    """A column for each feature, then the label. Unlike scikit-learn's, errors name the line."""
    sparse, first, last = [], 1, 0
    for line, (label, *pairs) in rows:
        entries: dict[int, str] = {}
        is_labelled = re.fullmatch(_NUMBER, label)
        for word in pairs if is_labelled else [label]:
            pair = is_labelled and _PAIR.fullmatch(word)
            if not pair or (pair[1] != "qid" and int(pair[1]) in entries):
                rule = "A LIBSVM line is a number, then index:number pairs with no index twice."
                raise InputError(f"Line {line} has {excerpt(word)}. {rule}", "file")
            if pair[1] != "qid":
                entries[int(pair[1])] = pair[2]
        first, last = min([first, *entries]), max([last, *entries])
        require_at_most(last + 1, limits.COLUMNS, f"columns by line {line}", "file")
        require_at_most((last + 1) * len(rows), limits.CELLS, "cells", "file")
        sparse.append((line, entries, label))
    indices = range(first, last + 1)
    columns = [Column(f"feature {index}", "number") for index in indices]
    dense = [Row(line, [*(x.get(i, "0") for i in indices), label]) for line, x, label in sparse]
    return [*columns, Column("label", "number", role="target")], dense


def libsvm_lines(text: str) -> Records:
    for line, content in enumerate(io.StringIO(text, newline=""), 1):
        yield line, content.partition("#")[0].split()


def is_arff(text: str) -> bool:
    return re.match(r"(?:\s|%[^\r\n]*+)*+@relation\s", text, re.IGNORECASE) is not None


def read_arff(text: str) -> tuple[list[Column], Records]:
    """SciPy's reader takes no strings or sparse rows, and liac-arff's no dates."""
    lines = enumerate(map(str.strip, io.StringIO(text, newline="")), 1)
    columns, zeros = [], []
    for _, content in lines:
        if content.lower().startswith("@data"):
            break
        if found := _ATTRIBUTE.match(content):
            kind = found[2].lower()
            known = None if kind == "date" else _ARFF_TYPES.get(kind, "text")
            columns.append(Column(_unquoted(found[1]), known))
            # What a sparse row leaves out is zero, or a category's first value.
            zeros.append([*_arff_words(found[2]), "?"][0] if kind[0] == "{" else "0")

    def records() -> Records:
        for line, content in lines:
            words = _arff_words(content)
            if content.startswith("{"):
                given = dict(zip(words[::2], words[1::2], strict=False))
                words = [given.get(str(index), zero) for index, zero in enumerate(zeros)]
            yield line, words

    return columns, records()


def _arff_words(content: str) -> list[str]:
    return [_unquoted(word) for word in _ARFF_WORD.findall(content) if word[0] != "%"]


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word


def read_orange(rows: list[Row]) -> tuple[list[Column], list[Row]] | None:
    """The columns and data, if names are followed by a line of types and a line of flags."""
    if len(rows) < 3 or not any(map(_ORANGE_TYPE.fullmatch, rows[1].cells)):
        return None
    names, types, flags = (row.cells for row in rows[:3])
    has_flags = all(map(_ORANGE_FLAG.fullmatch, " ".join(flags).split()))
    has_empty_flags = rows[2].line == rows[1].line + 2 and all(types)
    # In place of a type there may be a list of the categories.
    are_types = all(_ORANGE_TYPE.fullmatch(cell) or " " in cell for cell in types if cell)
    if not (are_types and (has_flags or has_empty_flags)):
        return None
    columns = []
    for name, kind, flag in zip_longest(names, types, flags * has_flags, fillvalue=""):
        letters = {word[0] for word in flag.split() if "=" not in word}
        known = "text" if " " in kind else _ORANGE_TYPES.get(kind[:1])
        column = Column(name, known, role="meta" if letters else None)
        columns.append(replace(column, role="target") if "c" in letters else column)
    return columns, rows[2 + has_flags :]
