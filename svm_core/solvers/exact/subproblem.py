"""The dual restricted to a working set, with every other multiplier held still."""

from dataclasses import dataclass

from svm_core.arrays import Flags, Floats
from svm_core.problem import is_free


@dataclass(frozen=True)
class Subproblem:
    """`dual_coef` and `errors` are updated in place by the methods that work on it."""

    gram: Floats
    dual_coef: Floats
    errors: Floats  # t − Kβ, the gradient of the dual's smooth part
    lower: Floats
    upper: Floats
    epsilon: float

    @property
    def free(self) -> Flags:
        return is_free(self.dual_coef, self.lower, self.upper)
