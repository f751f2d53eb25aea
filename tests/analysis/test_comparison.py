import numpy as np
import pytest
from sklearn.svm import SVC

from svm_core.analysis.comparison import compare
from svm_core.analysis.metrics import rmse
from svm_core.data import generate
from svm_core.settings import Settings
from svm_core.training import fit, train


def points(name):
    data = generate(name, size=80, noise=0.4, test_share=0)
    return data.X, data.y


def test_both_parts_match_scikit_learn_on_the_true_kernel_and_on_the_features():
    X, y = points("moons")
    settings = Settings(gamma=2, C=5, n_components=10, epochs=3)
    model = fit(X, y, settings)
    [machine] = model.machines
    gram = machine.function.kernel_matrix(model.points, model.points)
    limit = SVC(kernel="precomputed", C=5, tol=1e-8).fit(gram, y).decision_function(gram)
    exact = SVC(gamma=2, C=5, tol=1e-8).fit(X, y).decision_function(X)
    found = compare(X, y, settings)

    last = found.iterates[-1]
    assert found.certified
    assert last.to_limit == pytest.approx(rmse(limit, machine.decision), rel=1e-3)
    assert last.distance == pytest.approx(rmse(exact, machine.decision), rel=1e-3)
    assert found.limit.distance == pytest.approx(rmse(exact, limit), rel=1e-3)
    assert last.flipped == np.count_nonzero(exact * machine.decision < 0)


def test_each_remedy_mends_its_own_part_and_not_the_other():
    X, y = points("moons")
    brief, longer, richer = (
        compare(X, y, Settings(n_components=size, epochs=epochs))
        for size, epochs in ((8, 2), (8, 5000), (512, 2))
    )

    assert longer.iterates[-1].to_limit < brief.iterates[-1].to_limit / 20
    assert longer.limit == brief.limit
    assert richer.limit.distance < brief.limit.distance / 10
    assert richer.iterates[-1].to_limit > brief.iterates[-1].to_limit / 5


@pytest.mark.parametrize(
    ("name", "pair", "options"),
    [
        ("blobs", 3, {"kernel": "linear", "class_weight": "balanced"}),
        ("sine", 0, {"kernel": "poly", "task": "regression", "standardize": True}),
    ],
)
def test_exact_features_leave_only_epochs_to_mend(name, pair, options):
    X, y = points(name)
    settings = Settings(**options)
    found = compare(X, y, settings, pair)
    frames = list(train(X, y, settings, record=True))

    assert found.limit.distance == 0
    assert found.iterates[-1].distance < found.negligible < found.iterates[0].distance
    assert [(each.step, each.primal) for each in found.iterates] == [
        (frame.step, frame.machines[pair].certificate.primal) for frame in frames
    ]
