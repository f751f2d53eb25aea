import numpy as np
import pytest
from sklearn import svm
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from svm_core.errors import InputError
from svm_core.model.encoding import fit_encoding
from svm_core.settings import Settings
from svm_core.training import fit


def table(count, seed, colours=("red", "green", "blue", None)):
    random = np.random.default_rng(seed)
    X = np.empty((count, 4), object)
    X[:, 0] = random.normal(50, 9, count)
    X[:, 1] = random.choice(np.array(colours, object), count)
    X[:, 2] = random.exponential(size=count)
    X[:, 3] = random.integers(1, 4, count).tolist()
    y = (X[:, 0] > 50) ^ (X[:, 1] == "red")
    X[random.random(count) < 0.2, 2] = None
    return X, y


def their_encoding(*scalers):
    numbers = make_pipeline(SimpleImputer(strategy="median"), *scalers)
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    steps = zip([numbers, categories] * 2, ([column] for column in range(4)), strict=True)
    return make_column_transformer(*steps)


def with_nan(X):
    X = X.copy()
    X[:, 2] = X[:, 2].astype(float)
    return X


def test_new_rows_are_encoded_as_by_scikit_learn():
    (X, _), (new, _) = table(80, 0), table(30, 1, ("red", "pink", None))
    encoding = fit_encoding(X, (3, 1), True)
    expected = their_encoding().fit(with_nan(X)).transform(with_nan(new))
    assert (encoding.encode(new) == expected).all()
    assert encoding.unseen(new) == {1: ["pink"]}
    assert encoding.sources.tolist() == [0, 1, 1, 1, 1, 2, 3, 3, 3]
    assert encoding.names("abcd")[3:7] == ["b = red", "b = missing", "c", "d = 1"]


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_a_model_of_raw_rows_is_scikit_learns_pipeline(kernel):
    (X, y), (new, _) = table(80, 0), table(30, 1, ("red", "pink", None))
    options = {"categorical": (1, 3), "impute": True, "standardize": True, "tolerance": 1e-8}
    ours = fit(X, y, Settings(solver="exact", kernel=kernel, **options))
    theirs = make_pipeline(
        their_encoding(StandardScaler()), svm.SVC(kernel=kernel, coef0=1, tol=1e-8)
    )
    expected = theirs.fit(with_nan(X), y).decision_function(with_nan(new))
    assert ours.decision(new)[:, 0] == pytest.approx(expected, abs=1e-4)


def test_an_array_of_numbers_marks_gaps_with_nan():
    X = np.array([[1, np.nan, 7], [np.nan, np.nan, np.nan], [4, np.nan, np.nan]])
    assert fit_encoding(X, (2,), True).encode(X).tolist() == [
        [1, 0, 1, 0],
        [2.5, 0, 0, 1],
        [4, 0, 0, 1],
    ]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[1, "a"], [2, "b"]], {}, "Column 1 holds the text 'a'"),
        ([[1, "a"], ["2", "b"]], {"categorical": (1,)}, "Column 0 holds the text '2'"),
        ([[1, "a"], [None, "b"]], {"categorical": (1,)}, "Column 0 has a missing cell"),
        ([[1, "a"], [2, None]], {"categorical": (1,)}, "Column 1 has a missing cell"),
        ([[1, 1], [2, 2]], {"categorical": (2,)}, "X has columns 0 to 1"),
        ([[1, 1], [2, np.inf]], {"impute": True}, "finite numbers"),
    ],
)
def test_cells_that_cannot_be_used_are_named(rows, options, message):
    with pytest.raises(InputError, match=message):
        fit(np.array(rows, object), np.array([0, 1]), Settings(**options))
