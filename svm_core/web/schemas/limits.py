"""How much one request may ask of the server, written once.

The library has no such limits. The ranges of single parameters, such as epochs and Fourier
features, are in `settings.py`.
"""

from dataclasses import dataclass

from svm_core.errors import require_at_most as require_at_most
from svm_core.settings import LARGEST_INPUT


@dataclass(frozen=True)
class Limits:
    """Upper bounds on a request. The page receives them as `boot.limits`."""

    body_bytes: int = 16 * 2**20
    # A few bytes of JSON can unpack into a hundred of memory, so these are counted before parsing.
    json_values: int = 2_500_000
    json_containers: int = 100_000

    points: int = 20_000
    query_points: int = 20_000
    features: int = 20_000
    cells: int = 4_000_000  # all points × inputs, with an input for each category
    magnitude: float = LARGEST_INPUT
    label_length: int = 256
    classes: int = 26
    # Each point takes part in one machine for every other class: points × (classes − 1).
    machine_rows: int = 200_000
    # Each machine keeps its own copy of its points: those rows × features.
    machine_values: int = 6_000_000
    # Every machine judges every point, trained on or not: all points × machines.
    decisions: int = 3_000_000

    grid_size: int = 256
    # grid size² × machines
    grid_values: int = 3_000_000

    # Models fitted by one search (cells × folds), and that number × points.
    search_fits: int = 4_000
    search_rows: int = 10_000_000
    # Along one parameter of a search.
    search_values: int = 100
    folds: int = 10
    # Each fold keeps its own copy of the points: folds × points × features.
    fold_values: int = 10_000_000


LIMITS = Limits()
