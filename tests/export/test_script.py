import ast
import re
import subprocess
import sys

import numpy as np
import pytest

from tests.export.examples import (
    AWKWARD_TEXT,
    EXACT,
    awkward,
    body_of,
    exported,
    moved,
    query_points,
    trained,
)

SAME = "This is the playground's model."


def run(source):
    namespace = {}
    exec(compile(source, "svm_script.py", "exec"), namespace)
    return namespace


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXACT)
def test_script_predicts_as_the_exact_model(client, capsys, name):
    body = EXACT[name] | {"tolerance": 1e-7}
    query = query_points(body)
    answer = trained(client, body, query)
    assert answer["status"] == "converged"

    script = run(exported(client, "script", body).text)

    assert SAME in capsys.readouterr().out
    predicted = script["model"].predict(query)
    ours = answer["query"]
    if body["task"] == "regression":
        assert predicted == pytest.approx(ours["prediction"], abs=1e-3 * np.std(body["y"]))
        return
    labels = script["classes"][predicted] if "classes" in script else predicted
    assert labels.tolist() == ours["prediction"]
    if len(answer["machines"]) == 1:
        assert script["model"].decision_function(query) == pytest.approx(ours["decision"], abs=1e-3)


def test_script_runs_by_itself_and_prints_the_playgrounds_scores(client, tmp_path):
    body = awkward()
    path = tmp_path / "svm_script.py"
    path.write_bytes(exported(client, "script", body).data)

    command = [sys.executable, "-W", "error", path]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    answer = trained(client, body)
    scores = dict(re.findall(r"(\w+) accuracy: ([\d.]+)", output.stdout))
    assert scores == {part: str(answer[part]["accuracy"]) for part in ("train", "test")}
    assert SAME in output.stdout


def test_script_says_when_libsvm_misses_the_optimum(client, capsys):
    # In single precision, a cubic kernel far from the origin loses the digits that matter.
    run(exported(client, "script", moved(body_of("moons", kernel="poly"), 10, 100)).text)
    output = capsys.readouterr().out
    assert SAME not in output
    assert "LIBSVM struggles" in output


def test_without_a_free_support_vector_w_is_the_same_and_b_is_explained(client):
    # Here LIBSVM can leave one α at 4e-16, count it as free, and take an end of b's interval.
    body = moved(body_of("moons", kernel="linear", C=3.0), 1.5, 0.25)
    [machine] = trained(client, body)["machines"]
    assert machine["kkt_cases"][1]["count"] == 0
    source = exported(client, "script", body).text
    assert run(source)["svm"].coef_[0] == pytest.approx(machine["w"], abs=1e-6)
    assert "more than one b is optimal" in source


def test_script_holds_the_data_and_the_users_text_exactly(client):
    body = awkward()
    source = exported(client, "script", body).text
    script = run(source)
    assert [*script["columns"], script["target"]] == AWKWARD_TEXT
    for ours, theirs in (("X", "X_train"), ("y", "y_train"), ("X_test",) * 2, ("y_test",) * 2):
        assert script[theirs].tolist() == body[ours]
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(source)))


def test_script_for_sgd_fits_the_exact_model_and_does_not_call_it_the_playgrounds(client, capsys):
    body = body_of("spirals", solver="sgd", n_components=4)
    script = run(exported(client, "script", body).text)
    sgd, exact = trained(client, body), trained(client, body | {"solver": "exact"})
    assert script["scores"]["train accuracy"] == exact["train"]["accuracy"]
    assert script["playground_scores"] == [sgd[part]["accuracy"] for part in ("train", "test")]
    assert sgd["train"]["accuracy"] != exact["train"]["accuracy"]
    assert SAME not in capsys.readouterr().out


def with_raw_columns(body):
    def rows(X):
        return [
            [a if i % 7 else None, ["=x", "y", None, 3][i % 4], b] for i, (a, b) in enumerate(X)
        ]

    raw = {key: rows(body[key]) for key in ("X", "X_test")}
    return body | raw | {"categorical": [1], "impute": True}


@pytest.mark.parametrize(
    "body",
    [
        body_of("moons", nu=0.3),
        body_of("sine", nu=0.3, standardize=True),
        body_of("moons", nu=0.2) | {"task": "one_class"},
        body_of("moons", kernel="laplacian"),
        body_of("moons", kernel="sigmoid", gamma=0.1, coef0=-1.0),
        body_of("moons", weights=[1.0, 5.0] * 24, standardize=True),
        with_raw_columns(body_of("moons")),
        with_raw_columns(body_of("blobs", standardize=True, kernel="poly")),
    ],
)
def test_script_serves_every_machine_and_raw_columns(client, body):
    script = run(exported(client, "script", body | {"tolerance": 1e-7}).text)
    assert script["found"] == pytest.approx(script["expected"], abs=1e-3)
    assert ",=x" not in exported(client, "table", body).text
    assert exported(client, "model", body).json["status"] == "converged"


def test_script_without_test_points(client):
    body = {"X": [[1, 1], [2, 3]], "y": [-1, 1], "kernel": "linear", "hard_margin": True}
    script = run(exported(client, "script", body).text)
    assert script["svm"].coef_[0] == pytest.approx([0.4, 0.8])
    assert "X_test" not in script
