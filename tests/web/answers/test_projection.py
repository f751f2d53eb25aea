import base64

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.web.api_client import train

EXACT = {"solver": "exact", "standardize": True, "tolerance": 1e-7}


def cloud(rows=60, columns=5, classes=2):
    y = np.arange(rows) % classes
    random = np.random.default_rng(1)
    return random.normal(size=(rows, columns)) @ random.random((columns, columns)) + y[:, None], y


@pytest.mark.parametrize("columns", [5, 90])
def test_rows_are_placed_at_f_and_along_the_widest_direction_within_the_classes(client, columns):
    X, y = cloud(columns=columns)
    split = {"X": X[:50], "y": y[:50], "X_test": X[50:], "y_test": y[50:]}
    projection = train(client, **split, **EXACT, projection=True).projection

    U = StandardScaler().fit(X[:50]).transform(X)
    assert projection.f == pytest.approx(
        SVC(tol=1e-7).fit(U[:50], y[:50]).decision_function(U), abs=1e-4
    )
    means = np.array([U[:50][y[:50] == label].mean(axis=0) for label in (0, 1)])
    axis = PCA(1, svd_solver="full").fit(U[:50] - means[y[:50]]).components_[0]
    assert projection.remaining[0] == pytest.approx(U @ axis, abs=1e-3)


def test_the_least_margin_is_the_worst_of_a_rows_own_pairs(client):
    X, y = cloud(classes=4)
    answer = train(client, X=X, y=y, X_test=X[:2], y_test=[0, 9], **EXACT, projection=True, pair=3)
    least = np.full(len(y), np.inf)
    for machine in answer.machines:
        least[machine.rows] = np.minimum(least[machine.rows], machine.margin)
    assert answer.projection.least[:-1] == pytest.approx([*least, least[0]])
    assert answer.projection.least[-1] is None
    shown = answer.machines[3]
    assert np.array(answer.projection.f)[shown.rows] == pytest.approx(shown.decision)


def test_rows_have_places_even_without_a_model(client):
    body = {"X": [[0, 1, 2], [0, 1, 2], [3, 1, 0], [1, 5, 1]], "y": [0, 1, 1, 0]}
    projection = train(client, **body, **EXACT, hard_margin=True, projection=True).projection
    assert (projection.f, np.shape(projection.remaining)) == (None, (2, 4))


TABLE = {
    "X": [["a", 1, 5, 0], ["b", 2, None, 1], ["a", 4, 3, 1], [None, 3, 1, 0], ["b", 0, 2, 2]],
    "y": [0, 1, 1, 0, 1],
    "categorical": [0],
    "impute": True,
    **EXACT,
}
GRID = {"x": [0, 2], "y": [1, 3], "size": 3}
SLICE = {"columns": [3, 1], "through": ["b", 2, None, 1]}


def test_a_slice_is_the_model_on_one_row_as_its_columns_vary(client):
    rows = [["b", up, None, across] for up in (1, 2, 3) for across in (0, 1, 2)]
    answer = train(client, **TABLE, gamma=0.05, grid=GRID, slice=SLICE, X_query=rows)
    values = np.frombuffer(base64.b64decode(answer.field.values), "<f2")
    assert values == pytest.approx(answer.query.decision, abs=1e-3)

    line = {"grid": {"x": [0, 2], "size": 3}, "slice": SLICE | {"columns": [3]}}
    answer = train(client, **TABLE, **line, gamma=0.05, task="regression", X_query=rows[3:6])
    assert answer.field.curve == pytest.approx(answer.query.prediction)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"columns": [0, 1]}, "not categories"),
        ({"columns": [1, 1]}, "different columns"),
        ({"columns": [1, 4]}, "different columns"),
        ({"columns": [1]}, "grid needs"),
        ({"through": ["a", 1]}, "has length 2"),
    ],
)
def test_a_slice_that_does_not_fit_is_refused(client, changes, words):
    response = client.post("/api/train", json=TABLE | {"grid": GRID, "slice": SLICE | changes})
    assert words in response.json["error"]["message"]
