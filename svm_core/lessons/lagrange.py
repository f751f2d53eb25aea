"""The smallest problem with a Lagrange multiplier: a bowl and one straight constraint.

    minimise  f(x) = ½x₁² + x₂²   subject to  g(x) = 0,  or  g(x) ≤ 0

g is the distance from a line, positive on the forbidden side. The Lagrangian is f + λg.
"""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.lessons.line import Line

# The diagonal of f's Hessian. Unequal, so that the lowest point of a line is not its nearest.
CURVATURE = np.array([1.0, 2.0])


@dataclass(frozen=True)
class Spot:
    """What the bowl and the constraint are like at one point."""

    x: Floats
    f: float
    g: float
    grad_f: Floats
    grad_g: Floats
    slope: float
    """How steeply f changes along the line: the part of ∇f that no λ∇g can cancel."""


@dataclass(frozen=True)
class Optimum(Spot):
    multiplier: float


def spot(wall: Line, x: Floats) -> Spot:
    grad_f, grad_g = CURVATURE * x, -wall.normal
    slope = float(np.hypot(*(grad_f - (grad_f @ grad_g) * grad_g)))
    return Spot(x, float(x @ grad_f) / 2, -float(wall.distance(x)), grad_f, grad_g, slope)


def solve(wall: Line, *, equality: bool) -> Optimum:
    """∇f + λ∇g = 0 gives x = λ·direction; then g(x) = 0 gives λ, which g ≤ 0 keeps at 0 or more."""
    direction = wall.normal / CURVATURE
    multiplier = wall.offset / float(wall.normal @ direction)
    if not equality:
        multiplier = max(multiplier, 0.0)
    return Optimum(**vars(spot(wall, multiplier * direction)), multiplier=multiplier)


def contour(level: float) -> Floats:
    """The ellipse on which f = level."""
    angle = np.linspace(0, 2 * np.pi, 73)
    wide, tall = np.sqrt(2 * level / CURVATURE)
    return np.column_stack([wide * np.cos(angle), tall * np.sin(angle)])
