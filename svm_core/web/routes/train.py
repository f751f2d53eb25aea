"""`POST /api/train`."""

from collections.abc import Iterator
from functools import partial

from svm_core import training
from svm_core.web.answers.frames import affordable_frames, thin
from svm_core.web.answers.snapshot import snapshot
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.responses import DoneRecord, FrameRecord, Snapshot, StartRecord
from svm_core.web.schemas.train_request import TrainRequest


@endpoint(
    "/api/train",
    request=TrainRequest,
    response=Snapshot,
    records=[StartRecord, FrameRecord, DoneRecord],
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
        should_stop=partial(job.give_way_or_stop, body.workload.scoring_seconds),
        record=n_frames > 0,
    )
    yield {"type": "start"}
    for model in thin(models, n_frames):
        kind = "frame" if model.status == "running" else "done"
        yield {"type": kind, **snapshot(model, body, job.give_way_or_refuse)}
