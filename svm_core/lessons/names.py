"""Every name that an expression may use, besides those of an example's points."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.lessons.facts import Facts
from svm_core.settings import Settings


def near(value: ArrayLike, target: ArrayLike, within: float = 0.005) -> bool:
    return bool(np.all(np.abs(np.subtract(value, target)) <= within))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "near": near,
    "abs": np.abs,
    "min": np.min,
    "max": np.max,
    "sum": np.sum,
    "all": np.all,
    "dot": np.dot,
    "length": np.linalg.norm,
}
FACTS = frozenset(name for name in dir(Facts) if not name.startswith("_"))
SETTINGS = frozenset(Settings.model_fields)
# The step's example as it opens and after its worked answers, and how the reader is doing.
CIRCUMSTANCES = frozenset({"start", "right", "wrong", "answer", "passed"})

KNOWN_NAMES = FACTS | SETTINGS | CIRCUMSTANCES | set(FUNCTIONS)
