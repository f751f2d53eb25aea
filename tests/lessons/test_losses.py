import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from svm_core.data import generate
from svm_core.lessons import losses


@pytest.mark.parametrize("name", ["separable", "overlapping"])
@pytest.mark.parametrize("C", [0.01, 2, 1e4])
def test_the_other_losses_agree_with_scikit_learn(name, C):
    data = generate(name, size=40)
    for loss, peer in (
        (losses.logistic, LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)),
        (losses.squared, Ridge(alpha=1 / (2 * C))),
    ):
        ours, theirs = losses.minimise(loss, data.X, data.y, C), peer.fit(data.X, data.y)
        expected = np.append(theirs.coef_, theirs.intercept_)
        assert [*ours.w, ours.b] == pytest.approx(expected, rel=1e-5, abs=1e-6)
