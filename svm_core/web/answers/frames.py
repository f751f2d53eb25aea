"""How many frames a run may send: all of a small run's, and as many of a large run's as fit."""

from svm_core.kernels import Linear
from svm_core.training.frames import MOST_FRAMES
from svm_core.web.schemas.requests import TrainingData

# Of JSON before compression, for all of one run's frames.
BUDGET_BYTES = 6 * 2**20

# Frames are most of the work of a small run, so a full hall is served by sending fewer.
_MOST_IN_A_CROWD = 10

_BYTES_PER_MACHINE = 1700
_BYTES_PER_WEIGHT = 130  # with the linear kernel: w, and the vectors of an update
_BYTES_PER_ROW = 60
_BYTES_PER_TEST_POINT = 12


def affordable_frames(body: TrainingData, crowded: bool = False) -> int:
    weights = body.n_inputs if body.kernel == Linear.name else 0
    frame_bytes = (
        body.n_machines * (_BYTES_PER_MACHINE + weights * _BYTES_PER_WEIGHT)
        + body.machine_rows * _BYTES_PER_ROW
        + len(body.test_inputs) * _BYTES_PER_TEST_POINT
    )
    return min(_MOST_IN_A_CROWD if crowded else MOST_FRAMES, BUDGET_BYTES // frame_bytes)
