"""The playground on a program's own data, in a notebook's cell or a browser tab."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags
from svm_core.notebook.display import display
from svm_core.notebook.document import write_document
from svm_core.notebook.server import Desk, shared_desk


@dataclass(frozen=True, repr=False)
class Playground:
    """A page that `show` opened. Each property reads what is on the page now."""

    _desk: Desk
    _key: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._desk.port}/{self._desk.path(self._key)}"

    @property
    def X(self) -> NDArray[Any]:
        """The ticked inputs: numbers with NaN for a missing cell, or objects if any holds text."""
        columns = [column["values"] for column in self._inputs]
        has_text = any(isinstance(cell, str) for column in columns for cell in column)
        return np.array(columns, object if has_text else float).T

    @property
    def y(self) -> NDArray[Any]:
        return np.array(self._data["target"]["values"])

    @property
    def columns(self) -> list[str]:
        """The names of X's columns."""
        return [column["name"] for column in self._inputs]

    @property
    def test(self) -> Flags:
        """Whether each row is held out for testing."""
        data = self._data
        return np.isin(np.arange(len(data["target"]["values"])), data["test_rows"])

    @property
    def settings(self) -> dict[str, Any]:
        """The training parameters, by their names in the API."""
        return dict(json.loads(self._desk.documents[self._key])["settings"])

    @property
    def _inputs(self) -> list[Any]:
        return [column for column in self._data["inputs"] if column.get("used", True)]

    @property
    def _data(self) -> Any:
        return json.loads(self._desk.documents[self._key])["data"]

    def __repr__(self) -> str:
        return f"<Playground of {len(self.y):,} points: read .X and .y for your edits>"


def show(
    X: Any, y: Any = None, model: Any = None, *, columns: Sequence[str | int] | None = None
) -> Playground:
    """Open the playground on these points, and return at once.

    `X` is an array or a DataFrame. `y` holds labels or targets, or names a column of `X`; without
    it the task is one-class. `model` is an SVM, ours or scikit-learn's, whose settings the page
    takes. `columns` ticks some of the inputs, by name or position.
    """
    document = write_document(X, y, model, columns)
    desk = shared_desk()
    key = desk.add(document)
    display(desk.port, desk.path(key))
    return Playground(desk, key)
