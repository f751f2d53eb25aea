"""A first guess at which of a table's columns to predict, and from which others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from svm_core.data.predictability import predictability
from svm_core.data.tables import Column
from svm_core.data.tables.columns import FEW_LABELS

TargetTask = Literal["classification", "regression"]

_FEW_GRADES = 10  # Whole numbers with more values than this are taken to be amounts.
_SHORTLIST = 12
_LIKELY_TARGETS = 4
_INDEX_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|idx|index)|row.?(names?|no|number)?|unnamed: ?\d+|#|no\.?|nr\.?|obs)"
    r"|.*[a-z]I[dD]"
)
_TARGET_NAME = re.compile(
    r"(class|klasse|label|target|outcome|response|species|diagnosis|category)(e?s)?", re.IGNORECASE
)
_FLAG_NAME = re.compile(r"(is.?)?(?P<side>train|test)(ing)?(.?set)?", re.IGNORECASE)
_WEIGHTED_EXPORT = ["set", "weight", "prediction"]
_YES, _NO = {"1.0", "true", "t", "yes", "y"}, {"0.0", "false", "f", "no", "n"}

# Each piece of evidence that a column is the target, with its weight.
_DECLARED, _NAMED = "the file marks it as the target", "it is named like a target"
_LAST, _FIRST = "it comes last", "it comes first"
_CLASSES, _GRADES = "it holds classes", "it holds a few whole numbers"
_LAST_NUMBERS = "it is the last column of measurements"
_FLAG = "it says yes or no"
_PREDICTED = "the other columns predict it"
_WEIGHTS = {
    _DECLARED: 9, _NAMED: 4, _LAST: 2, _FIRST: 1.4, _CLASSES: 1.1, _LAST_NUMBERS: 1, _FLAG: 0.9,
    _GRADES: 0.4,
}  # fmt: skip
_PREDICTED_WEIGHT = 1.5
_UNLIKELY = 1.5  # A column with no more evidence than this is not offered.


@dataclass(frozen=True)
class Candidate:
    column: int
    why: list[str]


@dataclass(frozen=True)
class Guess:
    """Columns go by their place among the table's. The API's schema describes each field."""

    task: TargetTask | None
    target: int | None
    targets: list[Candidate]
    tasks: list[TargetTask]
    inputs: list[int]
    set_aside: list[str | None]
    split: int | None
    test: list[bool] | None
    weights: int | None


def guess_columns(columns: Sequence[Column], has_target: bool = True) -> Guess:
    variety = [len(set(column.values) - {None}) for column in columns]
    flags = ((at, _test_flags(columns[at])) for at in range(len(columns)) if variety[at] <= 2)
    split, test = next(((at, test) for at, test in flags if test), (None, None))
    set_aside = [_why_no_input(columns, at, variety[at]) for at in range(len(columns))]
    # The playground's own export has the inputs, the target, `set`, any weights, and results.
    names = [re.sub(r" \(\d+\)$", "", column.name) for column in columns]
    weights = split + 1 if split and names[split : split + 3] == _WEIGHTED_EXPORT else None
    is_own = split and (weights or names[split : split + 2] in (["set"], ["set", "prediction"]))
    own = split if split and is_own else 0
    if own:
        set_aside = [None] * own + ["a result of the exported model"] * (len(columns) - own)
    if split is not None:
        set_aside[split] = "the test split"
    if weights:
        set_aside[weights] = "the points' weights"

    n_numeric = sum(c.type != "text" for c, why in zip(columns, set_aside, strict=True) if not why)
    tasks = [_task(column, variety[at], n_numeric) for at, column in enumerate(columns)]
    if own > 2 and "dual_coef" not in " ".join(names[own:]) and variety[own - 1] <= FEW_LABELS:
        tasks[own - 1] = "classification"
    targets = _rank_targets(columns, set_aside, variety, own - 1) if has_target else []
    target = targets[0].column if targets else None

    def unlikeliness(at: int) -> tuple[bool, ...]:
        return variety[at] < 2 and not own, bool(set_aside[at]), variety[at] == 2 and not own

    numeric = [at for at, column in enumerate(columns) if column.type != "text" and at != target]
    task = None if target is None else tasks[target]
    inputs = sorted(numeric, key=unlikeliness)
    return Guess(task, target, targets, tasks, inputs, set_aside, split, test, weights)


def _is_flag(column: Column) -> bool:
    return {str(value).lower() for value in set(column.values) - {None}} <= _YES | _NO


def _test_flags(column: Column) -> list[bool] | None:
    """Which rows are test rows, if the column holds train and test, or is a flag named so."""
    words = [str(value).lower() for value in column.values]
    if set(words) in ({"train"}, {"train", "test"}):
        return [word == "test" for word in words]
    if (name := _FLAG_NAME.fullmatch(column.name)) and _is_flag(column):
        test = [(word in _YES) == (name["side"].lower() == "test") for word in words]
        # A bare "test" is more often a medical test's result.
        return None if column.name.lower() == "test" else test
    return None


def _why_no_input(columns: Sequence[Column], at: int, variety: int) -> str | None:
    column = columns[at]
    values, size = column.values, len(column.values)
    if column.role == "meta" or (_INDEX_NAME.fullmatch(column.name) and 2 * variety > size):
        return "an identifier"
    if column.type == "date":
        return "dates"
    if variety < min(2, size):
        return "always the same" if variety else "empty"
    if column.type == "text":
        is_free = variety == size > 2 or (variety > FEW_LABELS and 2 * variety > size)
        return "names or free text" if is_free else None
    if at == 0 and size > 4 and len(columns) > 2:
        counts_rows = any(values == list(range(start, start + size)) for start in (0, 1))
        are_keys = all(isinstance(v, float) and v.is_integer() and v >= 1e4 for v in values)
        if counts_rows or (column.name == "column 1" and are_keys and variety > 0.9 * size):
            return "an identifier"
    return None


def _holds_grades(column: Column, variety: int) -> bool:
    numbers = (value for value in column.values if isinstance(value, float))
    most = FEW_LABELS if column.role or _TARGET_NAME.fullmatch(column.name) else _FEW_GRADES
    is_few = variety == 2 or variety <= min(most, 0.75 * len(column.values))
    return column.type == "number" and is_few and all(map(float.is_integer, numbers))


def _task(column: Column, variety: int, n_numeric: int) -> TargetTask:
    """Numbers beside one other column of numbers are drawn as a curve."""
    has_classes = column.type == "text" or (n_numeric != 2 and _holds_grades(column, variety))
    return "classification" if has_classes else "regression"


def _rank_targets(
    columns: Sequence[Column], set_aside: list[str | None], variety: list[int], exported: int
) -> list[Candidate]:
    """The likeliest targets, best first, by the sum of the evidence for each."""
    usable = [at for at, why in enumerate(set_aside) if not why]
    amounts = [at for at in usable if columns[at].type == "number" and variety[at] > _FEW_GRADES]
    evidence: dict[int, list[str]] = {}
    for at, column in enumerate(columns):
        is_declared = column.role == "target" or at == exported
        is_text = column.type == "text"
        if is_declared or not (set_aside[at] or (is_text and variety[at] > FEW_LABELS)):
            has_grades = _holds_grades(column, variety[at])
            signs = {
                _DECLARED: is_declared,
                _NAMED: _TARGET_NAME.fullmatch(column.name),
                _LAST: usable[-1:] == [at],
                _FIRST: usable[:1] == [at] and (is_text or has_grades or len(usable) > 3),
                _LAST_NUMBERS: amounts[-1:] == [at] != usable[-1:],
                _CLASSES: is_text or (has_grades and variety[at] == 2),
                _FLAG: variety[at] == 2 and at in usable[:1] + usable[-1:] and _is_flag(column),
                _GRADES: has_grades and variety[at] > 2,
            }
            evidence[at] = [sign for sign, holds in signs.items() if holds]
    scores = {at: sum(_WEIGHTS[sign] for sign in signs) for at, signs in evidence.items() if signs}
    shortlist = sorted(scores, key=lambda at: (-scores[at], -at))[:_SHORTLIST]
    for at, skill in predictability(columns, usable, shortlist).items():
        scores[at] += _PREDICTED_WEIGHT * skill
        evidence[at] += [_PREDICTED] * (skill > 0.5)
    ranked = sorted(shortlist, key=lambda at: -scores[at]) or [len(columns) - 1]
    is_settled = _DECLARED in evidence.get(ranked[0], [])
    others = [at for at in ranked[1:_LIKELY_TARGETS] if scores[at] > _UNLIKELY and not is_settled]
    return [Candidate(at, evidence.get(at, [])) for at in (ranked[0], *others)]
