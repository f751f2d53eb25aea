"""Warnings about a model that is correct but probably not what was wanted."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svm_core.certificate import AT_BOUND
from svm_core.model import Model

_SAMPLE = 32
_UNSEEN = 1e-3  # a kernel value too small to tie two points together
_ROUGH_KERNEL = 0.01
_UNEVEN_COLUMNS = 100


@dataclass(frozen=True)
class Notice:
    code: str
    message: str


def advise(model: Model) -> tuple[Notice, ...]:
    if model.status in ("running", "not_separable"):
        return ()
    about_the_fit = _about_regression if model.classes is None else _about_classes
    about_the_outcome = _about_stopping if model.status == "stopped" else about_the_fit
    return (*_about_the_kernel(model), *about_the_outcome(model))


def _about_the_kernel(model: Model) -> Iterator[Notice]:
    if model.kernel.name != "rbf":
        return
    points = model.points
    similarity = model.kernel.matrix(points[:: 1 + len(points) // _SAMPLE], points)
    others = similarity[similarity < 1 - 1e-9]
    if len(others) and others.max() < _UNSEEN:
        yield Notice(
            "gamma_too_large",
            "γ is so large for these units that each point sees only itself, so the model says "
            "nothing about new points. Lower γ, or standardise.",
        )
    error = model.machines[0].kernel_error
    if error is not None and error > _ROUGH_KERNEL:
        yield Notice(
            "rough_kernel",
            f"The Fourier features miss the RBF kernel by {error:.2g}, so this model may differ "
            "from the exact one. Use more features, or the exact solver.",
        )


def _about_stopping(model: Model) -> Iterator[Notice]:
    spreads = model.points.std(axis=0)
    spreads = spreads[spreads > 0]
    if len(spreads) and spreads.max() > _UNEVEN_COLUMNS * spreads.min():
        yield Notice(
            "uneven_columns",
            "The columns differ widely in scale, which slows training. Standardise them.",
        )
    if model.stop_reason == "precision":
        remedy = "Use the soft margin" if model.settings.hard_margin else "Lower C"
        yield Notice(
            "precision",
            "The multipliers that this needs are too large for floating-point arithmetic. "
            f"{remedy}, or choose a kernel that fits the data more easily.",
        )


def _about_regression(model: Model) -> Iterator[Notice]:
    machine = model.machines[0]
    certificate = machine.certificate
    if not len(machine.support):
        yield Notice(
            "empty_tube",
            "Every point fits inside the tube, so there are no support vectors and the curve is "
            "flat. Lower ε.",
        )
        return
    spread = model.targets.std() * model.scaling.target_scale
    if (certificate.case == AT_BOUND).mean() >= 0.5 and machine.decision.std() < spread / 10:
        reach = machine.bound @ model.kernel.diagonal(model.points) * model.scaling.target_scale
        if reach < 10 * spread:
            yield Notice(
                "c_limits_fit",
                "C limits the fit: most multipliers are at C and the curve is nearly flat. "
                "Raise C, or standardise.",
            )


def _about_classes(model: Model) -> Iterator[Notice]:
    assert model.classes is not None
    only = model.machines[0].decision[:, None]
    decision = only if len(model.machines) == 1 else model.decision_at(model.points)
    ignored = np.setdiff1d(np.arange(len(model.classes)), model.vote(decision))
    if len(ignored):
        names = ", ".join(str(label) for label in model.classes[ignored].tolist())
        yield Notice(
            "class_ignored",
            f"No training point is predicted as {names}. "
            "Try a larger C, balanced class weights or another kernel.",
        )
