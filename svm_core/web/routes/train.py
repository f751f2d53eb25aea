"""`POST /api/train`, and `/api/updates` for the same run one update at a time."""

from collections.abc import Iterator
from functools import partial

from pydantic import Field

from svm_core.errors import InputError
from svm_core.training import Training
from svm_core.training.frames import step_through, watch
from svm_core.web.answers.frames import BUDGET_BYTES, affordable_frames
from svm_core.web.answers.snapshot import snapshots
from svm_core.web.api.endpoint import endpoint
from svm_core.web.scheduling.job import Job
from svm_core.web.schemas.requests import Schema
from svm_core.web.schemas.responses import DoneRecord, FrameRecord, Snapshot, StartRecord
from svm_core.web.schemas.train_request import TrainRequest


class UpdatesRequest(TrainRequest):
    """A training request, and which of its updates to show."""

    first: int = Field(0, ge=0, le=2**53, description="Updates made so far; 0 is untrained.")
    count: int = Field(20, ge=1, le=50, description="The most frames to send.")

    @property
    def memory_bytes(self) -> int:
        return super().memory_bytes + 3 * BUDGET_BYTES


class UpdatesAnswer(Schema):
    frames: list[Snapshot] = Field(description="After `first` updates, `first` + 1, and so on.")
    last: bool = Field(description="Whether machine `pair` makes no update after these.")


def _training(body: TrainRequest, job: Job) -> Training:
    should_stop = partial(job.give_way_or_stop, body.workload.scoring_seconds)
    return Training(
        body.inputs, body.targets, body.settings, weights=body.row_weights, should_stop=should_stop
    )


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
    most_frames = affordable_frames(body, job.is_crowded) if job.streaming else 0
    models = watch(_training(body, job), most_frames)
    yield {"type": "start"}
    for snapshot in snapshots(models, body, job.give_way_or_refuse):
        yield {"type": "frame" if snapshot["status"] == "running" else "done", **snapshot}


@endpoint("/api/updates", request=UpdatesRequest, response=UpdatesAnswer)
def updates(body: UpdatesRequest, job: Job) -> dict[str, object]:
    """Replay the run of /api/train, and show consecutive updates with their arithmetic."""
    training, count = _training(body, job), min(body.count, max(affordable_frames(body), 1))
    models = step_through(training, body.pair, body.first, count)
    frames = list(snapshots(models, body, job.give_way_or_refuse))
    if any(run.stop_reason == "deadline" for run in training.runs):
        raise InputError("The run cannot be replayed that far within the time limit.", "first")
    return {"frames": frames, "last": not (training.runs and training.runs[body.pair].active)}
