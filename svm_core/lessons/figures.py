"""What a step draws over the plane, and the table of all figures."""

from collections.abc import Callable, Iterator

import numpy as np

from svm_core.arrays import Floats
from svm_core.lessons import charts, lagrange
from svm_core.lessons.facts import Facts
from svm_core.lessons.line import Line
from svm_core.lessons.marks import Mark, mark
from svm_core.lessons.scene import Figure, Pair, Scene
from svm_core.lessons.text import number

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
    "losses": ((-2.6, 3.3), (-0.85, 4.3)),
    "paths": ((-2.55, 2.3), (-0.22, 1.2)),
    "box": ((-0.35, 1.5), (-1.25, 1.1)),
}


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


def _probe(scene: Scene, facts: Facts) -> Iterator[Mark]:
    yield mark("dot", "spot", [scene.probe or (0, 0)])


def _boundary(role: str, w: Floats, b: float, name: str, along: float) -> Iterator[Mark]:
    """The line w·x + b = 0, with its name that far from the point nearest the origin."""
    if length := float(np.linalg.norm(w)):
        line = Line(w / length, -b / length)
        yield mark("path", role, line.ends(REACH))
        # Words are wider than they are tall, so they stand further from an upright line.
        aside = line.normal * np.copysign(0.15 + 0.4 * abs(line.normal[0]), line.normal[1])
        yield mark("label", role, [max(line.ends(along), key=lambda end: end[1]) + aside], name)


def _iterate(scene: Scene, facts: Facts) -> Iterator[Mark]:
    before = facts.before
    yield from _boundary("line", before.w, before.b, "f = 0 so far", 0.7)
    if scene.settings.solver == "sgd":
        yield mark("dot", "nearest", [facts.x[facts.visit.row]])


def _logistic(_: Scene, facts: Facts) -> Iterator[Mark]:
    yield from _boundary("rival", facts.logistic.w, facts.logistic.b, "logistic", 1.5)


def _squares(scene: Scene, facts: Facts) -> Iterator[Mark]:
    w, b = facts.squares.w, facts.squares.b
    # With one input the line is w·x + b − t = 0.
    yield from _boundary("rival", np.append(w, -1)[:2], b, "squared loss", 1)


_FIGURES: dict[Figure, Callable[[Scene, Facts], Iterator[Mark]]] = {
    "equality": _bowl,
    "inequality": _walled_bowl,
    "street": _street,
    "projection": _projection,
    "probe": _probe,
    "iterate": _iterate,
    "logistic": _logistic,
    "squares": _squares,
    "kernel": charts.kernel,
    "losses": charts.loss_curves,
    "paths": charts.alpha_paths,
    "box": charts.box,
}
