import numpy as np
import pytest

from svm_core.analysis.explain import Coefficients, expand
from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit


def explained(X, y, settings, point, pair=0):
    model = fit(X, y, settings)
    machine = model.machines[pair]
    given = Coefficients(machine.dual_coef, machine.intercept, machine.w)
    return expand(X, y, settings, pair, given, point), model


def test_the_terms_of_a_problem_solved_by_hand():
    X, y = np.array([[1.0, 1], [2, 3]]), np.array([-1, 1])
    settings = Settings(kernel="linear", hard_margin=True)
    expansion, _ = explained(X, y, settings, np.array([2.0, 3]))

    terms = [(term.row, term.dual_coef, term.kernel, term.product) for term in expansion.terms]
    assert np.array(terms) == pytest.approx(np.array([(1, 0.4, 13, 5.2), (0, -0.4, 5, -2)]))
    assert (expansion.intercept, expansion.decision) == pytest.approx((-2.2, 1))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("solver", ["exact", "sgd"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize(("name", "pair"), [("blobs", 4), ("sine", 0)])
def test_the_terms_add_up_to_the_models_own_f(name, pair, kernel, solver, standardize):
    data = generate(name, size=60, noise=0.5)
    X, y = data.X + 0.5, data.y * 3 + 7
    # So few features are a poor copy of the kernel: only their own kernel gives the right sum.
    options = {"n_components": 8, "tolerance": 1e-6, "degree": 2, "standardize": standardize}
    settings = Settings(task=data.task, kernel=kernel, solver=solver, **options)
    point = X.mean(axis=0) + 0.1
    expansion, model = explained(X, y, settings, point, pair)

    sizes = [abs(term.product) for term in expansion.terms]
    listed = sum(term.product for term in expansion.terms)
    assert expansion.decision == pytest.approx(model.decision(point[None])[0, pair], abs=1e-3)
    assert listed + expansion.other_sum + expansion.intercept == pytest.approx(expansion.total)
    assert len(sizes) + expansion.other_count == len(model.machines[pair].support)
    assert sizes == sorted(sizes, reverse=True)


@pytest.mark.parametrize("solver", ["exact", "sgd"])
def test_timestamps_are_measured_from_their_mean(solver):
    X, y = 1_700_000_000 + np.arange(6.0)[:, None], np.repeat([-1, 1], 3)
    expansion, _ = explained(X, y, Settings(kernel="linear", solver=solver), X[5])

    assert expansion.centred
    assert sorted(term.kernel for term in expansion.terms) == [-1.25, 1.25]
    assert expansion.decision == pytest.approx(2.5, abs=0.02)
