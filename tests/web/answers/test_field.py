"""The field that the page draws is the model's own decision function."""

import numpy as np
import pytest

from svm_core.data import generate
from tests.web.api_client import plane_points, plane_values, stream, train, votes

GRID = {"x": [-1.5, 1], "y": [-0.5, 2], "size": 12}
ISLAND = (0.013, 0.013)
CORNERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])


@pytest.mark.parametrize("solver", ["sgd", "exact"])
@pytest.mark.parametrize(
    ("kernel", "degree"), [("linear", 3), ("rbf", 3), ("poly", 3), ("poly", 9)]
)
def test_the_plane_holds_f_at_each_crossing(client, solver, kernel, degree):
    data = generate("moons", size=60)
    body = {"X": data.X, "y": data.y, "solver": solver, "kernel": kernel, "standardize": True}
    body |= {"degree": degree, "gamma": 0.1, "epochs": 50}
    field = train(client, **body, grid=GRID).field
    f = train(client, **body, X_query=plane_points(field)).query.decision
    assert plane_values(field).ravel() == pytest.approx(np.array(f), rel=1e-3, abs=1e-4)
    assert (field.x[0], field.x[-1], field.y[0], field.y[-1], field.vote) == (
        -1.5,
        1,
        -0.5,
        2,
        None,
    )


def test_many_classes_give_the_vote_and_the_chosen_pair(client):
    data = generate("blobs", size=80)
    body = {
        "X": data.X,
        "y": [5] * 10 + data.y[10:].tolist(),
        "solver": "exact",
        "kernel": "linear",
    }
    answer = train(client, **body, grid=GRID, pair=8)
    crossings = plane_points(answer.field)
    winners = train(client, **body, X_query=crossings).query.prediction
    assert [answer.classes[index] for index in votes(answer.field)] == winners
    f = np.array(crossings) @ answer.machines[8].w + answer.machines[8].intercept
    assert plane_values(answer.field).ravel() == pytest.approx(f, rel=1e-3, abs=1e-4)


def test_one_input_gives_a_curve_in_full_precision(client):
    data = generate("sine", size=60)
    body = {"X": data.X, "y": 1e6 + data.y, "task": "regression"}
    field = train(client, **body, grid={"x": [-1, 1], "size": 50}).field
    f = train(client, **body, X_query=[[x] for x in field.x]).query.prediction
    assert field.curve == pytest.approx(f, abs=1e-8, rel=0)


@pytest.mark.parametrize(("gamma", "unit"), [(2000, 1), (1e8, 1), (1e5, 1e4)])
def test_a_tiny_island_shows_around_its_point_at_its_true_size(client, gamma, unit):
    X = unit * np.array([ISLAND, *CORNERS])
    grid = {"x": [-1.5 * unit, 1.5 * unit], "y": [-1.5 * unit, 1.5 * unit]}
    settings = {"solver": "exact", "C": 10, "gamma": gamma, "standardize": unit != 1}
    *_, last_frame, done = stream(client, X=X, y=[1, -1, -1, -1, -1], grid=grid, **settings)
    for field in (last_frame.field, done.field):
        column, row = np.searchsorted(field.x, X[0, 0]), np.searchsorted(field.y, X[0, 1])
        values = plane_values(field)
        assert (values[row - 1 : row + 1, column - 1 : column + 1] > 0).all()
        # f = 1.6 k − 0.6, which is below 0 from one kernel width outwards.
        width = (X[:, 0].std() if unit != 1 else 1) / np.sqrt(gamma)
        assert values[row, np.searchsorted(field.x, X[0, 0] + width)] < 0
        assert field.x[np.searchsorted(field.x, X[0, 0] + width)] < X[0, 0] + 2 * width


def test_refinement_is_bounded(client):
    data = generate("spirals", size=400)
    field = train(client, X=data.X, y=data.y, solver="exact", gamma=1e8, grid=GRID).field
    assert len(field.x) == len(field.y) == 3 * GRID["size"]
