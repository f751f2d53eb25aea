import math

import numpy as np
import pytest
from sklearn import metrics as oracle

from svm_core.analysis import metrics


@pytest.mark.parametrize("classes", [[-1, 1], [0.5, 7, 12], ["ash", "beech", "cedar", "elm"]])
def test_classification_scores_match_scikit_learn(classes):
    classes = np.array(classes)
    true_index, predicted_index = np.random.default_rng(0).integers(len(classes), size=(2, 60))
    truth, predicted = classes[true_index], classes[predicted_index]
    assert metrics.accuracy(truth, predicted) == oracle.accuracy_score(true_index, predicted_index)
    expected = oracle.confusion_matrix(true_index, predicted_index)
    assert metrics.confusion(truth, predicted, classes).tolist() == expected.tolist()


def test_a_label_never_trained_on_is_an_error_with_no_row():
    truth, predicted = np.array(["a", "b", "c", "z"]), np.array(["a", "c", "c", "c"])
    assert metrics.accuracy(truth, predicted) == 0.5
    assert metrics.confusion(truth, predicted, np.array(["a", "c"])).tolist() == [[1, 0], [0, 1]]


def test_regression_scores_match_scikit_learn():
    truth, predicted = np.random.default_rng(0).normal(size=(2, 60))
    expected_rmse = oracle.root_mean_squared_error(truth, predicted)
    assert metrics.rmse(truth, predicted) == pytest.approx(expected_rmse)
    assert metrics.r2(truth, predicted) == pytest.approx(oracle.r2_score(truth, predicted))


def test_r2_is_undefined_for_constant_targets():
    assert math.isnan(metrics.r2(np.full(3, 0.1), np.zeros(3)))
