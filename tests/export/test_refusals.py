import pytest

POINTS = {"X": [[0, 0], [1, 1]], "y": [0, 1], "X_test": [[2, 2], [3, 3]], "y_test": [1, 1]}
TWINS = {"X": [[0, 0], [0, 0]], "hard_margin": True}


@pytest.mark.parametrize(
    ("kind", "changes", "field"),
    [
        ("table", {"columns": ["only one"]}, "columns"),
        ("table", {"columns": []}, "columns"),
        ("table", {"test_rows": [0]}, "test_rows"),
        ("table", {"test_rows": [1, 1]}, "test_rows"),
        ("table", {"test_rows": [2, 1]}, "test_rows"),
        ("table", {"test_rows": [0, 4]}, "test_rows"),
        ("table", {"test_rows": [0, 10**30]}, "test_rows"),
        ("model", {"y": [1, 1]}, "y"),
        ("script", {"y": [1, 1]}, "y"),
        ("model", TWINS, "hard_margin"),
        ("script", TWINS, "hard_margin"),
    ],
)
def test_a_refusal_names_its_field(client, kind, changes, field):
    response = client.post(f"/api/export/{kind}", json=POINTS | changes)
    assert response.status_code == 400
    assert response.json["error"]["field"] == field
