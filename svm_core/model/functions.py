"""A trained function of the inputs, before its intercept is added."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Indices
from svm_core.kernels import Kernel, Rbf
from svm_core.kernels.features import FeatureMap


@dataclass(frozen=True)
class KernelFunction:
    """Σ βᵢ k(xᵢ, x) over the support vectors."""

    kernel: Kernel
    points: Floats  # all of the model's, which its machines share
    support: Indices
    dual_coef: Floats

    def __call__(self, points: Floats) -> Floats:
        return self.kernel.weighted_sum(self._support_vectors, self.dual_coef, points)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.kernel.grid_sum(self._support_vectors, self.dual_coef, xs, ys)

    def kernel_matrix(self, left: Floats, right: Floats) -> Floats:
        return self.kernel.matrix(left, right)

    @property
    def _support_vectors(self) -> Floats:
        return self.points.take(self.support, axis=0)


@dataclass(frozen=True)
class FeatureFunction:
    """w·z(x) in explicit features."""

    features: FeatureMap
    weights: Floats

    def __call__(self, points: Floats) -> Floats:
        return self.features.apply(points, self.weights)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.features.apply_on_grid(xs, ys, self.weights)

    def kernel_matrix(self, left: Floats, right: Floats) -> Floats:
        """The kernel that was really trained with: for Fourier features, the approximate one."""
        return self.features.transform(left) @ self.features.transform(right).T


Function = KernelFunction | FeatureFunction


def together(functions: Sequence[Function], classes: Indices) -> Callable[[Floats], Floats]:
    """One function with a column for each of these, so that they share their work.

    `classes` holds each training point's class, where there are several functions.
    """
    explicit = [function for function in functions if isinstance(function, FeatureFunction)]
    if explicit:
        weights = np.column_stack([function.weights for function in explicit])
        return FeatureFunction(explicit[0].features, weights)
    sums = [function for function in functions if isinstance(function, KernelFunction)]
    if len(sums) > 1 and sums[0].kernel.shares_work(sums[0].points.shape[1]):
        return _ClassByClass(sums, classes)
    return lambda points: np.column_stack([function(points) for function in sums])


class _ClassByClass:
    """LIBSVM's layout. A support vector has a β only in the machines of its own class, so a table
    for each class takes classes − 1 numbers a point, where one table would take one a machine.
    """

    def __init__(self, functions: Sequence[KernelFunction], classes: Indices) -> None:
        terms: dict[int, list[tuple[int, Indices, Floats]]] = defaultdict(list)
        for column, function in enumerate(functions):
            own = classes[function.support]
            for label in set(own.tolist()):
                members = own == label
                terms[label].append(
                    (column, function.support[members], function.dual_coef[members])
                )
        self._kernel, self._count = functions[0].kernel, len(functions)
        support = np.unique(np.concatenate([function.support for function in functions]))
        self._sources, self._tables = functions[0].points.take(support, axis=0), []
        for of_class in terms.values():
            columns, supports, dual_coefs = zip(*of_class, strict=True)
            rows, places = np.unique(np.concatenate(supports), return_inverse=True)
            table = np.zeros((len(rows), len(columns)))
            machines = np.repeat(np.arange(len(columns)), [len(each) for each in supports])
            table[places, machines] = np.concatenate(dual_coefs)
            self._tables.append((list(columns), support.searchsorted(rows), table))

    def __call__(self, points: Floats) -> Floats:
        values = np.zeros((self._count, len(points)))
        kernel, sources = self._kernel, self._sources
        strips = kernel.strips(sources, points) if isinstance(kernel, Rbf) else None
        for columns, rows, table in self._tables:
            if strips:
                values[columns] += strips.sums(rows, table).T
            else:
                values[columns] += kernel.weighted_sum(sources.take(rows, axis=0), table, points).T
        return values.T
