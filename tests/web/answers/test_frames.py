"""The stream: real iterates, in order, within a budget of bytes."""

import gzip

import numpy as np
import pytest

from benchmarks.client import PLANE, noise_request, page_request
from svm_core.data import generate
from svm_core.web.answers.frames import BUDGET_BYTES
from svm_core.web.answers.rounding import round_each, round_together
from svm_core.web.scheduling.scheduler import Scheduler
from tests.web.api_client import STREAM, stream, train

GZIP_STREAM = STREAM | {"Accept-Encoding": "gzip"}


def points(name):
    data = generate(name, size=120)
    return {"X": data.X, "y": data.y, "task": data.task}


@pytest.mark.parametrize("solver", ["sgd", "exact"])
@pytest.mark.parametrize("name", ["moons", "blobs", "sine"])
def test_a_stream_starts_shows_progress_and_ends_with_the_plain_answer(client, name, solver):
    start, *frames, done = stream(client, **points(name), solver=solver)
    assert (start.type, done.type) == ("start", "done")
    assert {(frame.type, frame.status) for frame in frames} == {("frame", "running")}
    assert 3 <= len(frames) <= 100
    assert np.all(np.diff([frame.updates for frame in frames]) > 0)
    assert [record.change is None for record in (*frames[:2], done)] == [True, False, False]
    assert frames[0].kkt_satisfied < done.kkt_satisfied == 1
    assert done.model_dump(exclude={"type", "change"}) == train(
        client, **points(name), solver=solver
    ).model_dump(exclude={"change"})


def test_a_frame_is_the_model_that_stopping_there_gives(client):
    _, *frames = stream(client, **points("moons"), grid=PLANE)
    frame = next(frame for frame in frames if frame.step >= 5)
    stopped = train(client, **points("moons"), grid=PLANE | {"size": 32}, epochs=frame.step)
    shown, real = frame.machines[0], stopped.machines[0]
    assert (shown.support, shown.case, shown.primal) == (real.support, real.case, real.primal)
    assert shown.dual_coef == pytest.approx(real.dual_coef, rel=5e-4, abs=0)
    assert shown.dual_coef != real.dual_coef
    assert frame.field == stopped.field


def test_the_default_animation_is_under_500_kb_on_the_wire(client):
    wire = client.post("/api/train", data=page_request(), headers=GZIP_STREAM).data
    assert len(wire) < 500_000
    assert gzip.decompress(wire).count(b'"type":"frame"') >= 10


@pytest.mark.parametrize(("size", "n_classes"), [(20_000, 2), (1000, 10)])
def test_a_large_run_is_thinned_to_the_budget(client, size, n_classes):
    body = noise_request(size, 2, n_classes, kernel="linear", epochs=40, grid=PLANE)
    _, *frames, _ = client.post("/api/train", data=body, headers=STREAM).data.splitlines()
    assert len(frames) >= 2
    assert sum(map(len, frames)) < BUDGET_BYTES


def test_rounding_keeps_tiny_multipliers_and_the_shape_of_a_distant_curve():
    values = np.array([0, 1.23456e-15, -98765.4, np.inf, 5e-324])
    assert round_each(values) == pytest.approx([0, 1.235e-15, -98770, np.inf, 5e-324], abs=0)
    curve = 1.7e9 + np.array([0.123456, 0.5, 2.0])
    assert round_together(curve) - 1.7e9 == pytest.approx([0.1235, 0.5, 2], abs=1e-6)
    assert round_together(np.full(2, 0.54)).tolist() == [0.54, 0.54]


def test_a_crowd_gets_fewer_frames_and_the_same_answer(client, monkeypatch):
    moons = generate("moons")
    _, *alone, answer = stream(client, X=moons.X, y=moons.y)
    monkeypatch.setattr(Scheduler, "is_crowded", True)
    _, *crowded, same = stream(client, X=moons.X, y=moons.y)
    assert 5 <= len(crowded) <= 10 < len(alone)
    assert same.machines == answer.machines
