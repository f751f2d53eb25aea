import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as oracle
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.inspection import permutation_importance
from sklearn.svm import SVC

from svm_core.analysis import metrics
from svm_core.analysis.importance import importances, shuffles
from svm_core.analysis.judgement import judge, judge_test
from svm_core.analysis.repeats import copies
from svm_core.settings import Settings


def noisy_labels(seed, classes=3, size=90):
    random = np.random.default_rng(seed)
    truth = random.choice(classes, size, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    return truth, np.where(random.random(size) < 0.7, truth, random.integers(classes, size=size))


@pytest.mark.parametrize("seed", range(4))
def test_scores_and_guesses_match_scikit_learn(seed):
    truth, predicted = noisy_labels(seed)
    guessed = DummyClassifier().fit(truth, truth).predict(truth)
    for metric in ("accuracy", "balanced_accuracy"):
        found, measure = judge(metric, truth, truth, predicted), getattr(oracle, f"{metric}_score")
        assert found.score == pytest.approx(measure(truth, predicted))
        assert found.guess_score == pytest.approx(measure(truth, guessed))
        assert found.verdict == "better"

    wilson = binomtest(int((truth == predicted).sum()), len(truth)).proportion_ci(method="wilson")
    found = judge("accuracy", truth, truth, predicted)
    assert (found.low, found.high) == pytest.approx(wilson, abs=1e-4)

    known, truth = np.arange(5.0), truth.astype(float)
    found = judge("rmse", known, truth, predicted)
    guessed = DummyRegressor().fit(known, known).predict(truth)
    assert found.score == pytest.approx(oracle.root_mean_squared_error(truth, predicted))
    assert found.guess_score == pytest.approx(oracle.root_mean_squared_error(truth, guessed))


def test_the_rmse_interval_covers_the_truth_about_as_often_as_it_claims():
    errors = np.random.default_rng(0).normal(size=(1000, 60))
    found = [judge("rmse", row, row, np.zeros(60)) for row in errors]
    assert 0.92 < np.mean([each.low <= 1 <= each.high for each in found]) < 0.97


@pytest.mark.parametrize(
    ("found", "false_alarms", "verdict"),
    [(0, 0, "no_better"), (1, 2, "no_better"), (1, 0, "unclear")],
)
def test_a_high_score_is_not_good_where_guessing_gives_as_much(found, false_alarms, verdict):
    truth = np.arange(40) < 4
    predicted = (np.arange(40) < found) | (np.arange(40) >= 40 - false_alarms)
    judgement = judge("accuracy", truth, truth, predicted)
    assert (judgement.guess, judgement.guess_score, judgement.verdict) == (False, 0.9, verdict)


def test_precision_recall_and_roc_match_scikit_learn():
    truth, predicted = noisy_labels(0)
    precision, recall, _, rows = oracle.precision_recall_fscore_support(truth, predicted)
    found = metrics.by_class(truth, predicted, np.arange(4))
    assert [list(vars(each).values()) for each in found[:3]] == pytest.approx(
        np.column_stack([rows, precision, recall])
    )
    assert np.isnan([found[3].precision, found[3].recall]).all()

    positive = truth == 2
    decision = np.round(positive + np.random.default_rng(0).normal(size=len(truth)), 1)
    curve = metrics.roc(positive, decision)
    false, true, thresholds = oracle.roc_curve(positive, decision, drop_intermediate=False)
    assert curve.thresholds.tolist() == thresholds[1:].tolist()
    assert curve.true_positives / positive.sum() == pytest.approx(true[1:])
    assert curve.false_positives / (~positive).sum() == pytest.approx(false[1:])
    assert curve.auc == pytest.approx(oracle.roc_auc_score(positive, decision))
    assert metrics.roc(truth < 9, decision) is None


def test_importance_matches_scikit_learn():
    X = np.random.default_rng(0).normal(size=(1200, 3))
    y = 2 * X[:, 0] + X[:, 2] > 0
    svc, (X, y) = SVC().fit(X[:200], y[:200]), (X[200:], y[200:])
    found = list(importances(svc.predict, (X, y), "accuracy"))

    # Its shuffles are others, so it agrees only to their noise; with ours the numbers are equal.
    expected = permutation_importance(svc, X, y, random_state=0).importances_mean
    assert [each.loss for each in found] == pytest.approx(expected, abs=0.02)
    scores = [svc.score(np.c_[X[order, 0], X[:, 1:]], y) for order in shuffles(len(X), 0)]
    assert (found[0].loss, found[0].spread) == pytest.approx(
        (svc.score(X, y) - np.mean(scores), np.std(scores))
    )


@pytest.mark.parametrize("columns", [2, 11])
def test_copies_of_measured_rows_are_not_scored(columns):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(300, columns)).round(2), random.integers(2, size=300)
    X[::7, 0] = np.nan
    test = np.r_[0:40, 200:300, 200:210]
    memorised = np.where(test < 200, y[test], 0)
    found = judge_test(Settings(), (X[:200], y[:200]), (X[test], y[test]), memorised)
    assert found.repeats == pytest.approx(50, abs=1)
    assert found.score == pytest.approx(np.mean(y[200:] == 0), abs=0.01)
    assert judge_test(Settings(), (X, y), (X[:9], y[:9]), y[:9]) is None


@pytest.mark.parametrize("questions", [1, 2, 4, 6, 10])
def test_equal_answers_to_a_survey_are_not_copies(questions):
    random = np.random.default_rng(0)
    leaning = random.normal(size=(1000, 1)) + 0.7 * random.normal(size=(1000, questions))
    X = (3 + leaning).round().clip(1, 5)
    assert len(np.unique(X, axis=0)) < 990
    assert not copies(X, X.mean(axis=1) > 3).any()
