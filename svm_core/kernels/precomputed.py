"""A kernel that the user has evaluated already."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.errors import InputError
from svm_core.kernels.base import Kernel
from svm_core.sparse import Points


@dataclass(frozen=True)
class Precomputed(Kernel):
    """A training point is its row's number, in a column of integers.

    A new point is a row of its kernel values against every training point.
    """

    name: str = field(default="precomputed", init=False)
    gram: Floats = field(default_factory=lambda: np.empty((0, 0)), compare=False, repr=False)
    definite = False

    @classmethod
    def of(cls, gram: Floats) -> Self:
        if gram.shape[0] != gram.shape[1]:
            raise InputError(
                f"A precomputed kernel must be a square matrix, not {len(gram)}×{gram.shape[1]}.",
                "X",
            )
        # βᵀKβ sees only the symmetric part, and the solvers read rows as columns.
        return cls(gram=gram if np.array_equal(gram, gram.T) else (gram + gram.T) / 2)

    @property
    def points(self) -> Indices:
        return np.arange(len(self.gram))[:, None]

    def matrix(self, left: Points, right: Points) -> Floats:
        rows, columns = np.asarray(left), np.asarray(right)[:, 0]
        return self.gram[rows, columns] if rows.dtype.kind == "i" else rows[:, columns]

    def diagonal(self, points: Points) -> Floats:
        return np.asarray(self.gram.diagonal()[np.asarray(points)[:, 0]])
