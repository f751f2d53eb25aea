"""Whether a hard margin exists, and if not, which points are to blame.

Two classes can be separated unless their convex hulls meet in feature space. The RBF kernel
makes distinct points independent, so there only a point with both labels can do it.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import nnls
from scipy.spatial import ConvexHull, QhullError

from svm_core.arrays import ROUNDING, Floats, Indices
from svm_core.kernels.features import LinearFeatures
from svm_core.model import Overlap
from svm_core.problem import Problem
from svm_core.spaces import FeatureSpace

_TOUCHING = 1e-10  # a distance between the hulls, once the features have unit spread
_NOISE = 1e3 * ROUNDING  # a relative variation that rounding alone could explain
_BATCH = 200


def find_overlap(
    problem: Problem,
    points: Floats,
    rows: Indices,
    classes: tuple[int, int],
    should_stop: Callable[[], bool],
) -> Overlap | None:
    """`points` are the problem's own, and `rows` their indices in X."""
    space, signs = problem.space, problem.targets
    clashing = _twins(points, signs)
    twins = len(clashing) > 0
    if not twins and isinstance(space, FeatureSpace):
        clashing = _common_mixture(space, signs, should_stop)
    if not len(clashing):
        return None
    hulls = None
    linear = isinstance(space, FeatureSpace) and isinstance(space.feature_map, LinearFeatures)
    if linear and points.shape[1] == 2:
        negative, positive = (rows[side][_hull(points[side])] for side in (signs < 0, signs > 0))
        hulls = negative, positive
    return Overlap(classes, rows[clashing], twins, hulls)


def _twins(points: Floats, signs: Floats) -> Indices:
    _, place, copies = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    mixed = np.abs(np.bincount(place, weights=signs)) < copies
    return np.flatnonzero(mixed[place])


def _common_mixture(space: FeatureSpace, signs: Floats, should_stop: Callable[[], bool]) -> Indices:
    """Points with weights λ > 0 such that Σλ·y·z = 0, Σλ·y = 0 and Σλ = 1; none if there are none.

    Non-negative least squares finds the nearest miss among a few points. Its residual is a plane
    that separates those, and the points on its wrong side join the next round.
    """
    count = len(signs)
    # Separability survives any change of basis, so take one in which distances mean something.
    spreads = np.abs(space.features).max(axis=0)
    varies = spreads > _NOISE * np.abs(space.centre)
    scaled = space.features / np.where(varies, spreads, np.inf)
    _, sizes, directions = np.linalg.svd(np.linalg.qr(scaled, mode="r"), full_matrices=False)
    real = sizes > _NOISE * sizes[0]
    whitened = scaled @ (directions[real].T * (np.sqrt(count) / sizes[real]))
    columns = np.vstack([whitened.T * signs, signs, np.ones(count)])
    goal = np.zeros(len(columns))
    goal[-1] = 1.0

    chosen, nearest = np.arange(0, count, 1 + count // _BATCH), np.inf
    while not should_stop():
        weights, _ = nnls(columns[:, chosen], goal, maxiter=100 * len(chosen))
        residual = goal - columns[:, chosen] @ weights
        miss, chosen = float(np.linalg.norm(residual)), chosen[weights > ROUNDING]
        if miss < _TOUCHING:
            return chosen
        wrong_side = residual @ columns
        if miss >= nearest or wrong_side.max() < miss**2 / 2:
            break
        chosen, nearest = np.union1d(chosen, np.argsort(-wrong_side)[:_BATCH]), miss
    return np.empty(0, np.int64)


def _hull(points: Floats) -> Indices:
    try:
        return ConvexHull(points).vertices.astype(np.int64)
    except QhullError:  # the points lie on a line, whose two ends are the hull
        return np.lexsort(points.T)[[0, -1]]
