"""From a table's raw cells to numbers: categories are one-hot encoded, and gaps are filled.

A raw table is an array of numbers or of objects. A missing cell is None or NaN.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats, Indices
from svm_core.errors import InputError

Category = str | float | None  # None is the category of missing cells


@dataclass(frozen=True)
class Encoding:
    """Each raw column becomes one input, or one for each of its categories, in the same order."""

    categories: tuple[tuple[Category, ...] | None, ...]  # None for a column of numbers
    fills: Floats | None  # each numeric column's median; None where no cell may be missing

    @property
    def sources(self) -> Indices:
        """The raw column that each input comes from."""
        counts = [1 if known is None else len(known) for known in self.categories]
        return np.repeat(np.arange(len(counts)), counts)

    @property
    def one_hot(self) -> Flags:
        """Whether each input stands for a category."""
        return np.array([known is not None for known in self.categories])[self.sources]

    def encode(self, X: NDArray[Any]) -> Floats:
        """A category that training did not see is zero in all of its column's inputs."""
        sources, one_hot = self.sources, self.one_hot
        numeric = sources[~one_hot]
        numbers = _numbers(X, numeric)
        missing = np.isnan(numbers)
        if self.fills is not None:
            numbers = np.where(missing, self.fills[numeric], numbers)
        elif missing.any():
            raise _missing_cell(numeric[missing.any(axis=0)][0])
        inputs = np.zeros((len(X), len(sources)))
        inputs[:, ~one_hot] = numbers
        for column, known in enumerate(self.categories):
            if known is None:
                continue
            cells = _categories(X[:, column])
            if self.fills is None and None in cells:
                raise _missing_cell(column)
            place = {category: index for index, category in enumerate(known)}
            places = np.array([place.get(cell, -1) for cell in cells], np.int64)
            seen = np.flatnonzero(places >= 0)
            inputs[seen, sources.searchsorted(column) + places[seen]] = 1.0
        return inputs

    def names(self, columns: Sequence[str]) -> list[str]:
        """A name for each input, given those of the raw columns."""
        return [
            name if known is None else f"{name} = {_written(category)}"
            for name, known in zip(columns, self.categories, strict=True)
            for category in known or [None]
        ]

    def unseen(self, X: NDArray[Any]) -> dict[int, list[Category]]:
        """The categories in X that training did not see, by column."""
        return {
            column: _in_order(new)
            for column, known in enumerate(self.categories)
            if known is not None and (new := set(_categories(X[:, column])) - set(known))
        }


def fit_encoding(X: NDArray[Any], categorical: Sequence[int], impute: bool) -> Encoding:
    """Fit to the training rows."""
    width = X.shape[1]
    if categorical and max(categorical) >= width:
        raise InputError(
            f"categorical names column {max(categorical)}, but X has columns 0 to {width - 1}.",
            "categorical",
        )
    categories: list[tuple[Category, ...] | None] = [None] * width
    for column in set(categorical):
        categories[column] = tuple(_in_order(set(_categories(X[:, column]))))
    if not impute:
        return Encoding(tuple(categories), None)
    fills, numeric = np.zeros(width), np.setdiff1d(np.arange(width), categorical)
    for column, numbers in zip(numeric, _numbers(X, numeric).T, strict=True):
        present = numbers[~np.isnan(numbers)]
        fills[column] = np.median(present) if len(present) else 0.0
    return Encoding(tuple(categories), fills)


def _numbers(X: NDArray[Any], columns: Indices) -> Floats:
    cells = X[:, columns]
    if cells.dtype.kind not in "fiub" and any(isinstance(cell, str) for cell in cells.flat):
        place = next(index for index, cell in enumerate(cells.flat) if isinstance(cell, str))
        raise InputError(
            f"Column {columns[place % len(columns)]} holds the text {str(cells.flat[place])!r}. "
            "List the column in categorical, or give numbers.",
            "X",
        )
    return cells.astype(np.float64)


def _categories(cells: NDArray[Any]) -> list[Category]:
    return [cell if cell == cell else None for cell in cells.tolist()]  # NaN differs from itself


def _in_order(categories: set[Category]) -> list[Category]:
    """Numbers, then text, then the missing."""
    return sorted(categories, key=lambda each: (each is None, isinstance(each, str), each))


def _written(category: Category) -> str:
    if category is None:
        return "missing"
    return category if isinstance(category, str) else f"{category:.15g}"


def _missing_cell(column: int) -> InputError:
    return InputError(f"Column {column} has a missing cell. Set impute to fill such cells.", "X")
