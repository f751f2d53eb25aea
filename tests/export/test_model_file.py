import re
from pathlib import Path

import numpy as np
import pytest

from tests.export.examples import (
    AWKWARD_TEXT,
    EXACT,
    SGD,
    awkward,
    body_of,
    exported,
    moved,
    query_points,
    trained,
)

MANUAL = Path(__file__).parents[2] / "docs" / "sharing.md"
BODIES = {
    **EXACT,
    **SGD,
    "laplacian": moved(body_of("moons", kernel="laplacian"), 1.5, 0.25),
    "sigmoid": moved(body_of("blobs", kernel="sigmoid", gamma=0.3, coef0=-0.2), 1.5, 0.25),
    "nu": body_of("moons", nu=0.3),
    "nu-regression": body_of("sine", nu=0.3, standardize=True),
    "one-class": moved(body_of("clusters", nu=0.2), 1.5, 0.25),
}


@pytest.fixture(scope="module")
def manual():
    """The functions with which the manual predicts from the file, using NumPy alone."""
    [source] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    namespace = {}
    exec(source, namespace)
    return namespace


@pytest.mark.parametrize("name", BODIES)
def test_the_file_alone_predicts_as_the_server_does(client, manual, name):
    body = BODIES[name]
    query = query_points(body)
    ours = trained(client, body, query)["query"]

    model = exported(client, "model", body).json

    predicted = manual["predict"](model, query)
    if body["task"] == "regression":
        assert predicted == pytest.approx(ours["prediction"], abs=1e-9 * np.std(body["y"]))
        return
    assert predicted.tolist() == ours["prediction"]
    if len(model["machines"]) == 1:
        assert manual["decision"](model, query)[:, 0] == pytest.approx(ours["decision"], abs=1e-6)


def test_the_examples_reach_every_basis(client):
    names = [
        "moons-linear",
        "moons-poly",
        "poly-by-kernel",
        "moons-rbf",
        "sgd-textbook",
        "sgd-landmarks",
    ]
    models = [exported(client, "model", (EXACT | SGD)[name]).json for name in names]
    bases = [model["basis"]["type"] for model in models]
    assert bases == ["linear", "monomials", "kernel", "kernel", "fourier", "landmarks"]


def test_a_model_worked_by_hand(client):
    body = {"X": [[1, 1], [9, 9], [2, 3]], "y": [-1, 1, 1], "kernel": "linear", "hard_margin": True}
    model = exported(client, "model", body).json
    [machine] = model["machines"]
    assert model["status"] == "converged"
    assert model["scaling"] is None
    assert model["support_vectors"] == [[1, 1], [2, 3]]
    assert machine["weights"] == pytest.approx([0.4, 0.8])
    assert machine["intercept"] == pytest.approx(-2.2)
    assert machine["dual_coef"] == pytest.approx([-0.4, 0.4])


def test_a_run_that_stopped_short_says_so(client):
    response = exported(client, "model", body_of("moons", solver="sgd", epochs=1))
    assert response.headers["Model-Status"] == "stopped"
    assert (response.json["status"], response.json["stop_reason"]) == ("stopped", "epochs")


def test_names_and_labels_are_kept_as_they_are(client):
    model = exported(client, "model", awkward()).json
    assert [*model["columns"], model["target"]] == AWKWARD_TEXT
    assert set(AWKWARD_TEXT) < set(model["classes"])
