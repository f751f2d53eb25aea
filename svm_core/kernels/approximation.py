"""What stood in for a kernel that has no finite features, and how well it did."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Approximation:
    """The differences are those of the optimum in these features from the true one."""

    kind: Literal["fourier", "landmarks"]
    count: int
    most: int  # the most Fourier features that could be asked for
    automatic: bool  # whether `n_components` was "auto"
    roughness: float  # the root mean square difference in f, in margins or the targets' spread
    disagreement: float  # the share of places around the data that change class
    faithful: bool
