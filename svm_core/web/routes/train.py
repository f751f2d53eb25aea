"""`POST /api/train`."""

from collections.abc import Iterator
from functools import partial

from svm_core import training
from svm_core.web.endpoint import endpoint
from svm_core.web.frames import affordable_frames, thin
from svm_core.web.job import Job
from svm_core.web.responses import DoneRecord, FrameRecord, Snapshot, StartRecord
from svm_core.web.snapshot import snapshot
from svm_core.web.train_request import TrainRequest

# What one kernel value costs on a modest core, and how much each input adds to that.
_KERNEL_SECONDS = 2e-9
_SECONDS_PER_INPUT = 1e-10


@endpoint(
    "/api/train",
    request=TrainRequest,
    response=Snapshot,
    records=[StartRecord, FrameRecord, DoneRecord],
    is_heavy=TrainRequest.is_heavy,
)
def train(body: TrainRequest, job: Job) -> Iterator[dict[str, object]]:
    """Train a model and certify it.

    As a stream: `start`, up to 100 real iterates as `frame`, then one `done` or `error`.
    """
    n_frames = affordable_frames(body) if job.streaming else 0
    models = training.train(
        body.inputs,
        body.targets,
        body.settings,
        should_stop=partial(job.should_stop, _scoring_seconds(body)),
        record=n_frames > 0,
    )
    yield {"type": "start"}
    for model in thin(models, n_frames):
        kind = "frame" if model.status == "running" else "done"
        yield {"type": kind, **snapshot(model, body, job.should_stop)}


def _scoring_seconds(body: TrainRequest) -> float:
    """Time to keep back from training, so that the scored answer too is ready by the deadline."""
    n_rows, n_inputs = len(body.X), len(body.X[0])
    n_scored = body.n_points - (n_rows if body.n_machines == 1 else 0)
    return n_rows * n_scored * (_KERNEL_SECONDS + n_inputs * _SECONDS_PER_INPUT)
