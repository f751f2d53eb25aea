import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from svm_core.analysis import sweep as module
from svm_core.analysis.sweep import sweep
from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit


def samples(name):
    data = generate(name, size=100, noise=0.4)
    return (data.X[~data.test], data.y[~data.test]), (data.X[data.test], data.y[data.test])


def test_a_sweep_over_c_matches_separate_fits():
    training, test = samples("overlapping")
    settings = Settings(kernel="linear", hard_margin=True, tolerance=1e-8)
    steps = list(sweep(training, test, settings, "C", [10, 0.1, 1]))

    assert [step.value for step in steps] == [0.1, 1, 10]
    for step in steps:
        svc = SVC(kernel="linear", C=step.value, tol=1e-8).fit(*training)
        assert step.status == "converged"
        assert step.margin_width == pytest.approx(2 / np.linalg.norm(svc.coef_), rel=1e-4)
        assert step.support_count == len(svc.support_)
        assert step.train_error == pytest.approx(1 - svc.score(*training))
        assert step.test_error == pytest.approx(1 - svc.score(*test))


def test_many_classes_count_each_support_vector_once_and_measure_the_pair():
    training, test = samples("blobs")
    settings = Settings(kernel="linear", tolerance=1e-8)
    [step] = sweep(training, test, settings, "C", [3], pair=2)
    svc = SVC(kernel="linear", C=3, tol=1e-8).fit(*training)

    assert step.support_count == len(svc.support_)
    assert step.norm == pytest.approx(np.linalg.norm(svc.coef_[2]), rel=1e-4)
    assert step.train_error == pytest.approx(1 - svc.score(*training))


def test_a_sweep_over_epsilon_matches_separate_fits():
    training, (X_test, t_test) = samples("sine")
    settings = Settings(task="regression", gamma=3, tolerance=1e-8)
    for step in sweep(training, (X_test, t_test), settings, "epsilon", [0.02, 0.3]):
        svr = SVR(gamma=3, epsilon=step.value, tol=1e-8).fit(*training)
        error = np.sqrt(np.mean((svr.predict(X_test) - t_test) ** 2))
        assert step.support_count == len(svr.support_)
        assert step.test_error == pytest.approx(error, rel=1e-4)
        assert step.margin_width is None


@pytest.mark.parametrize(("parameter", "starts"), [("C", [None, 1, 2]), ("gamma", [None] * 3)])
def test_only_c_is_warm_started(monkeypatch, parameter, starts):
    seen = []

    def watched(*given, **options):
        seen.append(options["start"] and options["start"].settings.C)
        return fit(*given, **options)

    monkeypatch.setattr(module, "fit", watched)
    list(sweep(*samples("moons"), Settings(), parameter, [1, 2, 3]))
    assert seen == starts


def test_values_without_a_model_say_why():
    twins = np.array([[0.0, 0], [0, 0], [1, 1]]), np.array([0, 1, 1])
    nothing = twins[0][:0], twins[1][:0]
    settings = Settings(kernel="poly", degree=30, hard_margin=True)
    steps = list(sweep(twins, nothing, settings, "gamma", [0.1, 1e6]))

    assert [step.status for step in steps] == ["not_separable", "refused"]
    assert [step.support_count for step in steps] == [None, None]
