"""A straight line in the plane, as the reader holds it: by two handles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Floats
from svm_core.errors import InputError


@dataclass(frozen=True)
class Line:
    """The points x with normal·x = offset. The normal has length 1."""

    normal: Floats
    offset: float

    @classmethod
    def through(cls, handles: ArrayLike) -> "Line":
        """The normal points to the left of someone who walks from one handle to the other."""
        first, second = np.asarray(handles, dtype=float)
        along = second - first
        length = np.hypot(*along)
        if length < 1e-9:
            raise InputError("The two handles must be apart to make a line.", "line")
        normal = np.array([-along[1], along[0]]) / length
        return cls(normal, float(normal @ first))

    def distance(self, points: Floats) -> Floats:
        """Positive on the side to which the normal points."""
        return points @ self.normal - self.offset

    def foot(self, point: Floats) -> Floats:
        """The point of the line that is nearest to `point`."""
        return point - self.distance(point) * self.normal

    def shifted(self, distance: float) -> "Line":
        return Line(self.normal, self.offset + distance)

    def ends(self, reach: float) -> Floats:
        """Two points of the line, `reach` either side of the one nearest the origin."""
        centre = self.offset * self.normal
        along = reach * np.array([self.normal[1], -self.normal[0]])
        return np.array([centre - along, centre + along])
