"""The lines of a script that define scikit-learn's twin of a model."""

import re
from collections.abc import Iterator

import numpy as np

from svm_core.model import Model
from svm_core.settings import DEFAULT_NU

_TOLERANCE = 1e-6
# LIBSVM can stall at a huge C or on unscaled columns. At this cap it ends, and warns.
_MOST_ITERATIONS = 10_000_000

_MODULES = {
    "TransformedTargetRegressor": "compose",
    "make_column_transformer": "compose",
    "SimpleImputer": "impute",
    "laplacian_kernel": "metrics.pairwise",
    "make_pipeline": "pipeline",
    "FunctionTransformer": "preprocessing",
    "OneHotEncoder": "preprocessing",
    "StandardScaler": "preprocessing",
    **dict.fromkeys(("NuSVC", "NuSVR", "OneClassSVM", "SVC", "SVR"), "svm"),
}


def imports(definition: str) -> Iterator[str]:
    yield "import numpy as np"
    for name, module in _MODULES.items():
        if re.search(rf"\b{name}\(", definition):
            yield f"from sklearn.{module} import {name}"


def estimator_name(model: Model) -> str:
    if not model.task.has_targets:
        return "OneClassSVM"
    return ("" if model.settings.nu is None else "Nu") + (
        "SVC" if model.task.has_classes else "SVR"
    )


def definition(model: Model) -> Iterator[str]:
    """These leave the estimator in `svm`, and with its preparation of raw rows in `model`."""
    settings, encoding = model.settings, model.scaling.encoding
    yield f"svm = {estimator_name(model)}("
    yield from (f"    {argument}," for argument in _arguments(model))
    yield ")"
    steps = ["StandardScaler()"] if settings.standardize else []
    if not steps and (np.abs(model.scaling.input_offset) > model.points.std(axis=0)).any():
        yield "# Centring leaves this model as it is, and keeps LIBSVM from losing digits."
        steps = ["StandardScaler(with_std=False)"]
    if encoding:
        numeric = [column for column, known in enumerate(encoding.categories) if known is None]
        steps = ["SimpleImputer(strategy='median', keep_empty_features=True)", *steps]
        yield f"numbers = make_pipeline({', '.join(steps)})"
        yield "categories = make_pipeline("
        yield "    FunctionTransformer(lambda cells: cells.astype(str)),"
        yield "    OneHotEncoder(handle_unknown='ignore', sparse_output=False),"
        yield ")"
        yield "inputs = make_column_transformer("
        yield f"    (numbers, {numeric}), (categories, {sorted(set(settings.categorical))})"
        yield ")"
        steps = ["inputs"]
    pipeline = f"make_pipeline({steps[0]}, svm)" if steps else "svm"
    if settings.standardize and model.task.numeric_targets:
        yield "model = TransformedTargetRegressor("
        yield f"    {pipeline}, transformer=StandardScaler()"
        yield ")"
    else:
        yield f"model = {pipeline}"


def _arguments(model: Model) -> Iterator[str]:
    settings, kernel, task = model.settings, model.kernel, model.task
    if kernel.name == "laplacian":  # which LIBSVM lacks
        yield f"kernel=lambda a, b: laplacian_kernel(a, b, gamma={float(kernel.gamma)!r})"
    else:
        yield f"kernel={kernel.name!r}"
        values = {"gamma": float(kernel.gamma), "degree": kernel.degree, "coef0": kernel.coef0}
        yield from (f"{name}={values[name]!r}" for name in kernel.parameters)
    uses_nu = settings.nu is not None or not task.has_targets
    if uses_nu:
        yield f"nu={settings.nu or DEFAULT_NU!r}"
    if task.numeric_targets or not uses_nu:
        yield "C=np.inf" if settings.hard_margin else f"C={settings.C!r}"
    if task.numeric_targets and not uses_nu:
        yield f"epsilon={settings.epsilon!r}"
    if task.has_classes and settings.class_weight:
        yield f"class_weight={settings.class_weight!r}"
    if len(model.machines) > 1:
        yield "decision_function_shape='ovo'"
    # LIBSVM's tolerance is absolute, and ours is relative to the targets' spread.
    yield f"tol={_TOLERANCE * target_spread(model):.0e}"
    yield f"max_iter={_MOST_ITERATIONS:_}"


def target_spread(model: Model) -> float:
    """In the units that the solver works in."""
    return (float(model.targets.std()) or 1.0) if model.task.numeric_targets else 1.0
