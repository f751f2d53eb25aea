"""Convex hulls: how near those of two classes come, and the corners of one in the plane."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import ROUNDING, Floats, Indices

TOUCHING = 1e-10  # a distance between the hulls, once the features have unit spread


def common_mixture(
    features: Floats, signs: Floats, should_stop: Callable[[], bool], within: float = TOUCHING
) -> Indices:
    """Points with weights λ > 0 such that Σλ·y·z = 0, Σλ·y = 0 and Σλ = 1; none if there are none.

    This is Lawson and Hanson's non-negative least squares. The residual of the nearest miss is a
    plane that separates the chosen points, and the point furthest on its wrong side joins them.
    """
    columns = np.vstack([features.T * signs, signs, np.ones(len(signs))])
    goal = np.zeros(len(columns))
    goal[-1] = 1.0
    chosen, weights, residual, miss = np.empty(0, np.int64), np.empty(0), goal, 1.0
    basis, inverse = np.empty((len(goal), 0)), np.empty((0, 0))  # Q and R⁻¹ of the chosen columns
    while not should_stop():
        wrong_side = residual @ columns
        if wrong_side.max() < miss**2 / 2:
            break
        chosen, weights = np.append(chosen, wrong_side.argmax()), np.append(weights, 0.0)
        basis, inverse = _extended(basis, inverse, columns[:, chosen[-1]])
        while (best := inverse @ basis[-1]).min() < 0:
            # Go towards the unconstrained best until a weight reaches 0, and drop that point.
            shares = np.where(best < 0, weights / (weights + np.abs(best) + 1e-300), np.inf)
            weights = np.delete(weights + shares.min() * (best - weights), shares.argmin())
            chosen = np.delete(chosen, shares.argmin())
            basis, triangle = np.linalg.qr(columns[:, chosen])
            inverse = np.linalg.inv(triangle)
        weights, residual, before = best, _outside(basis, goal), miss
        miss = float(np.linalg.norm(residual))
        if miss < within:
            return np.sort(chosen[weights > ROUNDING])
        if not miss < before:
            break
    return np.empty(0, np.int64)


def _outside(basis: Floats, vector: Floats) -> Floats:
    """The part of a vector that is orthogonal to the basis. The second pass mends the rounding."""
    for _ in range(2):
        vector = vector - basis @ (vector @ basis)
    return vector


def _extended(basis: Floats, inverse: Floats, column: Floats) -> tuple[Floats, Floats]:
    """Q and R⁻¹ with one more column, by Gram–Schmidt."""
    new = _outside(basis, column)
    length = np.linalg.norm(new) or ROUNDING
    larger = np.zeros((len(inverse) + 1,) * 2)
    larger[:-1, :-1] = inverse
    larger[:, -1] = np.append(-inverse @ (column @ basis), 1) / length
    return np.column_stack([basis, new / length]), larger


def corners(points: Floats) -> Indices:
    """The hull's corners, anticlockwise, by Andrew's monotone chain. A line has two."""
    order, places = np.lexsort(points.T[::-1]).tolist(), points.tolist()

    def turns_left(*three: int) -> bool:
        (ax, ay), (bx, by), (cx, cy) = (places[index] for index in three)
        return bool((bx - ax) * (cy - ay) > (by - ay) * (cx - ax))

    def chain(indices: list[int]) -> list[int]:
        kept: list[int] = []
        for index in indices:
            while len(kept) > 1 and not turns_left(*kept[-2:], index):
                kept.pop()
            kept.append(index)
        return kept[:-1]

    return np.array(chain(order) + chain(order[::-1]) or order * 2)
