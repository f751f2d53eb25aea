import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from svm_core.data import generate
from svm_core.errors import InputError
from svm_core.lessons import lagrange, street
from svm_core.lessons.line import Line


@pytest.mark.parametrize("equality", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_the_bowl_agrees_with_a_general_solver_and_meets_kkt(seed, equality):
    wall = Line.through(np.random.default_rng(seed).uniform(-2, 2, (2, 2)))
    ours = lagrange.solve(wall, equality=equality)
    theirs = minimize(
        lambda x: x[0] ** 2 / 2 + x[1] ** 2,
        [1, 1],
        constraints={"type": "eq" if equality else "ineq", "fun": wall.distance},
        tol=1e-12,
    )
    assert ours.x == pytest.approx(theirs.x, abs=1e-5)
    assert ours.f == pytest.approx(theirs.fun, abs=1e-8)
    assert ours.grad_f + ours.multiplier * ours.grad_g == pytest.approx([0, 0], abs=1e-12)
    assert ours.multiplier * ours.g == pytest.approx(0, abs=1e-12)
    assert equality or ours.multiplier >= 0


def test_a_contour_is_level():
    wall = Line.through([[0, 0], [1, 0]])
    heights = [lagrange.spot(wall, x).f for x in lagrange.contour(0.7)]
    assert heights == pytest.approx([0.7] * len(heights))


def test_a_line_needs_two_places():
    with pytest.raises(InputError, match="apart"):
        Line.through([[1, 2], [1, 2]])


@pytest.mark.parametrize(
    ("handles", "expected"),
    [
        ([[1, 0], [1, 5]], street.Street(2, 0, (0,))),
        ([[1, 5], [1, 0]], street.Street(2, 0, (0,))),
        ([[2.5, 0], [2.5, 5]], street.Street(1, 0, (1,))),
        ([[3.5, 0], [3.5, 5]], street.Street(0, 1, (1,))),
        ([[3, 0], [3, 5]], street.Street(0, 1, (1,))),
    ],
)
def test_a_street_by_hand(handles, expected):
    X, signs = np.array([[0.0, 0], [3, 0], [4, 1]]), np.array([-1, 1, 1])
    assert street.measure(Line.through(handles), X, signs) == expected


def test_only_the_optimal_line_scores_in_full():
    data = generate("separable", size=30, test_share=0)
    oracle = SVC(kernel="linear", C=1e6, tol=1e-9).fit(data.X, data.y)
    norm = np.linalg.norm(oracle.coef_)
    best = Line(oracle.coef_[0] / norm, -oracle.intercept_[0] / norm)
    assert street.measure(best, data.X, data.y).width == pytest.approx(2 / norm, rel=1e-5)
    for nudge in np.random.default_rng(0).normal(scale=0.05, size=(20, 2, 2)):
        assert street.measure(Line.through(best.ends(1) + nudge), data.X, data.y).width < 2 / norm
