"""The RBF kernel exp(−γ‖x − z‖²): its matrix, and sums over it, to rounding accuracy.

In the plane a large sum goes through a lattice g of spacing h. Along one axis,

    exp(−γ(x − z)²) = 2h √(γ/π) · Σ_g exp(−2γ(x − g)²) · exp(−2γ(z − g)²)

is the trapezoid rule for a Gaussian integral, wrong by 2·exp(−π²/(4γh²)) of its value. Sources
are spread on to the lattice and targets read from it, so the cost is sources + targets rather
than sources × targets.
"""

import math
from typing import NamedTuple

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, blocks, compiled, compiled_or
from svm_core.lanes import exp_below_zero

_SPACING = 0.262  # h√γ, at which the rule's error is 5e-16
_WINDOW = 32  # nodes that a point touches along an axis; beyond them its weight is under 1e-15
_SPREAD_COST, _GATHER_COST = 300, 160  # of one point, in kernel evaluations
_NODES_PER_GRID_SOURCE = 50  # on a grid, a lattice pays while it has fewer nodes than this
_FIRST_NODE = 1 - _WINDOW // 2  # of a window, counted from the node below its point
_NORMALISER = 4 * _SPACING**2 / math.pi  # the rule's factor, for both axes
_MAX_NODES = 2_000_000
MAX_EXPANDED_NORM = 1e3  # of γ‖x‖²: past it, x·x + z·z − 2x·z loses too many digits


def matrix(left: Floats, right: Floats, gamma: float) -> Floats:
    """k(left[i], right[j]) for every i and j."""
    if left.shape[1] <= 2:
        values = np.empty((len(left), len(right)))
        _plane_matrix(_two_axes(left), _two_axes(right), gamma, values)
        return values
    left_norms = gamma * np.einsum("ij,ij->i", left, left)
    right_norms = gamma * np.einsum("ij,ij->i", right, right)
    if min(left_norms.max(initial=0), right_norms.max(initial=0)) <= MAX_EXPANDED_NORM:
        values = (2 * gamma * left) @ right.T
        _exponentiate(values, left_norms, right_norms)
    else:
        values = np.empty((len(left), len(right)))
        _matrix_by_differences(
            np.ascontiguousarray(left), np.ascontiguousarray(right), gamma, values
        )
    return values


def plane_sum(sources: Floats, weights: Floats, targets: Floats, gamma: float) -> Floats:
    """Σᵢ weights[i] · k(sources[i], x) at each target x, on a line or in the plane."""
    sums = np.zeros(len(targets))
    source_axes, target_axes = _two_axes(sources), _two_axes(targets)
    saving = (len(sources) - _GATHER_COST) * len(targets) - _SPREAD_COST * len(sources)
    if lattice := _lattice(source_axes, weights, gamma, saving):
        _gather((target_axes - lattice.corner) / lattice.spacing, lattice.values, sums, _WINDOW)
    else:
        _direct_sum(source_axes, weights, target_axes, gamma, sums)
    return sums


def grid_sum(sources: Floats, weights: Floats, xs: Floats, ys: Floats, gamma: float) -> Floats:
    """The same sum on a grid, a row for each y. The kernel is a product over the axes."""
    axes = _two_axes(sources)
    if lattice := _lattice(axes, weights, gamma, _NODES_PER_GRID_SOURCE * len(sources)):
        reached = lattice.values[_WINDOW:-_WINDOW, _WINDOW:-_WINDOW]
        across, down = (
            _axis_matrix(
                corner + lattice.spacing * (np.arange(count) + _FIRST_NODE), lines, 2 * gamma
            )
            for corner, count, lines in zip(lattice.corner, reached.shape, (xs, ys), strict=True)
        )
        return _NORMALISER * (down.T @ reached.T) @ across
    across, down = _axis_matrix(axes[0], xs, gamma), _axis_matrix(axes[1], ys, gamma)
    return (down.T * weights) @ across


class _Lattice(NamedTuple):
    values: Floats  # the sources, spread out, with a window's width of zeros all round
    corner: Floats  # of the box around the sources
    spacing: float


def _lattice(axes: Floats, weights: Floats, gamma: float, most_nodes: int) -> _Lattice | None:
    if most_nodes < (3 * _WINDOW) ** 2 or not HAS_NUMBA:
        return None
    spacing, corner = _SPACING / math.sqrt(gamma), axes.min(axis=1, keepdims=True)
    shape = (axes.max(axis=1) - corner[:, 0]) / spacing + 3 * _WINDOW + 1
    if shape[0] * shape[1] > min(most_nodes, _MAX_NODES):
        return None
    values = np.zeros((int(shape[0]), int(shape[1])))
    _spread((axes - corner) / spacing, weights, values, _WINDOW)
    return _Lattice(values, corner, spacing)


def _two_axes(points: Floats) -> Floats:
    axes = np.zeros((2, len(points)))
    axes[: points.shape[1]] = points.T
    return axes


@compiled_or(lambda v, rows, columns: np.copyto(v, exp_below_zero(v - rows[:, None] - columns)))
def _exponentiate(values: Floats, row_offsets: Floats, column_offsets: Floats) -> None:
    for i in range(len(row_offsets)):
        offset = row_offsets[i]
        for j in range(len(column_offsets)):
            values[i, j] = exp_below_zero(values[i, j] - offset - column_offsets[j])


def _by_differences(left: Floats, right: Floats, gamma: float, values: Floats) -> None:
    squares = sum((xs[:, None] - zs) ** 2 for xs, zs in zip(left.T, right.T, strict=True))
    values[:] = exp_below_zero(-gamma * squares)


@compiled_or(_by_differences)
def _matrix_by_differences(left: Floats, right: Floats, gamma: float, values: Floats) -> None:
    for i in range(len(left)):
        for j in range(len(right)):
            squared_distance = 0.0
            for k in range(left.shape[1]):
                squared_distance += (left[i, k] - right[j, k]) ** 2
            values[i, j] = exp_below_zero(-gamma * squared_distance)


@compiled_or(lambda left, right, gamma: exp_below_zero(-gamma * (right - left[:, None]) ** 2))
def _axis_matrix(left: Floats, right: Floats, gamma: float) -> Floats:
    values = np.empty((len(left), len(right)))
    for i in range(len(left)):
        for j in range(len(right)):
            values[i, j] = exp_below_zero(-gamma * (right[j] - left[i]) ** 2)
    return values


@compiled_or(lambda left, right, gamma, values: _by_differences(left.T, right.T, gamma, values))
def _plane_matrix(left: Floats, right: Floats, gamma: float, values: Floats) -> None:
    for i in range(left.shape[1]):
        x, y = left[0, i], left[1, i]
        for j in range(right.shape[1]):
            values[i, j] = exp_below_zero(
                -gamma * ((right[0, j] - x) ** 2 + (right[1, j] - y) ** 2)
            )


def _by_blocks(
    sources: Floats, weights: Floats, targets: Floats, gamma: float, sums: Floats
) -> None:
    for block in blocks(len(sums), len(weights)):
        sums[block] = matrix(targets.T[block], sources.T, gamma) @ weights


@compiled_or(_by_blocks)
def _direct_sum(
    sources: Floats, weights: Floats, targets: Floats, gamma: float, sums: Floats
) -> None:
    for i in range(len(weights)):
        x, y, weight = sources[0, i], sources[1, i], weights[i]
        for j in range(len(sums)):
            sums[j] += weight * exp_below_zero(
                -gamma * ((targets[0, j] - x) ** 2 + (targets[1, j] - y) ** 2)
            )


# Below, unsigned indices and loop lengths that are known only at run time let LLVM vectorise.


@compiled
def _window(position: float, weights: Floats) -> np.uint64:
    """Fill in a point's weights along one axis, and return the index of their first node."""
    below = np.floor(position)
    offset = position - below - _FIRST_NODE
    for node in range(len(weights)):
        weights[node] = exp_below_zero(-2 * _SPACING**2 * (node - offset) ** 2)
    return np.uint64(below + _WINDOW)


@compiled
def _spread(positions: Floats, weights: Floats, lattice: Floats, window: int) -> None:
    across, along = np.empty(window), np.empty(window)
    for i in range(len(weights)):
        top, left = _window(positions[0, i], across), _window(positions[1, i], along)
        for row in range(np.uint64(window)):
            weight = weights[i] * across[row]
            for column in range(np.uint64(window)):
                lattice[top + row, left + column] += weight * along[column]


@compiled
def _gather(positions: Floats, lattice: Floats, sums: Floats, window: int) -> None:
    across, along = np.empty(window), np.empty(window)
    last_x, last_y = lattice.shape[0] - 2 * _WINDOW, lattice.shape[1] - 2 * _WINDOW
    for i in range(len(sums)):
        x, y = positions[0, i], positions[1, i]
        if not (-_WINDOW <= x < last_x and -_WINDOW <= y < last_y):
            continue  # further from every source than the kernel reaches
        top, left = _window(x, across), _window(y, along)
        total = 0.0
        for column in range(np.uint64(window)):
            stripe = 0.0
            for row in range(_WINDOW):
                stripe += across[row] * lattice[top + np.uint64(row), left + column]
            total += stripe * along[column]
        sums[i] = total * _NORMALISER
