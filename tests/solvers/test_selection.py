import numpy as np

from svm_core.solvers.exact.selection import _argmax, steepest


def test_ties_fall_alike_with_and_without_numba():
    random = np.random.default_rng(0)
    for _ in range(200):
        values = random.choice([-np.inf, -2, -0.3, -0.1 - 0.2, 0.3, 0.1 + 0.2], size=5)
        assert _argmax(values) == steepest(values, np.zeros(5), 1.0)
