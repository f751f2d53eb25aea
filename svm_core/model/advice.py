"""Warnings about a model that is correct but probably not what was wanted."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.certificate import AT_BOUND
from svm_core.kernels import Linear
from svm_core.model import Model

_SAMPLE = 32
_UNSEEN = 1e-3  # a kernel value too small to tie two points together
_MOSTLY = 0.9
_UNEVEN_COLUMNS = 100
_FAR_FROM_ORIGIN = 10  # in spreads
_LARGE_SPREAD = 1000  # at which a linear kernel's C acts a million times larger
_USUAL_RATES = 0.3, 3
_VANISHING = 1e-9  # a share of its largest possible size at which ‖w‖² is only rounding
_TINY_MARGIN = 0.01  # where every point's φ(x) has length 1


@dataclass(frozen=True)
class Notice:
    code: str
    message: str


def advise(model: Model) -> tuple[Notice, ...]:
    if model.status in ("running", "not_separable"):
        return ()
    notices = [*_about_gamma(model), *_about_features(model), *_about_the_hard_margin(model)]
    if model.status == "stopped":
        return (*notices, *_about_stopping(model))
    if model.task.numeric_targets:
        notices += _about_regression(model)
    elif model.task.has_classes:
        notices += _about_classes(model)
    else:
        notices += _about_one_class(model)
    return tuple(notices)


def _about_gamma(model: Model) -> Iterator[Notice]:
    """A copy counts as a neighbour: where points repeat, new ones will repeat them too."""
    # A classifier needs every point that is alone as a support vector, which is a quicker test.
    few_support = model.task.has_classes and 2 * len(model.support) < len(model.points)
    if model.kernel.width is None or few_support:
        return
    similarity = model.kernel.matrix(_sample(model), model.points)
    alone = np.count_nonzero(similarity >= _UNSEEN, axis=1) <= 1
    if len(model.points) > 1 and alone.mean() > _MOSTLY:
        remedy = "Lower γ." if model.settings.standardize else "Lower γ, or standardise."
        yield Notice(
            "gamma_too_large",
            "γ is so large for these units that each point sees only itself, so the model says "
            f"nothing about new points. {remedy}",
        )


def _about_features(model: Model) -> Iterator[Notice]:
    features = model.approximation
    if features is None or features.faithful:
        return
    name = "Fourier features" if features.kind == "fourier" else "landmarks"
    unit = "of the targets' spread" if model.task.numeric_targets else "margins"
    effect = f"f is about {features.roughness:.2g} {unit} from the true RBF machine's"
    if features.disagreement >= 0.005:
        effect += f", and {features.disagreement:.0%} of the places around the data change class"
    remedy = "Use more features, or the exact solver."
    if features.automatic:
        remedy = "No more fit in memory, so use the exact solver."
    elif features.count >= features.most - 1:
        remedy = "No more are allowed. Set their number to automatic, or use the exact solver."
    yield Notice("rough_kernel", f"With {features.count:,} {name}, {effect}. {remedy}")


def _about_the_hard_margin(model: Model) -> Iterator[Notice]:
    if not (model.settings.hard_margin and model.kernel.width and model.status == "converged"):
        return
    width = min(machine.margin_width or math.inf for machine in model.machines)
    if width < _TINY_MARGIN:
        yield Notice(
            "tiny_margin",
            f"The margin is only {width:.2g} wide. This kernel can separate any distinct points, "
            "but where the classes mix, it must bend sharply around single ones. "
            "A soft margin would predict better.",
        )


def _about_stopping(model: Model) -> Iterator[Notice]:
    settings, (slowest, fastest) = model.settings, _USUAL_RATES
    if model.stop_reason == "features":
        return
    if settings.solver == "sgd" and not slowest <= settings.learning_rate <= fastest:
        fault = "creep" if settings.learning_rate < slowest else "overshoot"
        rate = f"{settings.learning_rate:,f}".rstrip("0").rstrip(".")
        message = f"A learning rate of {rate} makes SGD {fault}. Set it nearer to 1."
        yield Notice("learning_rate", message)
    if units := _about_units(model):
        yield units
    elif model.stop_reason == "precision" and settings.nu and model.task.has_classes:
        message = "ν is too small for classes that overlap this much, so no margin exists. Raise ν."
        yield Notice("precision", message)
    elif model.stop_reason == "precision":
        remedy = "Use the soft margin" if settings.hard_margin else "Lower C"
        yield Notice(
            "precision",
            "The multipliers that this needs are too large for floating-point arithmetic. "
            f"{remedy}, or choose a kernel that fits the data more easily.",
        )


def _about_units(model: Model) -> Notice | None:
    """What standardising would cure."""
    points, kernel = model.points, model.kernel
    if model.settings.standardize or not isinstance(points, np.ndarray):
        return None
    varies = np.ptp(points, axis=0) > 0
    spreads, means = points.std(axis=0)[varies], points.mean(axis=0)[varies]
    if not len(spreads):
        return None
    if spreads.max() > _UNEVEN_COLUMNS * spreads.min():
        message = "The columns differ widely in scale, which slows training. Standardise them."
        return Notice("uneven_columns", message)
    if kernel.finite and (np.abs(means) > _FAR_FROM_ORIGIN * spreads).any():
        cause = "The inputs lie far from 0, as years and timestamps do"
    elif isinstance(kernel, Linear) and spreads.max() > _LARGE_SPREAD:
        cause = "The inputs are large"
    else:
        return None
    return Notice("standardize", f"{cause}, so the kernel's values are huge. Standardise them.")


def _vary(points: Floats) -> bool:
    return not (isinstance(points, np.ndarray) and (points == points[0]).all())


def _sample(model: Model) -> Floats:
    count = len(model.points)
    return model.points.take(np.arange(0, count, 1 + count // _SAMPLE), axis=0)


def _about_regression(model: Model) -> Iterator[Notice]:
    machine = model.machines[0]
    certificate = machine.certificate
    if not np.ptp(model.targets):
        return
    if not len(machine.support):
        yield Notice(
            "empty_tube",
            "Every point fits inside the tube, so there are no support vectors and the curve is "
            f"flat. {'Raise ν' if model.settings.nu else 'Lower ε'}.",
        )
        return
    spread = model.targets.std() * model.scaling.target_scale
    if (certificate.case == AT_BOUND).mean() >= 0.5 and machine.decision.std() < spread / 10:
        reach = (
            machine.bound
            @ model.kernel.diagonal(model.points)[machine.rows]
            * model.scaling.target_scale
        )
        if reach < 10 * spread:
            yield Notice(
                "c_limits_fit",
                "C limits the fit: most multipliers are at C and the curve is nearly flat. "
                + ("Raise C." if model.settings.standardize else "Raise C, or standardise."),
            )


def _about_classes(model: Model) -> Iterator[Notice]:
    assert model.classes is not None
    ignored = model.unpredicted_classes()
    # Where all the inputs are equal, no setting could tell the classes apart.
    if len(ignored) and _vary(model.points):
        looser = "a smaller ν" if model.settings.nu else "a larger C"
        names = ", ".join(str(label) for label in model.classes[ignored].tolist())
        yield Notice(
            "class_ignored",
            f"No training point is predicted as {names}. "
            f"Try {looser}, balanced class weights or another kernel.",
        )


def _about_one_class(model: Model) -> Iterator[Notice]:
    machine = model.machines[0]
    largest = machine.dual_coef.sum() ** 2 * model.kernel.diagonal(model.points).mean()
    if machine.norm**2 <= _VANISHING * largest:
        yield Notice(
            "no_region",
            "The one-class machine parts the points from the origin. With this kernel they "
            "surround it, so w = 0 and there is no region. Use the RBF kernel.",
        )
