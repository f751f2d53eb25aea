import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core.data import catalogue, generate
from svm_core.settings import Settings
from svm_core.training import fit

SETS = [entry["name"] for entry in catalogue()["sets"] if entry["kind"] == "generated"]
TWO_CLASS_SETS = [name for name in SETS if len(set(generate(name).y)) == 2]


def training_rows(name):
    data = generate(name)
    return data.X[~data.test], data.y[~data.test], data.task


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_every_set_converges_by_default(name, kernel):
    X, y, task = training_rows(name)
    for C in (0.01, 0.1, 1, 10, 100):
        assert fit(X, y, Settings(task=task, kernel=kernel, C=C)).status == "converged", C


@pytest.mark.parametrize("name", TWO_CLASS_SETS)
@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_linear_objective_is_libsvms(name, C):
    X, y, _ = training_rows(name)
    oracle = SVC(kernel="linear", C=C, tol=1e-7).fit(X, y)
    optimum = np.abs(oracle.dual_coef_).sum() - (oracle.coef_**2).sum() / 2
    machine = fit(X, y, Settings(kernel="linear", C=C)).machines[0]
    hinge = np.maximum(1 - y * (X @ machine.w + machine.intercept), 0)
    assert machine.w @ machine.w / 2 + C * hinge.sum() == pytest.approx(optimum, rel=1e-3)


@pytest.mark.parametrize("name", TWO_CLASS_SETS)
@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_rbf_model_agrees_with_the_exact_one(name, C):
    X, y, _ = training_rows(name)
    unseen = generate(name, size=2000, seed=1).X
    agreement = fit(X, y, Settings(C=C)).predict(unseen) == SVC(C=C).fit(X, y).predict(unseen)
    assert agreement.mean() >= 0.99


@pytest.mark.parametrize("update", ["variance_reduced", "plain"])
def test_one_epoch_stops_short_and_says_so(update):
    X, y, _ = training_rows("moons")
    model = fit(X, y, Settings(epochs=1, update=update))
    assert (model.status, model.stop_reason, model.step) == ("stopped", "epochs", 1)
    assert model.machines[0].certificate.kkt_satisfied < 1


def test_the_seed_fixes_the_run():
    X, y, _ = training_rows("moons")
    first, again, other = (fit(X, y, Settings(seed=s)).machines[0].dual_coef for s in (3, 3, 4))
    assert (first == again).all()
    assert (first != other).any()


def test_both_extremes_of_the_learning_rate_are_slower():
    X, y, _ = training_rows("moons")
    low, natural, high = (fit(X, y, Settings(learning_rate=r)).step for r in (0.01, 1, 100))
    assert min(low, high) > 3 * natural


@pytest.mark.parametrize("name", ["overlapping", "sine"])
def test_the_textbook_update_nears_the_optimum_with_estimated_multipliers(name):
    X, y, task = training_rows(name)
    plain = fit(X, y, Settings(task=task, update="plain", epochs=500)).machines[0]
    optimum = fit(X, y, Settings(task=task)).machines[0]
    assert plain.estimated
    assert not optimum.estimated
    assert plain.certificate.primal == pytest.approx(optimum.certificate.primal, rel=0.02)
    assert np.corrcoef(plain.dual_coef, optimum.dual_coef)[0, 1] > 0.95
