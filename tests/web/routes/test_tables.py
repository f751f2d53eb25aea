import numpy as np
import pytest

from tests.web.api_client import train

TABLE = {
    "X": [[1, "red"], [None, "red"], [2, "blue"], [3, None], [2, "red"], [1, "blue"]],
    "y": [1, 1, 0, 0, 1, 0],
    "categorical": [1],
    "impute": True,
    "solver": "exact",
}


def test_a_table_trains_as_its_encoding_does(client):
    raw = train(client, **TABLE, X_query=[[None, "pink"], [9, None]])
    X = [[1, 0, 1, 0], [2, 0, 1, 0], [2, 1, 0, 0], [3, 0, 0, 1], [2, 0, 1, 0], [1, 1, 0, 0]]
    query = [[2, 0, 0, 0], [9, 0, 0, 1]]
    encoded = train(client, X=X, y=TABLE["y"], solver="exact", X_query=query)
    assert raw.query.decision == pytest.approx(encoded.query.decision)


def test_wide_tables_and_26_classes_train(client):
    X = np.random.default_rng(0).normal(size=(83, 2308))
    assert train(client, X=X, y=np.arange(83) % 4, solver="exact").train.accuracy == 1
    assert (
        len(train(client, X=X[:, :2].copy(), y=np.arange(83) % 26, solver="exact").machines) == 325
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"categorical": []}, "X[0][1] must be a number, unless categorical lists 1"),
        ({"impute": False}, "X[1][0] must be a number. Set impute"),
        ({"categorical": [1, 2]}, "X has columns 0 to 1"),
        ({"categorical": [-1]}, "categorical[0] must be at least 0"),
        ({"X_query": [["red", 1]]}, "X_query[0][0] must be a number"),
        ({"grid": {"x": [0, 1], "y": [0, 1]}}, "not categories"),
        ({"X": [[0, str(i)] for i in range(3000)], "y": [0, 1] * 1500}, "points × inputs"),
    ],
)
def test_a_cell_that_cannot_be_used_is_named(client, changes, words):
    response = client.post("/api/train", json=TABLE | changes)
    assert response.status_code == 400
    assert words in response.json["error"]["message"]
