import numpy as np
import pytest

from svm_core.data import catalogue, generate
from svm_core.settings import Settings
from svm_core.training import Training, fit
from svm_core.training.frames import step_through, watch

SETS = [entry["name"] for entry in catalogue()["sets"] if entry["kind"] == "generated"]
MOONS = generate("moons", size=40)


@pytest.mark.parametrize("name", SETS)
def test_the_default_run_starts_untrained_and_shows_the_learning(name):
    data = generate(name)
    training = Training(data.X[~data.test], data.y[~data.test], Settings(task=data.task))
    *frames, last = (model.machines[0] for model in watch(training))
    assert (frames[0].updates, frames[0].dual_coef.any(), frames[1].updates) == (0, False, 1)
    distances = [np.linalg.norm(frame.decision - last.decision) for frame in frames]
    far = np.count_nonzero(distances > 0.2 * np.linalg.norm(last.decision))
    assert far >= (max(15, len(frames) / 3) if name == "moons" else 8)


@pytest.mark.parametrize("most", [1, 5, 100])
@pytest.mark.parametrize("epochs", [1, 3, 7, 30, 1000])
def test_a_run_that_never_settles_keeps_to_its_frames_and_its_path(most, epochs):
    settings = Settings(kernel="linear", update="plain", C=1e4, epochs=epochs)
    *frames, last = (m.machines[0] for m in watch(Training(MOONS.X, MOONS.y, settings), most))
    assert 1 <= len(frames) <= most
    assert np.all(np.diff([machine.updates for machine in (*frames, last)]) > 0)
    assert (last.decision == fit(MOONS.X, MOONS.y, settings).machines[0].decision).all()
    if most == 100 and epochs == 1000:
        assert frames[-1].step > 900


@pytest.mark.parametrize("options", [{}, {"update": "plain", "epochs": 9}, {"solver": "exact"}])
def test_stepping_skips_no_update_and_follows_the_recorded_path(options):
    def training():
        return Training(MOONS.X, MOONS.y, Settings(**options))

    *frames, last = (model.machines[0] for model in watch(training()))
    steps = [model.machines[0] for model in step_through(training(), 0, 0, 400)]
    assert [step.updates for step in steps] == list(range(min(last.updates + 1, 400)))
    for frame in frames:
        if frame.updates < len(steps):
            assert frame.dual_coef == pytest.approx(steps[frame.updates].dual_coef, abs=1e-12)
