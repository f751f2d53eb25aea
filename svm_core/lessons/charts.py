"""The figures that are charts, and so take the plane's place."""

from collections.abc import Iterator

import numpy as np

from svm_core.lessons import losses
from svm_core.lessons.facts import Facts
from svm_core.lessons.marks import Mark, axes, curve, mark
from svm_core.lessons.scene import Scene
from svm_core.lessons.text import number

_PATH_POWERS = np.linspace(-2, 2, 49)  # of ten, for C


def _ticks(*values: float) -> dict[float, str]:
    return {value: number(value) for value in values}


def kernel(_: Scene, facts: Facts) -> Iterator[Mark]:
    along = np.linspace(-2, 2, 161)
    X = np.column_stack([along, np.zeros_like(along)])
    # A few waves can reach anywhere from −1 to 1, so the words stay outside that band.
    title = "position of x along a line through z"
    yield from axes(_ticks(-2, -1, 0, 1, 2), _ticks(-1, -0.5, 0, 0.5, 1), title)
    for role, name, key in (("exact", "true k(x, z)", -1.7), ("copy", "Fourier copy", 0.2)):
        yield curve(role, along, facts.k(np.zeros(2), X, exact=role == "exact"))
        yield mark("path", role, [[key, 1.19], [key + 0.3, 1.19]])
        yield mark("label", role, [[key + 0.95, 1.19]], name)


def loss_curves(_: Scene, facts: Facts) -> Iterator[Mark]:
    yield from axes(_ticks(-2, -1, 0, 1, 2, 3), _ticks(0, 1, 2, 3, 4), "y·f")
    yield mark("path", "exact", [[-2, 1], [0, 1], [0, 0], [3, 0]])
    yield mark("label", "exact", [[-1.6, 0.8]], "0–1")
    for role, loss, left, place in (
        ("squared", losses.squared, -1, [2.1, 3.3]),
        ("logistic", losses.logistic, -2, [-1.55, 1.35]),
    ):
        margins = np.linspace(left, 3, 81)
        yield curve(role, margins, loss(np.ones(len(margins)), margins)[0])
        yield mark("label", role, [place], role)
    yield mark("path", "copy", [[-2, 3], [1, 0], [3, 0]])
    yield mark("label", "copy", [[-1.5, 2.95]], "hinge")
    at = facts.loss.margin
    yield mark("path", "measure", [[at, 0], [at, 4]])
    yield mark("dot", "spot", [[at, 0]])


def alpha_paths(scene: Scene, facts: Facts) -> Iterator[Mark]:
    """Each named point's α as a share of C, which shows all three cases at every C."""
    decades = {float(power): number(10.0**power) for power in range(-2, 3)}
    yield from axes(decades, {0: "0", 0.5: "C/2", 1: "C"}, "C")
    yield mark("label", "axis", [[-2.24, 1.1]], "α")
    shares = np.array([facts.at(C=C).alpha / C for C in 10**_PATH_POWERS])
    here = float(np.clip(np.log10(scene.settings.C), -2, 2))
    yield mark("path", "measure", [[here, 0], [here, 1.06]])
    yield mark("label", "measure", [[here, 1.1]], f"C = {number(scene.settings.C)}")
    for row, (name, path) in enumerate(zip(facts.step.names, shares.T, strict=False)):
        role = f"series-{row % 6}"
        yield curve(role, _PATH_POWERS, path)
        # Each name stands where its path falls past a height of its own, so that none collide.
        at = int(np.argmax(path <= max(0.85 - 0.11 * row, path.min())))
        yield mark("label", role, [[_PATH_POWERS[at] + 0.1, path[at] + 0.03]], name)


def box(scene: Scene, facts: Facts) -> Iterator[Mark]:
    """SMO's pair in its box, with C as the unit, and under it the dual along their line."""
    update, C = facts.smo, scene.settings.C

    def place(second: float) -> list[float]:
        return [second / C, facts.slid_to(second).first / C]

    yield mark("area", "contour", [[0, 0], [1, 0], [1, 1], [0, 1]])
    for position, words in (([-0.07, 0], "0"), ([-0.07, 1], "C"), ([1, -0.08], "C")):
        yield mark("label", "axis", [position], words)
    yield mark("label", "plain", [[-0.12, 0.5]], "α₁")
    yield mark("label", "plain", [[1.14, -0.08]], "α₂")
    yield mark("path", "line", [place(update.L), place(update.H)])
    yield mark("dot", "bottom", [place(update.before[1])], "start")

    seconds = C * np.linspace(-0.25, 1.45, 69)
    duals = np.array([facts.slid_to(second).dual for second in seconds])

    def under(second: float) -> list[float]:
        height = (facts.slid_to(second).dual - duals.min()) / np.ptp(duals)
        return [second / C, 0.75 * height - 1.05]

    yield mark("path", "exact", [under(second) for second in seconds])
    yield mark("path", "copy", [under(second) for second in np.linspace(update.L, update.H, 30)])
    yield mark("label", "copy", [[-0.16, -0.24]], "dual D")
    for name, end in (("L", update.L), ("H", update.H)):
        yield mark("path", "axis", [place(end), [end / C, -1.05]])
        yield mark("label", "plain", [[end / C, -1.13]], name)
    if scene.probe:
        second = facts.slid.second
        yield mark("path", "measure", [place(second), under(second)])
        yield mark("dot", "optimum", [under(second)])
        yield mark("dot", "spot", [place(second)])
