"""What a request will cost in memory and in scoring time, estimated from its sizes alone."""

from dataclasses import dataclass

from svm_core.kernels import KERNELS
from svm_core.settings import Settings
from svm_core.solvers.protocol import MEMORY_MB, numbers_in
from svm_core.training.feature_choice import most_features

# What one kernel value costs on a modest core, and how much each input or machine adds to that.
_KERNEL_SECONDS = 2e-9
_PRODUCT_SECONDS = 1e-10
# One machine at one grid point, with thousands of support vectors or features.
_GRID_VALUE_SECONDS = 5e-7

_BASE_BYTES = 4 * 2**20  # blocks of work, and the buffers that encode an answer
_BYTES_PER_ROW = 1200  # of a machine: its solver's vectors, three iterates and its part of the JSON
_NUMBERS_PER_DECISION = 4  # its value, two copies on the way, and the votes
_COPIES_OF_POINTS = 4


@dataclass(frozen=True)
class Workload:
    """A request's sizes."""

    settings: Settings
    rows: int  # training points
    inputs: int  # columns, once categories are encoded
    machines: int
    machine_rows: int  # the training rows of all the machines together
    unseen: int  # test and query points
    grid_lines: int = 0  # along one axis
    grid_points: int = 0
    sliced: bool = False  # whether each grid point is a whole row, to be scored like any other

    @property
    def scoring_seconds(self) -> float:
        """Time to keep back from training, so that the points can be scored by the deadline."""
        # One machine already knows its own rows' decision values.
        scored = self.unseen + (0 if self.machines == 1 else self.rows)
        scored += self.grid_points * self.sliced
        each = _KERNEL_SECONDS + (self.inputs + self.machines) * _PRODUCT_SECONDS
        return scored * self.rows * each + self.grid_points * self.machines * _GRID_VALUE_SECONDS

    @property
    def features(self) -> int:
        """The most explicit features that a point can get."""
        return most_features(self.settings, self.inputs, numbers_in(MEMORY_MB) // self.machine_rows)

    @property
    def memory_bytes(self) -> int:
        """An upper bound on what training and answering hold at once."""
        budget, features = numbers_in(MEMORY_MB), self.features
        solving = self.machine_rows * features
        if self.settings.solver == "exact":
            gram = 3 * self.machine_rows**2 // self.machines
            solving = 3 * solving + min(gram, budget)
        elif not KERNELS[self.settings.kernel].finite:
            # Choosing features takes their frequencies, and a rehearsal or the landmarks' factor.
            solving += 2 * self.inputs * features + min(self.rows * features, budget)
        points = (_COPIES_OF_POINTS * (self.rows + self.unseen) + self.machine_rows) * self.inputs
        decisions = (self.rows + self.unseen + self.grid_points) * self.machines
        drawing = 3 * self.grid_lines * (features or self.rows)
        drawing += _COPIES_OF_POINTS * self.grid_lines * self.inputs * self.sliced
        numbers = solving + points + _NUMBERS_PER_DECISION * decisions + drawing
        return _BASE_BYTES + 8 * numbers + _BYTES_PER_ROW * self.machine_rows
