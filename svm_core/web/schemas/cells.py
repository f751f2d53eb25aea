"""Rows of a request: cells that hold numbers, categories or nothing."""

from itertools import chain
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from svm_core.errors import InputError
from svm_core.model.encoding import fit_encoding
from svm_core.settings import Settings
from svm_core.web.schemas.limits import LIMITS

Number = Annotated[float, Field(ge=-LIMITS.magnitude, le=LIMITS.magnitude, allow_inf_nan=False)]
Text = Annotated[str, Field(max_length=LIMITS.label_length)]
Cell = Annotated[Number | Text | None, Field(union_mode="left_to_right")]
Row = Annotated[list[Cell], Field(min_length=1, max_length=LIMITS.features, fail_fast=True)]


def as_table(rows: list[Row], width: int, settings: Settings, field: str) -> NDArray[Any]:
    """Rows as an array: of objects if they hold text, otherwise of numbers, with NaN for null."""
    for index, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"{field}[{index}] has length {len(row)}, but X[0] has length {width}.", field
            )
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds - {float}:
        _check_cells(rows, settings, field)
    return np.array(rows, object if str in kinds else np.float64).reshape(len(rows), width)


def count_inputs(table: NDArray[Any], settings: Settings) -> int:
    """How many inputs the table makes once its categories are encoded."""
    if not settings.categorical:
        return int(table.shape[1])
    return len(fit_encoding(table, settings.categorical, impute=False).sources)


def _check_cells(rows: list[Row], settings: Settings, field: str) -> None:
    categorical = set(settings.categorical)
    for column, cells in enumerate(zip(*rows, strict=True)):
        kinds = list(map(type, cells))
        if column not in categorical and str in kinds:
            cell = f"{field}[{kinds.index(str)}][{column}]"
            raise InputError(f"{cell} must be a number, unless categorical lists {column}.", field)
        if not settings.impute and None in cells:
            cell = f"{field}[{cells.index(None)}][{column}]"
            kind = "a category" if column in categorical else "a number"
            raise InputError(f"{cell} must be {kind}. Set impute to fill missing cells.", field)
