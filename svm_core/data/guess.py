"""A first guess at which of a table's columns to train on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from svm_core.data.bundled import Task
from svm_core.data.tables import Column

_FEW_CLASSES = 10
_INDEX_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|idx|index)|row.?(names?|no|number)?|unnamed: ?\d+|#|no\.?|nr\.?|obs)"
    r"|.*[a-z]I[dD]"
)
_TARGET_NAME = re.compile(
    r"(class|label|target|outcome|response|species|diagnosis|category)(e?s)?", re.IGNORECASE
)
_SPLIT_NAME = re.compile(r"(set|split|subset)\b.*", re.IGNORECASE)


@dataclass(frozen=True)
class Guess:
    """Positions among the columns. `inputs` holds every candidate, the likeliest first."""

    task: Task
    inputs: list[int]
    target: int
    split: int | None


def guess_columns(columns: Sequence[Column]) -> Guess:
    split = next((i for i, column in enumerate(columns) if _is_split(column)), None)
    numeric = [i for i, column in enumerate(columns) if column.type != "text"]
    is_named_set = split is not None and columns[split].name.startswith("set")
    if split in (2, 3) and is_named_set and set(range(split - 1)) <= set(numeric):
        # The playground's own export: inputs, target, set, then results.
        inputs = [i for i in numeric if i != split - 1]
        return Guess("regression" if split == 2 else "classification", inputs, split - 1, split)

    variety = [len(set(column.values) - {None}) for column in columns]
    indices = {i for i, column in enumerate(columns) if _is_index(column, i, variety[i])}
    usable = [i for i in range(len(columns)) if i not in indices and i != split and variety[i]]
    target = _target(columns, usable or [len(columns) - 1], variety)

    def unlikeliness(i: int) -> tuple[bool, ...]:
        is_date = columns[i].type == "date"
        return variety[i] < 2, i in indices, variety[i] == 2, is_date

    inputs = sorted((i for i in numeric if i != target), key=unlikeliness)
    has_classes = _holds_classes(columns[target], variety[target]) and len(inputs) > 1
    is_regression = columns[target].type == "number" and not has_classes
    return Guess("regression" if is_regression else "classification", inputs, target, split)


def _is_split(column: Column) -> bool:
    named = _SPLIT_NAME.fullmatch(column.name) is not None
    return named and {str(value).lower() for value in column.values} <= {"train", "test"}


def _is_index(column: Column, position: int, variety: int) -> bool:
    """Named as an identifier, or the first column and counting the rows."""
    values = column.values
    if _INDEX_NAME.fullmatch(column.name):
        return 2 * variety > len(values)
    counts = (list(range(start, start + len(values))) for start in (0, 1))
    return position == 0 and len(values) > 4 and any(values == count for count in counts)


def _holds_classes(column: Column, variety: int) -> bool:
    if column.type == "date" or not 2 <= variety <= _FEW_CLASSES:
        return False
    if column.type == "text":
        return True
    whole = all(value.is_integer() for value in column.values if isinstance(value, float))
    return whole and (variety == 2 or variety < len(column.values))


def _target(columns: Sequence[Column], usable: list[int], variety: list[int]) -> int:
    classes = [i for i in usable if _holds_classes(columns[i], variety[i])]
    numbers = [i for i in usable if columns[i].type == "number"]
    labels = [i for i in classes if columns[i].type == "text"]
    named = [i for i in classes + numbers if _TARGET_NAME.fullmatch(columns[i].name)]
    first, last = usable[0], usable[-1]
    can_classify = sum(column.type != "text" for column in columns) > 1
    preferences = [
        named,
        [last] if last in labels and can_classify else [],
        [last] if last in classes and variety[last] == 2 and first not in labels else [],
        labels if can_classify else [],
        [i for i in (last, first) if i in classes and len(usable) > 2],
        numbers[::-1],
        [last],
    ]
    return next(choices[0] for choices in preferences if choices)
