import itertools

import numpy as np
import pytest

from benchmarks.client import encode
from svm_core.data import generate
from svm_core.web.routes.train import UpdatesAnswer
from tests.web.api_client import train


def updates(client, name, **fields):
    data = generate(name, size=24)
    body = {"X": data.X, "y": data.y, "task": data.task, "kernel": "linear", **fields}
    return UpdatesAnswer.model_validate_json(client.post("/api/updates", data=encode(body)).data)


@pytest.mark.parametrize("name", ["moons", "blobs", "sine"])
@pytest.mark.parametrize("kind", ["variance_reduced", "plain"])
def test_sgds_arithmetic_leads_from_each_frame_to_the_next(client, name, kind):
    machines = [
        f.machines[-1] for f in updates(client, name, update=kind, first=3, count=30).frames
    ]
    assert [machine.updates for machine in machines] == list(range(3, 33))
    for before, after in itertools.pairwise(machines):
        step = after.update
        push = step.rate * step.push * np.array(step.z)
        assert (step.w_before, step.w_after) == (before.w, after.w)
        if kind == "plain":
            assert step.w_after == pytest.approx((step.w_before + push) * step.shrink)
            assert step.inside == (step.push != 0)
            continue
        assert step.w_after == pytest.approx(step.w_shrunk + push)
        assert step.after == np.clip(step.unclipped, step.lower, step.upper)
        assert abs(step.after) == pytest.approx(after.alpha[after.rows.index(step.row)], rel=1e-3)
        if name != "sine":
            assert step.unclipped == pytest.approx(step.before + (1 - step.margin) / step.curvature)


def test_smos_steps_name_rows_of_x_and_the_last_window_says_so(client):
    answer = updates(client, "blobs", kernel="rbf", hard_margin=True, pair=5, first=1, count=3)
    for machine in (frame.machines[5] for frame in answer.frames):
        alphas = [machine.alpha[machine.rows.index(row)] for row in machine.update.rows]
        assert alphas == pytest.approx(machine.update.after, rel=1e-3)
    assert (len(answer.frames), answer.last) == (3, False)
    assert updates(client, "moons", first=10**9) == UpdatesAnswer(frames=[], last=True)


@pytest.mark.parametrize("name", ["moons", "sine"])
def test_the_line_is_in_the_datas_units(client, name):
    data = generate(name, size=24)
    X, y = data.X * 30 + 7, data.y * 5 + 2
    [machine] = train(client, X=X, y=y, task=data.task, kernel="linear", standardize=True).machines
    assert X @ machine.line.w + machine.line.b == pytest.approx(machine.decision)
