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
        should_stop=partial(job.should_stop, body.scoring_seconds),
        record=n_frames > 0,
    )
    yield {"type": "start"}
    for model in thin(models, n_frames):
        kind = "frame" if model.status == "running" else "done"
        yield {"type": kind, **snapshot(model, body, job.pause)}
