"""What a step draws, as marks in the axes' units. The page only turns them into pixels."""

from collections.abc import Callable, Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

from svm_core.arrays import Floats
from svm_core.lessons import lagrange
from svm_core.lessons.facts import Facts
from svm_core.lessons.line import Line
from svm_core.lessons.scene import Figure, Pair, Scene
from svm_core.lessons.text import number

Shape = Literal["path", "area", "arrow", "dot", "label"]

CONTOUR_LEVELS = np.linspace(0.4, 4.8, 12) ** 2 / 2
# Far enough that a line leaves any view of an example.
REACH = 60.0
# The drawn length of a vector of length 1.
ARROW = 0.6

_BOWL_BOX = ((-2.4, 3.0), (-2.2, 2.6))
# The figures that take the place of the plane, with the box that each shows.
COVERING: dict[Figure, tuple[Pair, Pair]] = {
    "equality": _BOWL_BOX,
    "inequality": _BOWL_BOX,
    "kernel": ((-2.45, 2.15), (-1.42, 1.36)),
}


class Mark(BaseModel):
    shape: Shape
    role: str
    points: list[list[float]]
    text: str


def mark(shape: Shape, role: str, points: ArrayLike, text: str = "") -> Mark:
    return Mark(shape=shape, role=role, points=np.asarray(points).round(4).tolist(), text=text)


def draw(figure: Figure, scene: Scene, facts: Facts) -> list[Mark]:
    return list(_FIGURES[figure](scene, facts))


def _band(line: Line, low: float, high: float) -> Floats:
    return np.vstack([line.shifted(low).ends(REACH), line.shifted(high).ends(REACH)[::-1]])


def _bowl(scene: Scene, facts: Facts) -> Iterator[Mark]:
    spot = facts.spot if scene.probe else facts.optimum
    for level in CONTOUR_LEVELS:
        yield mark("area", "contour", lagrange.contour(level))
    yield mark("dot", "bottom", [[0, 0]])
    yield mark("path", "level", lagrange.contour(spot.f))
    yield mark("path", "line", scene.held_line.ends(REACH))
    yield mark("arrow", "grad-g", [spot.x, spot.x + ARROW * spot.grad_g], "∇g")
    yield mark("arrow", "grad-f", [spot.x, spot.x + ARROW * spot.grad_f], "∇f" if spot.f else "")
    yield mark("dot", "spot" if scene.probe else "optimum", [spot.x])


def _walled_bowl(scene: Scene, facts: Facts) -> Iterator[Mark]:
    wall = scene.held_line
    yield mark("area", "forbidden", _band(wall, -REACH, 0))
    yield from _bowl(scene, facts)
    yield mark("label", "forbidden", [wall.shifted(-1.1).ends(0.8)[1]], "g > 0: forbidden")


def _street(scene: Scene, facts: Facts) -> Iterator[Mark]:
    line, street = scene.held_line, facts.street
    yield mark("area", "street", _band(line, -street.width / 2, street.width / 2))
    yield mark("path", "line", line.ends(REACH))
    for point in facts.x[list(street.limiting[:50])]:
        yield mark("path", "measure", [point, line.foot(point)])
        yield mark("dot", "mistake" if street.errors else "nearest", [point])


def _projection(_: Scene, facts: Facts) -> Iterator[Mark]:
    probe = facts.probe
    yield mark("path", "measure", [probe.x, probe.foot])
    yield mark("label", "measure", [(probe.x + probe.foot) / 2], number(probe.distance))
    yield mark("dot", "bottom", [probe.foot])
    yield mark("dot", "spot", [probe.x], "x")
    direction = facts.w / facts.norm
    tail = Line(direction, -facts.b / facts.norm).ends(0.9)[0]
    yield mark("arrow", "normal", [tail, tail + ARROW * direction], "along w")


def _kernel(_: Scene, facts: Facts) -> Iterator[Mark]:
    along = np.linspace(-2, 2, 161)
    X = np.column_stack([along, np.zeros_like(along)])
    # A few waves can reach anywhere from −1 to 1, so the words stay outside that band.
    for height in (-1, -0.5, 0, 0.5, 1):
        yield mark("path", "axis", [[-2, height], [2, height]])
        yield mark("label", "axis", [[-2.23, height]], number(height))
    for tick in range(-2, 3):
        yield mark("label", "axis", [[tick, -1.12]], number(tick))
    yield mark("label", "axis", [[0, -1.29]], "position of x along a line through z")
    for role, name, key in (("exact", "true k(x, z)", -1.7), ("copy", "Fourier copy", 0.2)):
        values = facts.k(np.zeros(2), X, exact=role == "exact")
        yield mark("path", role, np.column_stack([along, values]))
        yield mark("path", role, [[key, 1.19], [key + 0.3, 1.19]])
        yield mark("label", role, [[key + 0.95, 1.19]], name)


_FIGURES: dict[Figure, Callable[[Scene, Facts], Iterator[Mark]]] = {
    "equality": _bowl,
    "inequality": _walled_bowl,
    "street": _street,
    "projection": _projection,
    "kernel": _kernel,
}
