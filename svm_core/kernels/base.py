"""What every kernel offers: its values, sums Σ βᵢ k(xᵢ, x) over it, and facts about itself."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from svm_core.arrays import Floats, blocks
from svm_core.errors import InputError
from svm_core.sparse import Points
from svm_core.threads import THREAD_WORK, spread


@dataclass(frozen=True)
class Kernel:
    """A new kernel needs `matrix` and `diagonal`, and overrides the facts that differ.

    It is not an abstract class, because the first release's pickles make instances of it.
    """

    name: str = field(init=False)
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    parameters: ClassVar[tuple[str, ...]] = ()  # those of the three above that it uses
    shift_invariant: ClassVar[bool] = False  # it depends on x − z alone
    centrable: ClassVar[bool] = False  # while Σβ = 0, moving the origin changes only the intercept
    finite: ClassVar[bool] = False  # it is an inner product of finitely many features

    def matrix(self, left: Points, right: Points) -> Floats:
        """k(left[i], right[j]) for every i and j. Both are dense, or both are sparse."""
        raise NotImplementedError

    def diagonal(self, points: Points) -> Floats:
        """k(x, x) for each point."""
        raise NotImplementedError

    @property
    def definite(self) -> bool:
        """Whether its matrix is positive semi-definite on any points, so the problem is convex."""
        return True

    @property
    def width(self) -> float | None:
        """The distance over which it falls from 1 to 1/e; None if it does not fall."""
        return None

    @property
    def cost(self) -> int:
        """The work of one value, where the RBF kernel's is 1."""
        return 1

    @property
    def quick_on_grid(self) -> bool:
        """Whether its models take much less work on a grid than on as many scattered points."""
        return False

    def shares_work(self, dimension: int) -> bool:
        """Whether several sums over the same points cost less together than one by one."""
        return True

    def check_range(self, points: Points) -> None:
        """Raise InputError if its values on these points would overflow."""

    def obstacle_to_features(self) -> InputError | None:
        """Why its parameters rule out the explicit features that SGD needs, if they do."""
        return None

    def weighted_sum(self, sources: Points, weights: Floats, targets: Points) -> Floats:
        """Σᵢ weights[i] · k(sources[i], x) at each target x, in bounded memory.

        `weights` may hold a column for each of several sums.
        """
        sums = np.empty((len(targets), *weights.shape[1:]))

        def fill(block: slice) -> None:
            sums[block] = self.matrix(targets[block], sources) @ weights

        work = len(sources) * len(targets) * sources.shape[1]
        spread(fill, list(blocks(len(targets), len(sources))), most=work // THREAD_WORK)
        return sums

    def grid_sum(self, sources: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The same sum on a grid in the plane, a row for each y."""
        return self.weighted_sum(sources, weights, grid_points(xs, ys)).reshape(len(ys), -1)


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every (x, y) of a grid, x running fastest."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
