"""A scikit-learn script that holds the data and fits the exact model again.

The user's names and labels reach the script only as `repr` literals, never in a comment or a
format string, so they cannot become code.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.analysis import metrics
from svm_core.arrays import Flags
from svm_core.certificate import FREE
from svm_core.export.definition import definition, estimator_name, imports, target_spread
from svm_core.export.points import NamedPoints
from svm_core.model import Decide, Model

_LINE_WIDTH = 100
_CHECKED_POINTS = 5
_AGREEMENT = 0.01  # of the targets' spread or f's, whichever is larger
_SAME_SCORE = 1e-3  # of R²; an accuracy must be equal


def script(
    points: NamedPoints, model: Model, shown: Model | None = None, decide: Decide = Model.decision
) -> str:
    """The source of a script. `model` is the exact solver's, and has machines.

    `shown` is the model that the user saw, if that is another. `decide` evaluates a model.
    """
    defined = "\n".join(definition(model))
    sections = [
        '"""A model from SVM Playground, fitted again with scikit-learn."""',
        "\n".join(imports(defined)),
        defined,
        "\n".join(_data(points)),
        "\n".join(_fit_and_score(points, model, pipeline="svm)" in defined)),
    ]
    if model.status == "converged":
        sections.append("\n".join(_comparison(points, model, shown or model, decide)))
    return "\n\n".join(sections) + "\n"


def _data(points: NamedPoints) -> Iterator[str]:
    yield f"columns = {list(points.columns)!r}"
    yield f"target = {points.target!r}"
    for name, rows in _splits(points):
        yield from _array(f"X_{name}", points.X[rows])
        if points.y is not None:
            yield from _array(f"y_{name}", points.y[rows])
    if points.weights is not None:
        yield from _array("weights", points.weights)


def _splits(points: NamedPoints) -> list[tuple[str, Flags]]:
    both = [("train", ~points.test), ("test", points.test)]
    return [(name, rows) for name, rows in both if rows.any()]


def _array(name: str, values: NDArray[Any]) -> Iterator[str]:
    """A literal, its lines filled. `textwrap` would break inside a label that holds a space."""
    yield f"{name} = np.array(["
    line, raw = "   ", values.dtype == object or (values != values).any()
    if raw:  # categories, or missing cells, which are NaN among numbers
        values = np.where(values == values, values.astype(object), np.array(None))
    for item in map(repr, values.tolist()):
        if len(line) + len(item) + 2 > _LINE_WIDTH and line.strip():
            yield line
            line = "   "
        line += f" {item},"
    yield line
    yield "], dtype=object)" if raw else "])"


def _fit_and_score(points: NamedPoints, model: Model, pipeline: bool) -> Iterator[str]:
    y, names = points.y, [name for name, _ in _splits(points)]
    if y is not None and model.task.has_classes and y.dtype.kind == "f" and (y % 1).any():
        yield "# SVC refuses fractions as labels, so each class goes by its place in `classes`."
        yield from _array("classes", np.unique(y))
        yield from (f"y_{name} = classes.searchsorted(y_{name})" for name in names)
    arguments = "X_train" if y is None else "X_train, y_train"
    if points.weights is not None:
        step = f"{estimator_name(model).lower()}__" if pipeline else ""
        arguments += f", {step}sample_weight=weights"
    yield f"model.fit({arguments})"
    yield "scores = {"
    for name in names:
        if y is None:
            yield f'    "{name} share inside": float(np.mean(model.predict(X_{name}) > 0)),'
        else:
            title = "accuracy" if model.task.has_classes else "R^2"
            yield f'    "{name} {title}": model.score(X_{name}, y_{name}),'
    yield "}"
    yield "for title, score in scores.items():"
    yield '    print(f"{title}:", score)'


def _comparison(points: NamedPoints, model: Model, shown: Model, decide: Decide) -> Iterator[str]:
    """LIBSVM can miss the optimum without a warning, so the script checks its own result."""
    decision = model.decision(points.X[~points.test][:_CHECKED_POINTS])
    spread = target_spread(model) * model.scaling.target_scale
    allowance = _AGREEMENT * max(spread, decision.std())
    method = "predict" if model.task.numeric_targets else "decision_function"
    sign = "-" if len(model.machines) > 1 else ""  # LIBSVM's pairs take the first class as positive
    cause = "LIBSVM struggles with a huge C and with unscaled columns."
    if not all((machine.certificate.case == FREE).any() for machine in model.machines):
        cause = "With no free support vector, more than one b is optimal."
    elif not model.machines[0].certificate.bounded:
        cause = "This kernel is not positive semi-definite, so there can be several solutions."
    yield "# f(x) at the first training points, as the playground's exact solver found it."
    yield from _array("expected", decision.ravel())
    scores = [_score(points, rows, shown, decide) for _, rows in _splits(points)]
    yield f"playground_scores = {scores}"
    yield f"found = {sign}model.{method}(X_train[:{_CHECKED_POINTS}]).ravel()"
    yield "difference = np.abs(found - expected).max()"
    yield f"if difference > {allowance:.1e}:"
    yield '    print(f"f(x) differs from the playground\'s by {difference:.3g}.")'
    yield f'    print("{cause}")'
    if shown.settings.solver == "sgd":
        yield "else:"
        yield '    print("This is the exact model, which SGD approximates.")'
        yield '    print("In the playground, SGD scored", *playground_scores)'
        return
    same = _SAME_SCORE if model.task.numeric_targets else 1e-12
    yield f"elif np.allclose(list(scores.values()), playground_scores, rtol=0, atol={same}):"
    yield '    print("This is the playground\'s model.")'
    yield "else:"
    yield '    print("f(x) is nearly the playground\'s, but that scored", *playground_scores)'


def _score(points: NamedPoints, rows: Flags, model: Model, decide: Decide) -> float:
    predicted = model.predict_from(decide(model, points.X[rows]))
    if points.y is None:
        return float(np.mean(predicted > 0))
    if model.task.has_classes:
        return metrics.accuracy(points.y[rows], predicted)
    r2 = metrics.r2(points.y[rows], predicted)
    return float(r2) if np.isfinite(r2) else 0.0  # scikit-learn's value for constant targets
