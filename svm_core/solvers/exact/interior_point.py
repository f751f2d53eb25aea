"""A primal-dual interior-point method on explicit features (Mehrotra's predictor-corrector).

w and b are unknowns of their own, so each Newton system is only (features + 1) square, and the
number of steps hardly depends on C or on the columns' scales. With a = |β| / C in [0, u] and
s the sign of β, it follows the solutions of

    w / C = Σ s·a·z      Σ s·a = 0      s·(w·z + b − t) + ε + ξ − λ = 0      a·λ = (u − a)·ξ = μ

as μ falls to 0. A point has one such a in classification and two in regression, a row each.
"""

import math

import numpy as np

from svm_core.arrays import HAS_NUMBA, Floats, blocks, compiled, compiled_brief
from svm_core.problem import Problem, is_free
from svm_core.solvers.exact.triangular import solve_transposed, solve_upper
from svm_core.threads import THREAD_WORK, spread_sum
from svm_core.vectors import add_scaled, dot, largest_size

_SHARE, _ROOM, _SURPLUS, _SLACK = range(4)  # a, u − a, λ and ξ: the variables kept positive
_TO_BOUNDARY = 0.995
_FEW_FEATURES = 100 if HAS_NUMBA else 0  # up to here, calling the BLAS costs more than it saves
_RUN = 512  # points


class InteriorPoint:
    def __init__(self, problem: Problem, features: Floats, bound: Floats) -> None:
        """`features` has a row for each feature; `bound` is each point's C, and finite."""
        self._problem, self._bound = problem, bound
        count = len(bound)
        self._design = np.ones((len(features) + 1, count))
        self._design[:-1] = features
        both = np.repeat([[1.0], [-1.0]], count, 1)
        self._signs = both if problem.two_sided else problem.targets[None]
        self._demands = (self._signs * problem.targets - problem.epsilon) / problem.spread
        self._c = float(bound.max())
        self._penalty = np.full(len(self._design), problem.spread / self._c)
        self._penalty[-1] = 0.0  # b is not penalised
        self._plane = np.zeros(len(self._design))  # w and b, over the targets' spread
        self._positive = np.ones((4, *self._signs.shape))
        self._positive[_SHARE] = self._positive[_ROOM] = bound / (2 * self._c)
        self._positive[_SURPLUS] += np.maximum(-self._demands, 0)
        self._positive[_SLACK] += np.maximum(self._demands, 0)
        self._scratch = np.empty((7, *self._signs.shape))

    def advance(self) -> float:
        """Take one Newton step. Return the duality gap that μ implies, relative to the primal."""
        stiffness = self._scratch[0]
        system = _weighted_gram(self._design, _fill_stiffness(self._positive, stiffness))
        return _newton_step(
            system,
            self._design,
            self._signs,
            self._demands,
            self._penalty,
            self._plane,
            self._positive,
            self._scratch,
        )

    def current(self) -> tuple[Floats, Floats, float]:
        """β, w and b as they stand, with every β strictly inside its box."""
        plane = self._plane * self._problem.spread
        return self._dual_coef(self._positive[_SHARE]), plane[:-1], float(plane[-1])

    def finished(self) -> tuple[Floats, Floats]:
        """β and w with each multiplier put on the bound it is heading for, or solved for."""
        share, room, surplus, slack = self._positive
        at_bound = room < slack * (share + room)
        free = ~at_bound & (share > surplus * share.max())
        shares = np.where(free, share, at_bound * (self._bound / self._c))

        # One Newton step for the free points alone, with their slack and surplus at zero.
        points, signs = np.nonzero(free)[1], self._signs[free]
        design = self._design.take(points, axis=1)
        stiffness = 1 / (surplus[free] / share[free] + slack[free] / room[free])
        shortfall = signs * self._demands[free] - self._plane @ design
        step = self._design @ (self._signs * shares).sum(axis=0) - self._penalty * self._plane
        step += design @ (stiffness * shortfall)
        system = _weighted_gram(design, stiffness)
        _factorise(system, self._penalty)
        _solve(system, step)
        shares[free] = np.maximum(share[free] + signs * stiffness * (shortfall - step @ design), 0)

        exact_bounds = (self._signs * at_bound).sum(axis=0) * self._bound
        dual_coef = np.where(exact_bounds != 0, exact_bounds, self._dual_coef(shares))
        weights = (self._plane + step)[:-1] * self._problem.spread
        return self._matched(self._problem.without_dust(dual_coef), weights), weights

    def _matched(self, dual_coef: Floats, weights: Floats) -> Floats:
        """β with its free entries nudged so that Σβz = w and Σβ = 0 hold to rounding.

        The Newton steps leave w far more accurate than β, which shows where the features are large.
        """
        problem = self._problem
        free = np.flatnonzero(is_free(dual_coef, problem.lower, problem.upper))
        sizes = np.abs(self._design).max(axis=1, initial=1e-300)
        missing = (np.append(weights, 0.0) - self._design @ dual_coef) / sizes
        dual_coef[free] += np.linalg.lstsq(self._design[:, free] / sizes[:, None], missing)[0]
        return dual_coef.clip(problem.lower, problem.upper)

    def _dual_coef(self, shares: Floats) -> Floats:
        dual_coef: Floats = self._c * (self._signs * shares).sum(axis=0)
        return dual_coef.clip(self._problem.lower, self._problem.upper)


def _weighted_gram(design: Floats, weights: Floats) -> Floats:
    """Σ weight·z·zᵀ over the points. Only the upper triangle is sure to be filled."""
    size, count = design.shape
    if size <= _FEW_FEATURES:
        return _small_gram(design, weights)
    roots = np.sqrt(weights)

    def of_block(block: slice) -> Floats:
        weighted = design[:, block] * roots[block]
        return weighted @ weighted.T

    pieces, threads = list(blocks(count, min(size, 256))), count * size**2 // THREAD_WORK
    return spread_sum(of_block, pieces, np.zeros((size, size)), threads)


@compiled
def _small_gram(design: Floats, weights: Floats) -> Floats:
    """Two rows meet four at a time, over points that stay in the cache."""
    size, last = len(design), len(design) - 1
    gram = np.zeros((size + 1, size + 3))
    upper, lower = np.empty(_RUN), np.empty(_RUN)
    for first in range(0, len(weights), _RUN):
        some = slice(first, first + _RUN)
        scales = weights[some]
        for i in range(0, size, 2):
            x, z = design[i, some], design[min(i + 1, last), some]
            for k in range(len(scales)):
                upper[k], lower[k] = scales[k] * x[k], scales[k] * z[k]
            for j in range(i, size, 4):
                a, b = design[j, some], design[min(j + 1, last), some]
                c, d = design[min(j + 2, last), some], design[min(j + 3, last), some]
                ua = ub = uc = ud = la = lb = lc = ld = 0.0
                for k in range(len(scales)):
                    u, v = upper[k], lower[k]
                    ua, ub, uc, ud = ua + u * a[k], ub + u * b[k], uc + u * c[k], ud + u * d[k]
                    la, lb, lc, ld = la + v * a[k], lb + v * b[k], lc + v * c[k], ld + v * d[k]
                for k, (above, below) in enumerate(((ua, la), (ub, lb), (uc, lc), (ud, ld))):
                    gram[i, j + k] += above
                    gram[i + 1, j + k] += below
    return gram[:size, :size].copy()


@compiled_brief
def _fill_stiffness(positive: Floats, stiffness: Floats) -> Floats:
    """How strongly each a answers a change in f. Returns each point's total."""
    totals = np.zeros(stiffness.shape[1])
    for side in range(len(stiffness)):
        for i in range(len(totals)):
            share, room = positive[_SHARE, side, i], positive[_ROOM, side, i]
            surplus, slack = positive[_SURPLUS, side, i], positive[_SLACK, side, i]
            stiffness[side, i] = share * room / (surplus * room + slack * share)
            totals[i] += stiffness[side, i]
    return totals


@compiled
def _factorise(system: Floats, penalty: Floats) -> None:
    """Cholesky of system + diag(penalty) in place, leaving still any direction lost in rounding."""
    for i in range(len(system)):
        row, noise = system[i, i:], 1e-15 * system[i, i]
        for k in range(i):
            add_scaled(row, -system[k, i], system[k, i:])
        rest = row[0] + penalty[i]
        pivot = math.sqrt(rest) if rest > noise else np.inf
        for k in range(len(row)):
            row[k] /= pivot
        row[0] = pivot


@compiled
def _solve(factor: Floats, vector: Floats) -> None:
    solve_transposed(factor, vector)
    solve_upper(factor, vector)


@compiled
def _evaluate(plane: Floats, design: Floats) -> Floats:
    values = np.zeros(design.shape[1])
    for k in range(len(plane)):
        add_scaled(values, plane[k], design[k])
    return values


@compiled
def _newton_step(
    system: Floats,
    design: Floats,
    signs: Floats,
    demands: Floats,
    penalty: Floats,
    plane: Floats,
    positive: Floats,
    scratch: Floats,
) -> float:
    sides, count = signs.shape
    share, room, surplus, slack = positive[0], positive[1], positive[2], positive[3]
    stiffness, shortfall, low_aim, high_aim = scratch[0], scratch[1], scratch[2], scratch[3]
    d_share, d_surplus, d_slack = scratch[4], scratch[5], scratch[6]
    _factorise(system, penalty)
    values = _evaluate(plane, design)
    d_plane = np.empty(len(plane))

    # The predictor aims at μ = 0. The corrector aims at a μ that reflects how far that got.
    aim, length, products = 0.0, 1.0, 0.0
    for correcting in range(2):
        pull = np.zeros(count)
        for s in range(sides):
            for i in range(count):
                low, high = 0.0, 0.0
                if correcting:
                    low = (aim - d_share[s, i] * d_surplus[s, i]) / share[s, i]
                    high = (aim + d_share[s, i] * d_slack[s, i]) / room[s, i]
                low_aim[s, i], high_aim[s, i] = low, high
            for i in range(count):
                missing = demands[s, i] - signs[s, i] * values[i]
                shortfall[s, i] = missing + low_aim[s, i] - high_aim[s, i]
                pull[i] += signs[s, i] * (share[s, i] + stiffness[s, i] * shortfall[s, i])
        for k in range(len(plane)):
            d_plane[k] = dot(design[k], pull) - penalty[k] * plane[k]
        _solve(system, d_plane)
        d_values = _evaluate(d_plane, design)

        fastest, before, linear, quadratic = _TO_BOUNDARY, 0.0, 0.0, 0.0
        for s in range(sides):
            for i in range(count):
                d_share[s, i] = stiffness[s, i] * (shortfall[s, i] - signs[s, i] * d_values[i])
            for i in range(count):
                d_surplus[s, i] = low_aim[s, i] - surplus[s, i] * (1 + d_share[s, i] / share[s, i])
            for i in range(count):
                d_slack[s, i] = high_aim[s, i] - slack[s, i] * (1 - d_share[s, i] / room[s, i])
            for i in range(count):
                a, u, change = share[s, i], room[s, i], d_share[s, i]
                before += a * surplus[s, i] + u * slack[s, i]
                linear += change * (surplus[s, i] - slack[s, i])
                linear += a * d_surplus[s, i] + u * d_slack[s, i]
                quadratic += change * (d_surplus[s, i] - d_slack[s, i])
            for i in range(count):
                falls = max(-d_surplus[s, i] / surplus[s, i], -d_slack[s, i] / slack[s, i])
                gap = share[s, i] if d_share[s, i] < 0 else room[s, i]
                pull[i] = max(falls, abs(d_share[s, i]) / gap, 0.0)
            fastest = max(fastest, largest_size(pull))
        length = _TO_BOUNDARY / fastest
        products = before + length * (linear + length * quadratic)
        aim = (products / before) ** 3 * before / (2 * sides * count)

    primal = 0.0
    for k in range(len(plane)):
        plane[k] += length * d_plane[k]
        primal += penalty[k] * plane[k] ** 2 / 2
    for s in range(sides):
        for i in range(count):
            share[s, i] += length * d_share[s, i]
            room[s, i] -= length * d_share[s, i]
        for i in range(count):
            surplus[s, i] += length * d_surplus[s, i]
            slack[s, i] += length * d_slack[s, i]
            primal += (share[s, i] + room[s, i]) * slack[s, i]
    return products / primal
