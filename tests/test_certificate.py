import numpy as np
import pytest

from svm_core.certificate import AT_BOUND, AT_ZERO, FREE, certify
from svm_core.data import generate
from svm_core.kernels.features import LinearFeatures
from svm_core.problem import Iterate, balanced, classification
from svm_core.settings import Settings
from svm_core.spaces import FeatureSpace
from svm_core.training import fit, train

# With C = 1 the optimum is f(x) = x/2: α = 0 at ±4, 5/8 at ±2, and C for the two strays.
SPACE = FeatureSpace(LinearFeatures(1), np.array([[-4.0], [-2], [1], [-1], [2], [4]]))
PROBLEM = classification(SPACE, np.array([-1.0, -1, -1, 1, 1, 1]), np.ones(6), 1e-3)
OPTIMUM = np.array([0, -0.625, -1, 1, 0.625, 0])


def judged(dual_coef=OPTIMUM, w=0.5, b=0.0, problem=PROBLEM):
    weights = np.array([w])
    return certify(problem, Iterate("sgd", 1, dual_coef, SPACE.features @ weights, b, weights))


def test_the_optimum_is_accepted():
    verdict = judged()
    assert verdict.converged
    assert verdict.case.tolist() == [AT_ZERO, FREE, AT_BOUND, AT_BOUND, FREE, AT_ZERO]
    assert verdict.slack.tolist() == [0, 0, 1.5, 1.5, 0, 0]
    assert (verdict.regulariser, verdict.loss, verdict.dual) == (0.125, 3, 3.125)


@pytest.mark.parametrize(
    "wrong",
    [
        {"w": 0.51},
        {"b": 0.01},
        {"dual_coef": np.array([-0.1, -0.425, -1, 1, 0.425, 0.1])},  # the same w, from wrong points
        {"dual_coef": np.array([0, -0.75, -1.25, 1.25, 0.75, 0])},  # the same w, outside the box
        {"w": float("nan")},
    ],
)
def test_a_wrong_part_fails_kkt(wrong):
    verdict = judged(**wrong)
    assert not verdict.converged
    assert verdict.kkt_satisfied < 1


def test_multipliers_that_do_not_balance_are_rejected():
    verdict = judged(np.array([0, -0.5, -1, 1, 0.75, 0]))
    assert (verdict.kkt_satisfied, verdict.stationarity_residual) == (1, 0)
    assert verdict.balance_residual == 0.25
    assert not verdict.converged


def test_multipliers_that_do_not_make_w_are_rejected():
    verdict = judged(np.array([0, -0.635, -1, 1, 0.635, 0]))
    assert verdict.kkt_satisfied == 1
    assert verdict.gap < 1e-3 * verdict.primal
    assert verdict.stationarity_residual == pytest.approx(0.04)
    assert not verdict.converged


def test_an_open_gap_is_rejected_although_kkt_holds_within_tolerance():
    signs = np.array([-1.0, -1, 1, -1, 1, 1])
    problem = classification(SPACE, signs, np.full(6, 1e6), 1e-3)
    verdict = judged(np.array([0, 0, 0.4999, -0.4999, 0, 0]), w=0.9998, problem=problem)
    assert verdict.kkt_satisfied == 1
    assert not verdict.converged


def test_balancing_stays_in_the_box():
    dual_coef = balanced(np.array([1.0, 0.5, -0.3, 0]))
    assert dual_coef == pytest.approx([0.2, 0.1, -0.3, 0])


@pytest.mark.parametrize("name", ["overlapping", "sine"])
@pytest.mark.parametrize(
    "options", [{}, {"update": "plain", "epochs": 50}, {"solver": "exact"}], ids=str
)
@pytest.mark.parametrize("size", [100, 900])
def test_every_frame_brackets_the_optimum(name, options, size):
    data = generate(name, size=size)
    problem = {"task": data.task, "kernel": "linear", "C": 10}
    optimum = (
        fit(data.X, data.y, Settings(**problem, solver="exact")).machines[0].certificate.primal
    )
    frames = list(train(data.X, data.y, Settings(**problem, **options), record=True))
    assert len(frames) > 5
    assert frames[0].machines[0].certificate.kkt_satisfied < 1
    for frame in frames:
        verdict = frame.machines[0].certificate
        assert verdict.dual <= optimum * (1 + 1e-9)
        assert verdict.primal >= optimum * (1 - 1e-7)
