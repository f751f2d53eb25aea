"""Whether a hard margin exists; if not, which points clash, and which few could be removed.

Two classes can be separated unless their convex hulls meet in feature space. The RBF kernel
makes distinct points independent, so there only a point with both labels can do it.
"""

from collections.abc import Callable, Sequence

import numpy as np

from svm_core.arrays import ROUNDING, Flags, Floats, Indices
from svm_core.kernels.features import LinearFeatures
from svm_core.model import Overlap
from svm_core.problem import classification
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB, numbers_in
from svm_core.spaces import FeatureSpace
from svm_core.training.hulls import common_mixture, corners
from svm_core.training.parts import Part
from svm_core.training.run import Run

_NOISE = 1e3 * ROUNDING  # a relative variation that rounding alone could explain
_CLEAR_GAP = 1e-3  # what a removal must leave between the classes, in features of unit spread
_SOFT_C, _SOFT_STEPS = 10.0, 10_000
_RETURNING_WORK = 3e7  # multiplications to spend on putting points back
_MOST_REFUSED = 30  # in a row. The rest lie further on the wrong side still.


def find_overlap(parts: Sequence[Part], should_stop: Callable[[], bool]) -> Overlap | None:
    """The first pair of classes that clash, and a removal that serves every pair."""
    for index, part in enumerate(parts):
        space, signs = part.problem.space, part.problem.targets
        points = part.whole.points[part.rows]
        clashing = _twins(_places(points), signs)
        twins = len(clashing) > 0
        if not twins and isinstance(space, FeatureSpace):
            clashing = common_mixture(_whitened(space), signs, should_stop)
        if len(clashing):
            hulls = None
            features = part.whole.features
            if isinstance(features, LinearFeatures) and features.size == 2:
                negative, positive = (
                    part.rows[s][corners(points[s])] for s in (signs < 0, signs > 0)
                )
                hulls = negative, positive
            assert part.classes is not None
            remove = _removal(parts[index:], should_stop)
            return Overlap(part.classes, part.rows[clashing], twins, hulls, remove)
        if len(parts) > 1:
            part.release()
    return None


def _places(points: Floats) -> Indices:
    """A number for each point, which its copies share."""
    if not isinstance(points, np.ndarray):
        return np.arange(len(points))  # sparse rows are left for the solver to find out
    return np.unique(points, axis=0, return_inverse=True)[1]


def _twins(places: Indices, signs: Floats) -> Indices:
    mixed = np.abs(np.bincount(places, weights=signs)) < np.bincount(places)
    return np.flatnonzero(mixed[places])


def _whitened(space: FeatureSpace) -> Floats:
    """Separability survives any change of basis, so take one in which distances mean something."""
    spreads = np.abs(space.features).max(axis=0)
    varies = spreads > _NOISE * np.abs(space.centre)
    scaled = space.features / np.where(varies, spreads, np.inf)
    _, sizes, directions = np.linalg.svd(np.linalg.qr(scaled, mode="r"), full_matrices=False)
    real = sizes > _NOISE * sizes[0]
    whitened: Floats = scaled @ (directions[real].T * (np.sqrt(len(scaled)) / sizes[real]))
    return whitened


def _removal(parts: Sequence[Part], should_stop: Callable[[], bool]) -> Indices:
    """Rows of X without which every pair has a margin; none if no such rows were found."""
    kept = np.ones(len(parts[0].whole.points), bool)
    for part in parts:
        left, space = kept[part.rows], part.problem.space
        rows, signs = part.rows[left], part.problem.targets[left]
        if isinstance(space, FeatureSpace):
            kept[rows] = _separable_rows(_whitened(space)[left], signs, should_stop)
        else:  # of the copies of each point, keep those of the commoner label
            places = _places(part.whole.points[rows])
            kept[rows] = (np.bincount(places, weights=signs)[places] >= 0) == (signs > 0)
        part.release()
        if len(set(signs[kept[rows]].tolist())) < 2 or should_stop():
            return np.empty(0, np.int64)
    return np.flatnonzero(~kept)


def _separable_rows(features: Floats, signs: Floats, should_stop: Callable[[], bool]) -> Flags:
    """Finding the most is NP-hard. This cuts along a soft margin, then puts back what it can."""
    count, size = features.shape
    if not len(common_mixture(features, signs, should_stop)):
        return np.ones(count, bool)
    if not size:
        return np.zeros(count, bool)
    space = FeatureSpace(LinearFeatures(size), features)
    soft = classification(space, signs, np.full(count, _SOFT_C), 1e-3)
    run = Run(soft, Settings(solver="exact"), numbers_in(MEMORY_MB / 2), _SOFT_STEPS)
    run.finish(should_stop)
    # Where a soft margin gives up on one class it has no direction, so try two others as well.
    directions = run.iterate.values, features @ (signs @ features), features[:, 0]
    cuts = (_best_cut(way * heights, signs) for heights in directions for way in (1, -1))
    margins = max(cuts, key=lambda margins: np.count_nonzero(margins > 0))
    kept = margins > 0
    tries = int(_RETURNING_WORK / (count * (size + 2) ** 2)) if kept.any() else 0
    refused = 0
    for row in np.argsort(-margins)[np.count_nonzero(kept) :][: min(tries, 200)]:
        kept[row] = True
        kept[row] = not len(common_mixture(features[kept], signs[kept], should_stop, _CLEAR_GAP))
        refused = 0 if kept[row] else refused + 1
        if refused == _MOST_REFUSED:
            break
    return kept


def _best_cut(heights: Floats, signs: Floats) -> Floats:
    """y·(height − cut), for the cut with fewest errors that keeps some of each class; else 0."""
    order = heights.argsort()
    ranked, positive = heights[order], signs[order] > 0
    below, above = np.cumsum(~positive)[:-1], (positive.sum() - np.cumsum(positive))[:-1]
    clear = np.diff(ranked) > _CLEAR_GAP * heights.std() / 100 + _NOISE
    right = np.where(clear & (below > 0) & (above > 0), below + above, 0)
    best = right.argmax()
    margins: Floats = signs * (heights - (ranked[best] + ranked[best + 1]) / 2) * (right[best] > 0)
    return margins
