"""How good a line placed by hand is as a boundary."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.lessons.line import Line


@dataclass(frozen=True)
class Street:
    """The empty band that has the line down its middle."""

    width: float
    """Twice the distance to the nearest point, or 0 if any point is on the wrong side."""
    errors: int
    limiting: tuple[int, ...]
    """The rows on the wrong side or, with none, the nearest row."""


def measure(line: Line, X: Floats, signs: Floats) -> Street:
    """Either side of the line may be the positive one: the better choice counts."""
    one_way = signs * line.distance(X)
    clearance = min(one_way, -one_way, key=lambda side: np.count_nonzero(side <= 0))
    wrong = np.flatnonzero(clearance <= 0).tolist()
    if wrong:
        return Street(0.0, len(wrong), tuple(wrong))
    return Street(2 * float(clearance.min()), 0, (int(clearance.argmin()),))
