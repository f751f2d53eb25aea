"""The machines that ν sets: one-class, ν-SVC and ν-SVR (Schölkopf and others, 2000 and 2001).

Each starts from a β that has the right sums, and the decomposition keeps them.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from svm_core.arrays import Floats
from svm_core.problem import Iterate, Problem
from svm_core.solvers.exact.decomposition import Decomposition
from svm_core.solvers.exact.smo import SmoUpdate
from svm_core.solvers.protocol import Budget, Pause, Solver

_SAMPLE = 64  # points whose mean in feature space gives a first guess at w
_TURNS = 4  # that ν-SVR may take between a tube with some width and one with none
_INSIDE = 1e-10  # in units of f: more than the rounding of a prediction
_SHORT = 1e-12  # a relative miss of ‖β‖₁ that is more than rounding


def solve_one_class(problem: Problem, budget: Budget) -> Solver:
    crowding = problem.space.values(_sample_mean(problem.upper))
    start = _filled(problem.upper, crowding, problem.total)
    for pause in Decomposition(problem, budget, start).solve():
        yield (
            _converted(pause, partial(_with_boundary_inside, problem)) if pause.candidate else pause
        )


def solve_classification(problem: Problem, nu: float, budget: Budget) -> Solver:
    """With ‖β‖₁ fixed, tᵀβ is a constant and drops out. The margin then lies at some f = ±ρ."""
    positive, negative, half = problem.upper, -problem.lower, nu * problem.bound.sum() / 2
    guess = problem.space.values(_sample_mean(positive) - _sample_mean(negative))
    start = _filled(positive, guess, half) - _filled(negative, -guess, half)
    untargeted = replace(problem, targets=np.zeros(len(start)))
    for pause in Decomposition(untargeted, budget, start).solve():
        yield _converted(pause, _with_unit_margin)


def solve_regression(problem: Problem, nu: float, budget: Budget) -> Solver:
    """Either ‖β‖₁ = ν·ΣCᵢ and ε ≥ 0, or ‖β‖₁ is less and ε = 0. Try the first, then the second."""
    bound, targets, mass = problem.upper, problem.targets, nu * problem.upper.sum()
    ranks = targets.argsort(kind="stable").argsort().astype(np.float64)
    start = _filled(bound, -ranks, mass / 2) - _filled(bound, ranks, mass / 2)
    step, closed = 0, bool(np.abs(start).sum() < mass * (1 - _SHORT))
    for turn in range(1, _TURNS + 1):
        solver = Decomposition(
            replace(problem, nu=None) if closed else problem, budget, start, step
        )
        for pause in solver.solve():
            if pause.candidate and turn < _TURNS:
                too_heavy = closed and np.abs(solver.dual_coef).sum() > mass * (1 + _SHORT)
                if too_heavy or (pause.iterate().implied or 0.0) < 0:
                    break
            yield _converted(pause, _with_tube)
        else:
            return
        start = solver.dual_coef * (mass / np.abs(solver.dual_coef).sum() if closed else 1.0)
        step, closed = solver.step, not closed


def _converted(pause: Pause, convert: Callable[[Iterate], Iterate]) -> Pause:
    return replace(pause, iterate=lambda: convert(pause.iterate()))


def _with_boundary_inside(problem: Problem, iterate: Iterate) -> Iterate:
    """Raise b until f ≥ 0 wherever β is below its bound.

    Free support vectors have f = 0, so rounding would otherwise make outliers of half of them.
    """
    inside = iterate.values[iterate.dual_coef < problem.upper]
    if not len(inside):
        return iterate
    rounding = min(_INSIDE, problem.tolerance / 4) * problem.spread
    return replace(iterate, intercept=max(iterate.intercept, rounding - float(inside.min())))


def _with_tube(iterate: Iterate) -> Iterate:
    return replace(iterate, implied=max(iterate.implied or 0.0, 0.0))


def _with_unit_margin(iterate: Iterate) -> Iterate:
    """Divided by ρ = −ε, it is an iterate of the soft margin at C = 1/ρ."""
    rho = -(iterate.implied or 0.0)
    C = 1 / rho if rho > 1e-100 else 1.0  # until there is a margin, any scale will do
    return replace(
        iterate,
        dual_coef=C * iterate.dual_coef,
        values=C * iterate.values,
        intercept=C * iterate.intercept,
        update=_scaled(iterate.update, C) if isinstance(iterate.update, SmoUpdate) else None,
        implied=C,
    )


def _scaled(update: SmoUpdate, C: float) -> SmoUpdate:
    def times_c(pair: tuple[float, float], less: float = 0.0) -> tuple[float, float]:
        return C * pair[0] - less, C * pair[1] - less

    return replace(
        update,
        targets=update.signs,
        upper=times_c(update.upper),
        before=times_c(update.before),
        after=times_c(update.after),
        errors=times_c(update.errors, less=update.signs[0]),  # both points are of one class
        L=C * update.L,
        H=C * update.H,
        unclipped=C * update.unclipped,
    )


def _sample_mean(bound: Floats) -> Floats:
    """The β that averages some of the points that have a box, taken from all over."""
    members = bound.nonzero()[0]
    sample = members[:: 1 + len(members) // _SAMPLE]
    dual_coef = np.zeros(len(bound))
    dual_coef[sample] = 1 / len(sample)
    return dual_coef


def _filled(bound: Floats, scores: Floats, total: float) -> Floats:
    """Multipliers that sum to `total`, with the lowest-scoring points filled to their bounds."""
    order = scores.argsort(kind="stable")
    alpha, ordered = np.empty(len(bound)), bound[order]
    alpha[order] = np.clip(total - (ordered.cumsum() - ordered), 0.0, ordered)
    return alpha
