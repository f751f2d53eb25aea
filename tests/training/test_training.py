import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest

from svm_core.data import generate
from svm_core.errors import InputError
from svm_core.settings import Settings
from svm_core.training import fit, train


@pytest.mark.parametrize("name", ["moons", "blobs", "sinc"])
@pytest.mark.parametrize("solver", ["sgd", "exact"])
@pytest.mark.parametrize(("kernel", "size"), [("rbf", 100), ("rbf", 1000), ("linear", 1000)])
def test_frames_are_real_and_recording_changes_nothing(name, solver, kernel, size):
    data = generate(name, size=size)
    settings = Settings(task=data.task, solver=solver, kernel=kernel, C=10)
    *frames, last = train(data.X, data.y, settings, record=True)
    assert 3 <= len(frames) <= 100
    assert {frame.status for frame in frames} == {"running"}
    assert np.all(np.diff([max(m.updates for m in frame.machines) for frame in frames]) > 0)
    for frame in frames[::7]:
        for machine, values in zip(frame.machines, frame.decision(data.X).T, strict=True):
            assert values[machine.rows] == pytest.approx(machine.decision, abs=1e-7)
    unrecorded = fit(data.X, data.y, settings)
    assert unrecorded.step == last.step
    assert unrecorded.decision(data.X) == pytest.approx(last.decision(data.X), abs=1e-9)


def test_smo_frames_name_the_pair_that_moved():
    data = generate("moons")
    frames = train(data.X, data.y, Settings(solver="exact"), record=True)
    before = next(frames).machines[0].dual_coef
    for _ in range(5):
        (machine,) = next(frames).machines
        assert sorted(machine.moved) == np.flatnonzero(machine.dual_coef != before).tolist()
        before = machine.dual_coef


def test_a_deadline_returns_the_best_iterate_of_every_machine():
    data, polls = generate("blobs"), count()
    model = fit(data.X, data.y, Settings(C=100), should_stop=lambda: next(polls) > 200)
    assert (model.status, model.stop_reason) == ("stopped", "deadline")
    for machine in model.machines:
        assert len(machine.history) >= 3
        assert machine.certificate.gap == min(h.primal - h.dual for h in machine.history)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("solver", ["sgd", "exact"])
def test_the_grid_is_the_model(kernel, solver):
    data = generate("blobs")
    settings = Settings(kernel=kernel, solver=solver, standardize=True)
    model = fit(data.X * [3, 50] + [10, -7], data.y, settings)
    xs, ys = np.array([8.0, 9, 12]), np.array([-30.0, 20])
    expected = model.decision(np.array([[x, y] for y in ys for x in xs]))
    assert pytest.approx(expected) == model.decision_grid(xs, ys).reshape(6, -1).T


@pytest.mark.parametrize(
    ("X", "y", "settings", "field"),
    [
        ([[0], [np.nan]], [0, 1], {}, "X"),
        ([[0], [1e308]], [0, 1], {}, "X"),
        ([[0], [1]], [0, 1, 1], {}, "y"),
        ([[0], [1]], ["a", "b"], {"task": "regression"}, "y"),
        ([[0], [1]], [0, np.inf], {"task": "regression"}, "y"),
        (np.eye(40), np.arange(40) % 2, {"kernel": "poly", "degree": 6}, "degree"),
        (np.ones((9000, 1)), np.arange(9000) % 2, {"n_components": 8192}, "n_components"),
    ],
)
def test_bad_input_is_refused_before_any_iterate(X, y, settings, field):
    with pytest.raises(InputError) as refusal:
        train(np.array(X, float), np.array(y), Settings(**settings))
    assert refusal.value.field == field


def test_a_training_that_is_paused_in_its_rehearsal_holds_up_no_other():
    data, paused, resume = generate("moons"), threading.Event(), threading.Event()

    def wait():
        paused.set()
        return not resume.wait(60)

    with ThreadPoolExecutor(2) as pool:
        pool.submit(fit, data.X, data.y, Settings(), should_stop=wait)
        try:
            assert paused.wait(60)
            assert pool.submit(fit, data.X, data.y, Settings()).result(30).status == "converged"
        finally:
            resume.set()
