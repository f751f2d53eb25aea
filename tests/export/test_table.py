import csv
import io

import numpy as np
import pytest

from tests.export.examples import AWKWARD_TEXT, awkward, body_of, exported, relabelled, trained

CASES = ["zero", "free", "at C"]


def read_csv(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline="")))


def numbers(rows, name):
    return [float(row[name]) for row in rows]


def reimported(client, body):
    """The names, and the rows of inputs, target and set, that import's first guess picks."""
    answer = client.post("/api/import", data=exported(client, "table", body).data).json
    guess = answer["guess"]
    assert guess["task"] == body.get("task", "classification")
    chosen = [*guess["inputs"][: len(body["X"][0])], guess["target"], guess["split"]]
    columns = [answer["columns"][index] for index in chosen]
    rows = zip(*(column["values"] for column in columns), strict=True)
    return [column["name"] for column in columns[:-1]], [list(row) for row in rows]


def rows_of(body):
    rows = [[*x, y, "train"] for x, y in zip(body["X"], body["y"], strict=True)]
    test = [[*x, y, "test"] for x, y in zip(body["X_test"], body["y_test"], strict=True)]
    for place, row in zip(body.get("test_rows", [10**6] * len(test)), test, strict=True):
        rows.insert(place, row)
    return rows


def test_two_classes_have_the_solvers_numbers_in_full(client):
    body = body_of("overlapping", kernel="linear")
    answer = trained(client, body)
    [machine] = answer["machines"]

    rows = read_csv(exported(client, "table", body))

    results = ["prediction", "decision", "alpha", "slack", "case", "meets_kkt"]
    assert list(rows[0]) == ["x1", "x2", "y", "set", *results]
    train, test = rows[: len(body["X"])], rows[len(body["X"]) :]
    assert numbers(train, "alpha") == machine["alpha"]
    assert numbers(train, "slack") == machine["slack"]
    assert numbers(train, "decision") == machine["decision"]
    assert [row["case"] for row in train] == [CASES[case] for case in machine["case"]]
    assert numbers(test, "prediction") == answer["test"]["prediction"]
    assert {row[name] for row in test for name in results[2:]} == {""}


def test_regression_has_signed_coefficients_and_predictions_in_the_users_units(client):
    body = body_of("sine", standardize=True)
    answer = trained(client, body)
    train = read_csv(exported(client, "table", body))[: len(body["X"])]
    assert numbers(train, "dual_coef") == answer["machines"][0]["dual_coef"]
    assert numbers(train, "prediction") == pytest.approx(answer["train"]["prediction"], abs=1e-9)


def test_many_classes_have_a_column_against_each_class(client):
    body = relabelled(body_of("blobs"), "abcd")
    body["test_rows"] = list(range(len(body["X_test"])))
    answer = trained(client, body)
    train = read_csv(exported(client, "table", body))[len(body["X_test"]) :]
    for machine in answer["machines"]:
        pair = {answer["classes"][index] for index in machine["classes"]}
        for row, alpha in zip(machine["rows"], machine["alpha"], strict=True):
            own = body["y"][row]
            [other] = pair - {own}
            assert float(train[row][f"alpha vs {other}"]) == alpha
            assert train[row][f"alpha vs {own}"] == ""


def test_an_unfinished_textbook_run_shows_estimates_and_violators(client):
    body = body_of("moons", solver="sgd", update="plain", epochs=1)
    [machine] = trained(client, body)["machines"]
    response = exported(client, "table", body)
    train = read_csv(response)[: len(body["X"])]
    assert response.headers["Model-Status"] == "stopped"
    assert numbers(train, "estimated_alpha") == machine["alpha"]
    assert [row["meets_kkt"] == "yes" for row in train] == machine["satisfied"]
    assert not all(machine["satisfied"])


@pytest.mark.parametrize(
    ("labels", "status"), [([1, 1], "untrained"), ([-1, 1], "not_separable")], ids=str
)
def test_without_a_model_the_table_holds_the_points(client, labels, status):
    body = {"X": [[1, 2], [1, 2]], "y": labels, "hard_margin": True}
    response = exported(client, "table", body)
    assert response.headers["Model-Status"] == status
    assert read_csv(response) == [
        {"x1": "1.0", "x2": "2.0", "y": str(label), "set": "train"} for label in labels
    ]


def test_no_cell_is_a_formula_and_numbers_stay_numbers(client):
    body = relabelled(body_of("blobs"), ["=1+1", "+A1", " -A1", "@SUM(A1)"])
    rows = read_csv(exported(client, "table", body | {"columns": ["=1+1", "\t=A1"]}))
    assert list(rows[0])[:2] == ["'=1+1", "'\t=A1"]
    for name in ("y", "prediction"):
        assert {row[name] for row in rows} == {"'=1+1", "'+A1", "' -A1", "'@SUM(A1)"}
    assert min(numbers(rows, "'=1+1")) < 0


def test_awkward_text_imports_again_as_it_was(client):
    body = awkward()
    assert reimported(client, body) == (AWKWARD_TEXT, rows_of(body))


def test_inputs_may_share_a_name_with_the_tables_own_columns(client):
    body = body_of("moons", columns=["set", "alpha"], target="prediction")
    assert reimported(client, body)[1] == rows_of(body)


@pytest.mark.parametrize("seed", range(40))
def test_any_table_imports_again_to_the_same_points(client, seed):
    rng = np.random.default_rng(seed)
    size, regression = int(rng.integers(6, 40)), seed % 3 == 0
    X = rng.normal(size=(size, 1 if regression else 2)) * 10.0 ** rng.integers(-9, 12)
    X = X.round(3) if seed % 4 == 1 else X
    choices = [[-1, 1], [0.5, 1.125, 7], ["é", "猫", "a,b;c", "-x", "'=y"]][rng.integers(3)]
    y = rng.normal(size=size) if regression else rng.choice(choices, size)
    test = rng.random(size) < 0.3
    test[0] = False
    body = {
        "X": X[~test].tolist(),
        "y": y[~test].tolist(),
        "X_test": X[test].tolist(),
        "y_test": y[test].tolist(),
        "test_rows": np.flatnonzero(test).tolist(),
        "columns": ["x₁", "length, mm"][: X.shape[1]],
        "task": "regression" if regression else "classification",
        "solver": "exact",
    }
    assert reimported(client, body) == ([*body["columns"], "y"], rows_of(body))
