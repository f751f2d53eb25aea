import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core.analysis.lifting import lift_by_squares
from svm_core.data import generate
from svm_core.settings import Settings


@pytest.mark.parametrize("name", ["circles", "separable", "moons"])
def test_the_cut_is_a_convex_piece_of_the_linear_svms_plane(name):
    data = generate(name, size=80, test_share=0)
    lift = lift_by_squares(data.X, data.y, Settings(C=10, tolerance=1e-8))
    lifted = np.column_stack([data.X, data.X[:, 0] ** 2 + data.X[:, 1] ** 2])
    svc = SVC(kernel="linear", C=10, tol=1e-8).fit(lifted, data.y)

    assert lift.heights == pytest.approx(lifted[:, 2])
    assert lift.accuracy == svc.score(lifted, data.y)
    assert len(lift.cut) >= 3
    assert svc.decision_function(lift.cut) == pytest.approx(0, abs=1e-3)
    sides = np.roll(lift.cut, -1, axis=0) - lift.cut
    turns = np.cross(sides, np.roll(sides, -1, axis=0)) @ svc.coef_[0]
    assert len(set(np.sign(turns))) == 1


def test_a_plane_separates_circles_wherever_their_centre_is():
    data = generate("circles", noise=0.05)
    lift = lift_by_squares(data.X + np.array([3, -2]), data.y, Settings(C=1000))
    assert (lift.accuracy, lift.converged) == (1, True)


def test_only_the_pairs_points_are_lifted():
    data = generate("blobs", size=60)
    lift = lift_by_squares(data.X, data.y, Settings(), pair=1)
    assert lift.rows.tolist() == np.flatnonzero(np.isin(data.y, [1, 3])).tolist()


def test_without_a_boundary_there_is_no_cut():
    lift = lift_by_squares(np.ones((2, 2)), np.array([0, 1]), Settings())
    assert lift.cut.shape == (0, 3)
