"""A scikit-learn script that holds the data and fits the exact model again.

The user's names and labels reach the script only as `repr` literals, never in a comment or a
format string, so they cannot become code.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Flags, Floats
from svm_core.certificate import FREE
from svm_core.export.points import NamedPoints
from svm_core.model import Model

_LINE_WIDTH = 100
_CHECKED_POINTS = 5
_AGREEMENT = 0.01  # of the targets' spread or f's, whichever is larger
_TOLERANCE = 1e-6
# LIBSVM can stall at a huge C or on unscaled columns. At this cap it ends, and warns.
_MOST_ITERATIONS = 10_000_000

_MODULES = {
    "TransformedTargetRegressor": "compose",
    "make_pipeline": "pipeline",
    "StandardScaler": "preprocessing",
    "SVC": "svm",
    "SVR": "svm",
}


def script(points: NamedPoints, model: Model) -> str:
    """The source of a script. `model` is the exact solver's, and has machines."""
    definition = "\n".join(_definition(points.X[~points.test], model))
    imports = [
        f"from sklearn.{module} import {name}"
        for name, module in _MODULES.items()
        if f"{name}(" in definition
    ]
    sections = [
        '"""A model from SVM Playground, fitted again with scikit-learn."""',
        "\n".join(["import numpy as np", *imports]),
        definition,
        "\n".join(_data(points)),
        "\n".join(_fit_and_score(points, model)),
    ]
    if model.status == "converged":
        sections.append("\n".join(_comparison(points.X[~points.test], model)))
    return "\n\n".join(sections) + "\n"


def _definition(X: Floats, model: Model) -> Iterator[str]:
    settings = model.settings
    yield "svm = SVR(" if model.classes is None else "svm = SVC("
    yield from (f"    {argument}," for argument in _arguments(model))
    yield ")"
    if settings.standardize and model.classes is None:
        yield "model = TransformedTargetRegressor("
        yield "    make_pipeline(StandardScaler(), svm), transformer=StandardScaler()"
        yield ")"
    elif settings.standardize:
        yield "model = make_pipeline(StandardScaler(), svm)"
    elif (np.abs(model.scaling.input_offset) > X.std(axis=0)).any():
        yield "# Centring leaves this model as it is, and keeps LIBSVM from losing digits."
        yield "model = make_pipeline(StandardScaler(with_std=False), svm)"
    else:
        yield "model = svm"


def _arguments(model: Model) -> Iterator[str]:
    settings, kernel = model.settings, model.kernel
    yield f"kernel={kernel.name!r}"
    yield "C=np.inf" if settings.hard_margin else f"C={settings.C!r}"
    if kernel.name != "linear":
        yield f"gamma={float(kernel.gamma)!r}"
    if kernel.name == "poly":
        yield f"degree={kernel.degree!r}"
        yield f"coef0={kernel.coef0!r}"
    if model.classes is None:
        yield f"epsilon={settings.epsilon!r}"
    elif settings.class_weight:
        yield f"class_weight={settings.class_weight!r}"
    if len(model.machines) > 1:
        yield "decision_function_shape='ovo'"
    # LIBSVM's tolerance is absolute, and ours is relative to the targets' spread.
    yield f"tol={_TOLERANCE * _target_spread(model):.0e}"
    yield f"max_iter={_MOST_ITERATIONS:_}"


def _data(points: NamedPoints) -> Iterator[str]:
    yield f"columns = {list(points.columns)!r}"
    yield f"target = {points.target!r}"
    for name, rows in _splits(points):
        yield from _array(f"X_{name}", points.X[rows])
        yield from _array(f"y_{name}", points.y[rows])


def _splits(points: NamedPoints) -> list[tuple[str, Flags]]:
    both = [("train", ~points.test), ("test", points.test)]
    return [(name, rows) for name, rows in both if rows.any()]


def _array(name: str, values: NDArray[Any]) -> Iterator[str]:
    """A literal, its lines filled. `textwrap` would break inside a label that holds a space."""
    yield f"{name} = np.array(["
    line = "   "
    for item in map(repr, values.tolist()):
        if len(line) + len(item) + 2 > _LINE_WIDTH and line.strip():
            yield line
            line = "   "
        line += f" {item},"
    yield line
    yield "])"


def _fit_and_score(points: NamedPoints, model: Model) -> Iterator[str]:
    regression = model.classes is None
    if not regression and points.y.dtype.kind == "f" and (points.y % 1).any():
        yield "# SVC refuses fractions as labels, so each class goes by its place in `classes`."
        yield from _array("classes", np.unique(points.y))
        yield from (f"y_{name} = classes.searchsorted(y_{name})" for name, _ in _splits(points))
    yield "model.fit(X_train, y_train)"
    for name, _ in _splits(points):
        title = f"{name} {'R^2' if regression else 'accuracy'}:"
        yield f'print("{title}", model.score(X_{name}, y_{name}))'


def _comparison(X: Floats, model: Model) -> Iterator[str]:
    """LIBSVM can miss the optimum without a warning, so the script checks its own result."""
    decision = model.decision(X[:_CHECKED_POINTS])
    spread = _target_spread(model) * model.scaling.target_scale
    allowance = _AGREEMENT * max(spread, decision.std())
    method = "predict" if model.classes is None else "decision_function"
    sign = "-" if len(model.machines) > 1 else ""  # LIBSVM's pairs take the first class as positive
    cause = "LIBSVM struggles with a huge C and with unscaled columns."
    if not all((machine.certificate.case == FREE).any() for machine in model.machines):
        cause = "With no free support vector, more than one b is optimal."
    yield "# f(x) at the first training points, as the playground's exact solver found it."
    yield from _array("expected", decision.ravel())
    yield f"found = {sign}model.{method}(X_train[:{_CHECKED_POINTS}]).ravel()"
    yield "difference = np.abs(found - expected).max()"
    yield f"if difference <= {allowance:.1e}:"
    yield '    print("This is the playground\'s model.")'
    yield "else:"
    yield '    print(f"f(x) differs from the playground\'s by {difference:.3g}.")'
    yield f'    print("{cause}")'


def _target_spread(model: Model) -> float:
    """In the units that the solver works in."""
    return (float(model.targets.std()) or 1.0) if model.classes is None else 1.0
