"""Which iterates become frames: all of a small run's, and as many of a large run's as fit."""

from collections.abc import Iterable, Iterator

from svm_core.model import Model
from svm_core.web.schemas.train_request import TrainRequest

MOST_FRAMES = 100
# Of JSON before compression, for all of one run's frames.
BUDGET_BYTES = 6 * 2**20

_BYTES_PER_MACHINE = 700
_BYTES_PER_ROW = 60
_BYTES_PER_TEST_POINT = 12


def affordable_frames(body: TrainRequest) -> int:
    frame_bytes = (
        body.n_machines * _BYTES_PER_MACHINE
        + body.machine_rows * _BYTES_PER_ROW
        + len(body.test_inputs) * _BYTES_PER_TEST_POINT
    )
    return min(MOST_FRAMES, BUDGET_BYTES // frame_bytes)


def thin(models: Iterable[Model], n_frames: int) -> Iterator[Model]:
    """At most `n_frames` iterates, then the final model.

    Nobody knows how long the run will be, so the gaps widen as the allowance is used up.
    """
    sent = 0
    for index, model in enumerate(models):
        if model.status != "running":
            yield model
        elif sent < n_frames and index >= int(MOST_FRAMES * (sent / n_frames) ** 2):
            sent += 1
            yield model
